package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
)

// dragStart is how far a press moves before it scrolls instead of choosing.
const dragStart = 10

// Menu runs one page. In each frame, call Update and then Arrange.
type Menu struct {
	Speaker *sound.Speaker

	layout
	focus        spot
	focused      bool // a focus has been chosen
	focusVisible bool // false on a touchscreen
	scroll       float64
	press        press
	editor
}

// press is the pointer that is down on the menu.
type press struct {
	down, scrolling bool
	onBar           bool // the scroll bar
	id              controls.PointerID
	on              *spot
	lastY           float64
	start           paint.Vec
	label           string     // of the widget that it began on
	box             paint.Rect // and where that was
}

// Scope says which devices a menu listens to.
type Scope uint8

// A menu beside a running match leaves some devices to the avatar.
const (
	Pointers   Scope = iota // mouse and touch
	Arrows                  // also the arrow keys, the D-pad, Enter and A
	Space                   // also Space
	Everything              // also the left stick, Tab, Esc and B
)

// confirmButtons returns the buttons that choose the widget with the focus.
func confirmButtons(scope Scope) []controls.Button {
	buttons := []controls.Button{controls.Key(ebiten.KeyEnter), controls.Key(ebiten.KeyNumpadEnter), controls.PadA}
	if scope >= Space {
		buttons = append(buttons, controls.Key(ebiten.KeySpace))
	}
	return buttons
}

// Arrange fits the page in the middle of area, for drawing and for the next Update.
func (m *Menu) Arrange(page Page, area paint.Rect) {
	if m.keyboard != nil {
		m.keyboard.Arrange(m.keyboardPage(area), area)
	}
	atEnd := m.scroll >= m.overflow
	if m.layout = arrange(page, area); page.FollowEnd && atEnd {
		m.scroll = m.overflow
	}
	if now := m.at(m.focus); !m.focused || now == nil || !now.focusable() {
		m.refocus()
	}
	m.scroll = min(max(m.scroll, 0), m.overflow)
}

// Title returns the title of the page as it was last arranged.
func (m *Menu) Title() string { return m.page.Title }

// Front returns the menu that is on show: m, or its keyboard.
func (m *Menu) Front() *Menu { return cmp.Or(m.keyboard, m) }

// Panel returns where the page is.
func (m *Menu) Panel() paint.Rect { return m.Front().panel }

// refocus starts at the primary widget, and later stays near one that has gone.
func (m *Menu) refocus() {
	best, from := math.Inf(1), m.focus
	for _, p := range m.widgets {
		distance := math.Abs(float64(p.row - from.row))
		if p.primary && !m.focused {
			distance = -1 // the first of them wins
		}
		if p.focusable() && distance < best {
			best, m.focus = distance, p.spot
		}
	}
	m.focused = !math.IsInf(best, 1)
	m.caret = math.MaxInt
}

// Update acts on a frame's input, and takes what it uses.
func (m *Menu) Update(in *controls.Input, scope Scope) {
	m.receivePaste()
	if m.keyboard != nil {
		m.updateKeyboard(in)
		return
	}
	if m.page.Listen != nil {
		m.page.Listen(in)
	}
	m.focusVisible = in.Device != controls.Touchscreen && (scope != Pointers || m.panel.Contains(in.Cursor))
	if m.panel.Contains(in.Cursor) || scope == Everything {
		m.scroll -= in.Wheel * 40
		in.Wheel = 0
	}
	m.followPointer(in)
	if scope != Pointers {
		m.followButtons(in, scope)
	}
}

func (m *Menu) followButtons(in *controls.Input, scope Scope) {
	alone := scope == Everything
	if alone && m.page.Back != nil && in.Take(controls.Key(ebiten.KeyEscape), controls.PadB) {
		m.Speaker.Play(sound.Back, 0)
		m.page.Back()
		return
	}
	now := m.at(m.focus)
	if now == nil || !now.focusable() {
		return
	}
	dx, dy := in.Arrow(alone)
	if !alone {
		in.TakeArrows()
	} else if in.Take(controls.Key(ebiten.KeyTab)) {
		m.tab(now, in.Shifted())
		return
	}
	if now.kind == field && in.Device != controls.Gamepad { // a gamepad writes on the keyboard on screen
		m.edit(now, in, dx)
		dx = 0
	}
	if now.kind == field {
		scope = Arrows // Space is text
	}
	switch {
	case in.Take(confirmButtons(scope)...):
		m.choose(now, in.Device)
	case dx != 0 && now.step != nil:
		m.Speaker.Play(sound.Move, 0)
		now.step(dx)
	case dx != 0 || dy != 0:
		m.moveFocus(now, dx, dy)
	}
}

// tab goes to the next or the previous widget in reading order.
func (m *Menu) tab(from *placed, backward bool) {
	by, count := 1, len(m.widgets)
	if backward {
		by = -1
	}
	i := slices.IndexFunc(m.widgets, func(p placed) bool { return p.spot == from.spot })
	for i = (i + by + count) % count; !m.widgets[i].focusable(); i = (i + by + count) % count {
	}
	m.goTo(&m.widgets[i], by)
}

func (m *Menu) choose(p *placed, by controls.Device) {
	m.Speaker.Play(sound.Click, 0)
	switch {
	case p.kind == field && (by == controls.Gamepad || by == controls.Touchscreen):
		m.keyboard = &Menu{Speaker: m.Speaker}
	case p.kind == field && by == controls.Mouse:
	case p.press != nil:
		p.press()
	case p.kind == field:
		m.moveFocus(p, 0, 1)
	}
}

// moveFocus goes to the nearest widget that way, round the page's ends. Rows that are only to be read scroll by first.
func (m *Menu) moveFocus(from *placed, dx, dy int) {
	rows, best := len(m.page.Rows)+1, math.Inf(1)
	var to *placed
	for i := range m.widgets {
		p := &m.widgets[i]
		distance := float64((p.col - from.col) * dx)
		if dy != 0 {
			distance = 1e4*float64(((p.row-from.row)*dy+rows-1)%rows+1) + math.Abs(p.rect.Center().X-from.rect.Center().X)
		}
		if p.focusable() && distance > 0 && distance < best && (dy != 0 || p.row == from.row) {
			best, to = distance, p
		}
	}
	if to == nil {
		return
	}
	if toRead := to.pinned && from.pinned; toRead && dy != 0 {
		m.scroll += float64(dy) * m.body.H / 3
		return
	}
	m.goTo(to, dy)
}

// goTo moves the focus, and scrolls it into sight.
func (m *Menu) goTo(to *placed, dy int) {
	m.Speaker.Play(sound.Move, 0)
	m.setFocus(to.spot)
	if !to.pinned {
		// Showing a little more than the widget brings its heading or note along.
		m.scroll = min(max(m.scroll, to.rect.Max().Y+40-m.body.Max().Y), to.rect.Y-m.body.Y-m.body.H/3)
	} else if dy > 0 {
		m.scroll = m.overflow
	}
}

func (m *Menu) setFocus(s spot) {
	if s != m.focus {
		m.focus, m.caret, m.selected = s, math.MaxInt, false
	}
}

// box returns where a widget is after scrolling.
func (m *Menu) box(p *placed) paint.Rect {
	if p.pinned {
		return p.rect
	}
	return paint.R(p.rect.X, p.rect.Y-m.scroll, p.rect.W, p.rect.H)
}

func (m *Menu) under(at paint.Vec) *placed {
	for i := range m.widgets {
		if p := &m.widgets[i]; p.focusable() && m.box(p).Contains(at) && (p.pinned || m.body.Contains(at)) {
			return p
		}
	}
	return nil
}

func (m *Menu) followPointer(in *controls.Input) {
	if p := m.under(in.Cursor); p != nil && in.Hovered && !m.press.down && !m.typing(in) {
		m.setFocus(p.spot)
	}
	if pointer := in.TakePress(m.panel); pointer != nil && !(pointer.Double && m.shiftedUnderPress()) {
		m.press = press{down: true, id: pointer.ID, lastY: pointer.At.Y, start: pointer.At, onBar: m.grabsBar(pointer)}
		if p := m.under(pointer.At); p != nil {
			m.setFocus(p.spot)
			m.press.on, m.press.label, m.press.box = &p.spot, p.label, m.box(p)
		}
	}
	pointer := in.Pointer(m.press.id)
	if m.press.down = m.press.down && pointer != nil; !m.press.down {
		return
	}
	if m.press.onBar {
		m.dragBar(pointer.At.Y)
		m.press.down = !pointer.Ended
		return
	}
	moved := pointer.At.Sub(pointer.Start)
	if m.overflow > 0 && math.Abs(moved.Y) > max(dragStart, math.Abs(moved.X)) {
		m.press.scrolling, m.press.on = true, nil
	}
	if m.press.scrolling {
		m.scroll -= pointer.At.Y - m.press.lastY
	} else if pointer.Ended && m.more.Contains(pointer.Start) {
		m.scrollOn()
	}
	m.press.lastY, m.press.down = pointer.At.Y, !pointer.Ended
	if m.press.on != nil {
		if p := m.at(*m.press.on); p != nil && p.focusable() {
			m.pressOn(p, pointer)
		}
	}
}

// shiftedUnderPress reports whether the last press changed the rows, so that another widget lies where it began.
func (m *Menu) shiftedUnderPress() bool {
	p := m.under(m.press.start)
	return m.press.on != nil && p != nil && p.label != m.press.label && m.box(p) != m.press.box
}

// typing keeps a stray move of the mouse from taking the focus out of a field.
func (m *Menu) typing(in *controls.Input) bool {
	now := m.at(m.focus)
	return now != nil && now.kind == field && in.Device != controls.Gamepad
}

func (m *Menu) pressOn(p *placed, pointer *controls.Pointer) {
	track := p.control(m.box(p))
	less, more := track.CutLeft(arrowWidth), track.CutRight(arrowWidth)
	switch {
	case p.slide != nil && track.Contains(pointer.Start):
		if pointer.Ended || math.Abs(pointer.At.X-pointer.Start.X) > dragStart {
			p.slide(paint.Clamp((pointer.At.X - track.X) / track.W))
		}
	case !pointer.Ended || !m.box(p).Contains(pointer.At):
	case p.step != nil && less.Contains(pointer.At):
		m.Speaker.Play(sound.Move, 0)
		p.step(-1)
	case p.step != nil && more.Contains(pointer.At):
		m.Speaker.Play(sound.Move, 0)
		p.step(1)
	case pointer.ID == controls.MousePointer:
		m.choose(p, controls.Mouse)
	default:
		m.choose(p, controls.Touchscreen)
	}
}

// Item describes a widget that can be chosen, for a test.
type Item struct {
	Label, Value string
	At           paint.Vec
	Focused      bool
}

// Texts lists the page's paragraphs.
func (m *Menu) Texts() (texts []string) {
	for i := range m.widgets {
		if p := &m.widgets[i]; p.kind == picture && p.label != "" {
			texts = append(texts, p.label)
		}
	}
	return texts
}

// Items lists the widgets that can be chosen.
func (m *Menu) Items() (items []Item) {
	if m.keyboard != nil {
		return m.keyboard.Items()
	}
	for i := range m.widgets {
		if p := &m.widgets[i]; p.focusable() {
			box := m.box(p)
			if p.kind == choice {
				box = p.control(box)
			}
			items = append(items, Item{p.label, p.shown(), box.Center(), p.spot == m.focus})
		}
	}
	return items
}
