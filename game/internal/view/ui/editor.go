package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

// editor is the state of the field that has the focus.
type editor struct {
	caret     int    // in characters; past the end means at the end
	selected  bool   // all of the text
	composing string // what an input method has not committed yet
	pasted    <-chan string
	keyboard  *Menu // on screen, for a gamepad or a finger
	shifted   bool
	noPaste   bool // the last paste gave nothing
}

// Editing reports whether keys are text just now, rather than shortcuts.
func (m *Menu) Editing() bool {
	now := m.at(m.focus)
	return now != nil && now.kind == field
}

// Typing reports whether a real keyboard is writing in a field, and where that field is.
func (m *Menu) Typing() (at paint.Vec, ok bool) {
	if !m.Editing() || m.keyboard != nil {
		return at, false
	}
	now := m.at(m.focus)
	return now.control(m.box(now)).Min(), true
}

func (m *Menu) edit(p *placed, in *controls.Input, dx int) {
	length := utf8.RuneCountInString(*p.text)
	m.composing = in.Composing
	switch {
	case dx != 0 && m.selected:
		m.moveCaret(max(dx, 0) * length)
	case dx != 0:
		m.moveCaret(min(max(min(m.caret, length)+dx, 0), length))
	case in.Repeated(controls.Key(ebiten.KeyBackspace)):
		m.erase(p, -1)
	case in.Repeated(controls.Key(ebiten.KeyDelete)):
		m.erase(p, 0)
	case in.Take(controls.Key(ebiten.KeyHome)):
		m.moveCaret(0)
	case in.Take(controls.Key(ebiten.KeyEnd)):
		m.moveCaret(length)
	}
	switch letter := in.Command(); {
	case letter == 'A':
		m.selected = length > 0
	case letter == 'V':
		m.pasted = controls.PasteByKey()
	default:
		m.copyOrCut(p, letter)
	}
	m.insert(p, string(in.Typed))
}

// copyOrCut reports whether a shortcut's letter put the field's text on the clipboard.
func (m *Menu) copyOrCut(p *placed, letter rune) bool {
	cut := letter == 'X' && m.selected
	if _, hides := p.hiddenFrom(); hides || *p.text == "" || letter != 'C' && !cut || !controls.Copy(*p.text) {
		return false
	}
	if cut {
		m.erase(p, 0)
	}
	return true
}

func (m *Menu) moveCaret(to int) { m.caret, m.selected = to, false }

func (m *Menu) insert(p *placed, typed string) {
	if typed != "" && m.selected {
		m.erase(p, 0)
	}
	text := []rune(*p.text)
	m.caret = min(m.caret, len(text))
	for _, r := range typed {
		if unicode.IsGraphic(r) && len(text) < p.limit {
			text = slices.Insert(text, m.caret, r)
			m.caret++
		}
	}
	*p.text = string(text)
}

// erase removes the selection, or else the character at an offset from the caret.
func (m *Menu) erase(p *placed, offset int) {
	text := []rune(*p.text)
	if m.selected {
		*p.text, m.selected = "", false
	} else if at := min(m.caret, len(text)) + offset; at >= 0 && at < len(text) {
		*p.text, m.caret = string(slices.Delete(text, at, at+1)), at
	}
}

func (m *Menu) receivePaste() {
	select {
	case text, ok := <-m.pasted:
		if m.pasted, m.noPaste = nil, !ok; m.Editing() {
			m.insert(m.at(m.focus), strings.TrimSpace(text))
		}
	default:
	}
}

func (m *Menu) updateKeyboard(in *controls.Input) {
	if !m.Editing() || len(in.Typed) > 0 {
		m.keyboard = nil
		if m.Editing() {
			m.insert(m.at(m.focus), string(in.Typed))
		}
		return
	}
	m.keyboard.Update(in, Everything)
}

func (m *Menu) keyboardPage(area paint.Rect) Page {
	p := m.at(m.focus)
	done := func() { m.keyboard = nil }
	page := Page{Title: p.label, Width: 560, Back: done}
	if area.H < 400 {
		page.Title = ""
	}
	page.Add(Picture(36, func(c *paint.Canvas, r paint.Rect) { m.drawEntry(c, p, r, true) }))
	for _, keys := range []string{"1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:/"} {
		if m.shifted {
			keys = strings.NewReplacer("-", "_", ".", "[", ":", "]", "/", "#", "1", "!", "2", "@", "3", "=", "4", "?", "5", "%", "6", "&", "7", "+", "8", ",", "9", "'").Replace(strings.ToUpper(keys))
		}
		var row Row
		for _, key := range strings.Split(keys, "") {
			row = append(row, Button(key, func() { m.insert(p, key) }))
		}
		page.Rows = append(page.Rows, row)
	}
	page.Footer = Row{
		Button("Shift", func() { m.shifted = !m.shifted }),
		Button("Space", func() { m.insert(p, " ") }),
		Button("Erase", func() { m.erase(p, -1) }),
		Button("Paste", func() { m.pasted = controls.Paste() }),
		Button("Done", done).Primary(),
	}
	return page
}

// hiddenFrom returns the byte at which a field's secret starts, if it has one.
func (w *Widget) hiddenFrom() (at int, hides bool) {
	if w.secret != nil {
		if lead := w.secret.FindStringIndex(*w.text); lead != nil {
			return lead[1], true
		}
	}
	return 0, false
}

// shown returns a widget's value as text.
func (w *Widget) shown() string {
	switch at, hides := w.hiddenFrom(); {
	case w.kind == toggle:
		return OnOff(w.on)
	case hides:
		return (*w.text)[:at] + strings.Repeat("•", utf8.RuneCountInString((*w.text)[at:]))
	case w.kind == field:
		return *w.text
	}
	return w.value
}

// drawEntry draws a field's text, slid left as far as its caret needs.
func (m *Menu) drawEntry(c *paint.Canvas, p *placed, r paint.Rect, focused bool) {
	c.Round(r, corner, paint.Night)
	r = r.Inset(10, 0)
	style := paint.Style{Size: paint.Body, Color: paint.Ink}
	text := []rune(p.shown())
	caret := min(m.caret, len(text))
	if _, hides := p.hiddenFrom(); focused && !hides {
		text, caret = slices.Insert(text, caret, []rune(m.composing)...), caret+utf8.RuneCountInString(m.composing)
	}
	if len(text) == 0 {
		placeholder := p.value
		if m.noPaste && focused {
			placeholder = "Nothing to paste; please type it"
		}
		c.Label(placeholder, r, style.In(paint.Faint))
	}
	if focused {
		for caret > 0 && style.Width(string(text[:caret])) > r.W-20 {
			text, caret = text[1:], caret-1
		}
		if m.selected {
			c.Fill(paint.R(r.X, r.Center().Y-10, min(style.Width(string(text)), r.W), 20), paint.Accent.Fade(0.35))
		}
		c.Fill(paint.R(r.X+style.Width(string(text[:caret])), r.Center().Y-10, 1.5, 20), paint.Accent)
	}
	c.Label(string(text), r, style)
}
