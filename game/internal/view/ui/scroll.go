package ui

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

// A page can be cut off exactly between two rows, and then looks whole. So one that scrolls says so in words.

func (m *Menu) moreBelow() bool { return m.scroll < m.overflow-1 }

// scrollOn shows the next part of the page, or from its end, the one before.
func (m *Menu) scrollOn() {
	const overlap = 0.2 // of the body, so that the reader keeps their place
	if by := (1 - overlap) * m.body.H; m.moreBelow() {
		m.scroll += by
	} else {
		m.scroll -= by
	}
}

// bar returns the scroll bar's track, and the knob in it.
func (m *Menu) bar() (track, knob paint.Rect) {
	const width, shortest = 5, 20
	track = paint.R(m.body.Max().X+3, m.body.Y, width, m.body.H)
	length := min(max(track.H*track.H/(track.H+m.overflow), shortest), track.H/1.1)
	return track, paint.R(track.X, track.Y+(track.H-length)*m.scroll/m.overflow, width, length)
}

// grabsBar reports whether a press is the mouse's, on the scroll bar. A finger there drags the page, as anywhere else.
func (m *Menu) grabsBar(pointer *controls.Pointer) bool {
	track, _ := m.bar()
	return m.overflow > 0 && pointer.ID == controls.MousePointer && track.Inset(-3, 0).Contains(pointer.At)
}

func (m *Menu) dragBar(y float64) {
	if track, knob := m.bar(); m.overflow > 0 {
		m.scroll = m.overflow * paint.Clamp((y-track.Y-knob.H/2)/(track.H-knob.H))
	}
}

func (m *Menu) drawScrolling(c *paint.Canvas) {
	track, knob := m.bar()
	c.Round(track, 2, paint.Raised)
	c.Round(knob, 2, paint.Muted)

	text, way := "More below", 1.0
	if !m.moreBelow() {
		text, way = "More above", -1
	}
	style := paint.Style{Size: paint.Small, Color: paint.Accent, Font: paint.Bold, Align: paint.Center}
	c.Label(text, m.more, style)
	for _, side := range []float64{-1, 1} {
		at := m.more.Center().Add(paint.V(side*(style.Width(text)/2+12), 0))
		c.Polygon(paint.Accent, at.Add(paint.V(0, 4*way)), at.Add(paint.V(-5, -3*way)), at.Add(paint.V(5, -3*way)))
	}
}
