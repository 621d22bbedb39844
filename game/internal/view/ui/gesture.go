package ui

import (
	"slices"

	"deadreckon/game/internal/view/controls"
)

// HandleGesture acts on a gesture between frames, if it chooses a widget that is InGesture or copies a field's text.
// It reports whether it did. Anything else is left to Update.
func (m *Menu) HandleGesture(g controls.Gesture, in *controls.Input, scope Scope) bool {
	p := m.at(m.focus)
	switch {
	case m.keyboard != nil:
		return false
	case g.Pointer != nil:
		p = m.clicked(*g.Pointer, in)
	case m.Editing():
		return m.copyOrCut(p, g.Command)
	case !slices.Contains(confirmButtons(scope), g.Key):
		return false
	}
	if p == nil || !p.inGesture || !p.focusable() {
		return false
	}
	if g.Pointer != nil {
		m.press = press{}
		in.Ignore(*g.Pointer)
	}
	m.setFocus(p.spot)
	m.choose(p, in.Device)
	return true
}

// clicked returns the widget that a pointer chooses as it ends, by the rules of followPointer.
// A quick one ends before any frame has seen it.
func (m *Menu) clicked(pointer controls.Pointer, in *controls.Input) *placed {
	var p *placed
	if seen := in.Pointer(pointer.ID); seen == nil || seen.Ended {
		if !in.Ignores(pointer) {
			p = m.under(pointer.Start)
		}
	} else if m.press.down && m.press.on != nil {
		p = m.at(*m.press.on)
	}
	if p == nil || !m.box(p).Contains(pointer.At) {
		return nil
	}
	return p
}
