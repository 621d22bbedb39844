package arena

import (
	"math"
	"strconv"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Every player is told where the marks are, so none is dimmed beyond R.

// markPlace returns where a mark is shown, and whether that is on its carrier.
func (v *View) markPlace(m *world.Mark) (at paint.Vec, carried bool) {
	if carrier := v.state.Thing(m.Carrier); carrier != nil {
		return carrier.Pos, true
	}
	return m.At, false
}

func isGround(m *world.Mark) bool { return m.Shape == world.ShapeZone || m.Shape == world.ShapeHazard }

// markExtent returns the box around a mark.
func markExtent(m *world.Mark, at paint.Vec) paint.Rect {
	switch {
	case !isGround(m):
		return paint.Around(at, 36, 36)
	case m.Box != paint.Vec{}:
		return paint.Around(at, m.Box.X, m.Box.Y)
	}
	return paint.Around(at, 2*m.Radius, 2*m.Radius)
}

// drawMarks draws the marks that lie on the ground, or those that stand above the bodies.
func (v *View) drawMarks(c *paint.Canvas, ground bool) {
	marks := v.state.Objectives.Marks
	for i := range marks {
		m := &marks[i]
		if isGround(m) != ground {
			continue
		}
		at, carried := v.markPlace(m)
		color, extent := ModeColor(m.Color), markExtent(m, at)
		if ground {
			drawGroundMark(c, m, extent, color)
		} else {
			c.Glow(at, 40, color.Fade(0.35+0.12*math.Sin(4*v.seconds)).Light())
			if carried {
				at = at.Add(paint.V(15, -4))
			}
			drawToken(c, m.Shape, at, 1, color)
		}
		if m.Progress > 0 {
			radius := min(extent.W, extent.H)/2 - 4
			c.Arc(extent.Center(), max(radius, 20), 5, -math.Pi/2, 2*math.Pi*paint.Clamp(m.Progress), color)
		}
	}
}

func drawGroundMark(c *paint.Canvas, m *world.Mark, extent paint.Rect, color paint.Color) {
	round := m.Box == paint.Vec{}
	box := paint.Box{At: extent.Center(), W: extent.W, H: extent.H, Corner: 4}
	if round {
		box.Corner = m.Radius
	}
	if m.Outside {
		drawOutside(c, box, color)
		return
	}
	c.Box(box, color.Fade(0.12))
	box.Stroke = 2.5
	c.Box(box, color.Fade(0.85))
	if m.Shape != world.ShapeHazard {
		return
	}
	// Stripes on the lines x + y = k, cut to the outline.
	half := paint.V(extent.W/2, extent.H/2)
	for k, spacing := -half.X-half.Y, max(18, (half.X+half.Y)/40); k < half.X+half.Y; k += spacing {
		left, right := max(-half.X, k-half.Y), min(half.X, k+half.Y)
		if round {
			reach := math.Sqrt(max(0, m.Radius*m.Radius/2-k*k/4))
			left, right = k/2-reach, k/2+reach
		}
		if left < right {
			c.Stroke(box.At.Add(paint.V(left, k-left)), box.At.Add(paint.V(right, k-right)), 3, color.Fade(0.35), color.Fade(0.35))
		}
	}
}

// drawOutside shades all of the arena but a box.
func drawOutside(c *paint.Canvas, box paint.Box, color paint.Color) {
	const shade, rim = 0.2, 14
	if hole := paint.Around(box.At, box.W, box.H); box.Corner < box.W/2 {
		c.FillAround(paint.R(0, 0, levels.Width, levels.Height), hole, color.Fade(shade))
		c.Outline(hole, box.Corner, 2.5, color)
		return
	}
	radius := box.W / 2
	if beyond := math.Hypot(max(box.At.X, levels.Width-box.At.X), max(box.At.Y, levels.Height-box.At.Y)) - radius; beyond > 0 {
		c.Ring(box.At, radius+beyond/2, beyond, color.Fade(shade))
		c.Ring(box.At, radius+rim/2, rim, color.Fade(shade))
		c.Ring(box.At, radius, 2.5, color)
	}
}

// drawToken draws a flag or a gem.
func drawToken(c *paint.Canvas, shape world.Shape, at paint.Vec, size float64, color paint.Color) {
	p := pose{at, paint.V(1, 0), size}
	if shape == world.ShapeFlag {
		c.Polygon(paint.Night, p.point(-2, -24), p.point(24, -13), p.point(-2, -2))
		c.Polygon(color, p.point(0, -21), p.point(20, -13), p.point(0, -5))
		c.Line(p.point(0, -22), p.point(0, 10), 2.5*size, paint.Ink)
		return
	}
	c.Polygon(color, p.point(-6, -8), p.point(6, -8), p.point(11, -2), p.point(0, 11), p.point(-11, -2))
	c.Polygon(color.Mix(paint.Ink, 0.6), p.point(-4, -2), p.point(4, -2), p.point(0, 9))
}

// drawMarkLabels names the marks, and points from the screen's edge to those beyond it. It draws in points.
func (v *View) drawMarkLabels(c *paint.Canvas, view paint.Viewport) {
	marks := v.state.Objectives.Marks
	window := view.Visible().Intersect(v.layout.field)
	for i := range marks {
		m := &marks[i]
		at, carried := v.markPlace(m)
		cells, color := markExtent(m, at), ModeColor(m.Color)
		box := paint.Around(view.ToScreen(at), cells.W*view.Scale, cells.H*view.Scale)
		switch inner := window.Inset(12, 12); {
		case box.Overlaps(view.Visible()):
			if m.Label != "" && !carried {
				middle := box.Center().X
				c.Caption(m.Label, nameStyle.In(readable(color)), paint.Night.Fade(0.7),
					paint.V(middle, box.Max().Y+9), paint.V(middle, box.Y-9), paint.V(middle, box.Max().Y+25), box.Center())
			}
		case m.Shape != world.ShapeHazard:
			to := box.Center()
			edge := paint.V(max(inner.X, min(inner.Max().X, to.X)), max(inner.Y, min(inner.Max().Y, to.Y)))
			arrow := pose{edge, to.Sub(edge).Unit(), 1}
			c.Polygon(color, arrow.point(9, 0), arrow.point(-3, 7), arrow.point(-3, -7))
			if !isGround(m) {
				drawToken(c, m.Shape, arrow.point(-17, 0), 0.55, color)
			}
		}
	}
}

// drawCounters takes lines for a scripted mode's counters off the top of room.
func (v *View) drawCounters(c *paint.Canvas, room *paint.Rect) {
	const height, pad = 20, 7
	var line paint.Rect
	_, counters := v.counters()
	for _, counter := range counters {
		value := strconv.Itoa(counter.Value)
		width := min(room.W, plain.Width(counter.Label)+gap+strong.Width(value)+2*pad)
		if width > line.W {
			if room.H < height {
				return
			}
			line = room.CutTop(height)
			room.CutTop(2)
		}
		chip := line.CutLeft(width)
		line.CutLeft(4)
		c.Reserve(chip)
		c.Round(chip, 5, paint.Night.Fade(0.7))
		chip = chip.Inset(pad, 0)
		c.Label(value, chip.CutRight(strong.Width(value)), strong.In(readable(ModeColor(counter.Color))))
		c.Label(counter.Label, chip, plain)
	}
}
