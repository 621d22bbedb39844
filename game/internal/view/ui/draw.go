package ui

import "deadreckon/game/internal/view/paint"

const corner = 6

func titleStyle(dense bool) paint.Style {
	style := paint.Style{Size: paint.Large, Color: paint.Ink, Font: paint.Bold}
	if dense {
		style.Size = paint.Body
	}
	return style
}

// Draw draws the page as it was last arranged.
func (m *Menu) Draw(c *paint.Canvas) {
	if m.keyboard != nil && m.keyboard.widgets != nil {
		m.keyboard.Draw(c)
		return
	}
	if m.page.Docked {
		c.Fill(m.panel, paint.Plate)
		c.Outline(m.panel, 0, 1, paint.Edge)
	} else {
		c.Panel(m.panel)
	}
	title := m.title
	title.CutBottom(2 * gap)
	c.Label(m.page.Title, title, titleStyle(m.page.Dense))
	if m.overflow > 0 {
		c.Clip(m.body)
	}
	m.drawWidgets(c, false)
	if m.overflow > 0 {
		c.Unclip()
		m.drawScrolling(c)
	}
	m.drawWidgets(c, true)
	if now := m.at(m.focus); now != nil && !m.hint.Empty() {
		c.Paragraph(now.hint, m.hint, Lesser)
	}
}

func (m *Menu) drawWidgets(c *paint.Canvas, pinned bool) {
	for i := range m.widgets {
		p := &m.widgets[i]
		switch r := m.box(p); {
		case p.pinned != pinned || !r.Overlaps(m.panel):
		case p.kind == picture:
			p.draw(c, r)
		default:
			m.drawControl(c, p, r)
		}
	}
}

func (m *Menu) drawControl(c *paint.Canvas, p *placed, r paint.Rect) {
	focused := p.spot == m.focus && !p.disabled && (m.focusVisible || m.press.down && m.press.on != nil)
	style := paint.Style{Size: paint.Body, Color: paint.Ink}
	if m.page.Dense {
		style.Size = paint.Small
	}
	fill, ring := paint.Raised, paint.Accent
	switch {
	case p.disabled:
		fill, style.Color = paint.Raised.Mix(paint.Plate, 0.6), paint.Faint
	case p.primary && p.kind == button:
		fill, ring, style.Color, style.Font = paint.Accent, paint.Ink, paint.Night, paint.Bold
	case focused:
		fill = paint.Raised.Mix(paint.Accent, 0.14)
	}
	c.Round(r, corner, fill)
	if focused {
		c.Outline(r, corner, 2, ring)
	}
	label := r.Inset(10, 0)
	switch p.kind {
	case button:
		drawButton(c, p, r.Inset(3, 0), style)
		return
	case toggle:
		drawSwitch(c, label.CutRight(36), p)
	case choice:
		label.CutRight(p.control(r).W - 10)
		drawChoice(c, p, p.control(r), style)
	case field:
		label.CutRight(p.control(r).W - 10)
		m.drawEntry(c, p, p.control(r).Inset(5, 5), focused)
	}
	c.Label(p.label, label, style)
}

func drawButton(c *paint.Canvas, p *placed, r paint.Rect, style paint.Style) {
	key := paint.Style{Size: paint.Tiny, Color: style.Color.Fade(0.7), Align: paint.Right}
	if p.value != "" && style.Width(p.label)+2*key.Width(p.value)+24 < r.W {
		c.Label(p.value, r.Inset(7, 0), key)
	}
	for _, smaller := range []float64{paint.Small, paint.Tiny} {
		if style.Width(p.label) > r.W {
			style.Size = smaller
		}
	}
	c.Label(p.label, r, style.Aligned(paint.Center))
}

func drawSwitch(c *paint.Canvas, r paint.Rect, p *placed) {
	track := paint.Around(r.Center(), 34, 18)
	color, knob, side := paint.Night, paint.Faint, -8.0
	if p.on {
		color, knob, side = paint.Accent, paint.Night, 8
	}
	c.Round(track, 9, color)
	c.Disc(track.Center().Add(paint.V(side, 0)), 6, knob)
}

func drawChoice(c *paint.Canvas, p *placed, r paint.Rect, style paint.Style) {
	arrows := paint.Accent
	if p.disabled {
		arrows = paint.Edge
	}
	arrow := func(at paint.Vec, way float64) {
		c.Polygon(arrows, at.Add(paint.V(4*way, 0)), at.Add(paint.V(-3*way, 5)), at.Add(paint.V(-3*way, -5)))
	}
	arrow(r.CutLeft(arrowWidth).Center(), -1)
	arrow(r.CutRight(arrowWidth).Center(), 1)
	if p.fraction >= 0 {
		c.Meter(paint.R(r.X, r.Max().Y-7, r.W, 3), p.fraction, arrows)
		r.CutBottom(4)
	}
	c.Label(p.value, r.Inset(-8, 0), style.Aligned(paint.Center))
}
