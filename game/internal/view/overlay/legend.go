package overlay

import (
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
)

// entry is a sign and what it means. One with no sign heads an overlay's entries.
type entry struct {
	text   string
	number choice.Number
	sign   func(c *paint.Canvas, at paint.Vec)
}

const (
	signWidth    = 22
	legendHeight = 17 // of a line
)

// legend lists the signs that the shown overlays put on the arena.
type legend []entry

func line(width float64, color paint.Color) func(*paint.Canvas, paint.Vec) {
	return func(c *paint.Canvas, at paint.Vec) {
		c.Stroke(at.Sub(paint.V(7, 0)), at.Add(paint.V(7, 0)), width, color, color)
	}
}

func (e entry) width() float64 {
	if e.sign == nil {
		return signWidth + bold.Width(e.text) + 6
	}
	return signWidth + small.Width(e.text) + 8
}

// flow places the entries in lines of a width, and returns the size that they
// take. An overlay starts a new line unless all of it fits on this one.
func (l legend) flow(width float64, place func(entry, paint.Vec)) (size paint.Vec) {
	var pen paint.Vec
	for i, e := range l {
		need := e.width()
		for j := i + 1; e.sign == nil && j < len(l) && l[j].sign != nil; j++ {
			need += l[j].width()
		}
		if e.sign == nil && pen.X > 0 {
			pen.X += 12
		}
		if pen.X > 0 && pen.X+need > width {
			pen = paint.V(0, pen.Y+legendHeight)
		}
		place(e, pen)
		pen.X += e.width()
		size = paint.V(max(size.X, pen.X), pen.Y+legendHeight)
	}
	return size
}

func (l legend) size(width float64) paint.Vec { return l.flow(width, func(entry, paint.Vec) {}) }

// draw draws the legend in the middle of r's width.
func (l legend) draw(c *paint.Canvas, r paint.Rect) {
	corner := paint.V(r.X+(r.W-l.size(r.W).X)/2, r.Y+legendHeight/2)
	l.flow(r.W, func(e entry, pen paint.Vec) {
		if pen.Y+legendHeight > r.H+legendHeight/2 {
			return
		}
		at, style := corner.Add(pen), small
		if sign := at.Add(paint.V(signWidth/2-2, 0)); e.sign != nil {
			e.sign(c, sign)
		} else {
			style = bold
			drawKey(c, e.number, sign)
		}
		c.Text(e.text, at.Add(paint.V(signWidth, 0)), style)
	})
}
