package overlay

import (
	"math"
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const maxMarkers = 500

// markers is overlay 3: where updates were sent and why, oldest first.
type markers struct{ live []marker }

type marker struct {
	reckon.Update
	born, afterglow float64 // ticks
	size            float64
}

func (ms *markers) update(cl *client.Client, f *focus, now moment) {
	for _, update := range cl.Marks() {
		if kind, traced := f.kind(update.ID); traced {
			m := marker{update, now.ticks, afterglow(cl, kind), 1}
			if kind.IsDrone() {
				m.size = 0.65
			}
			ms.live = append(ms.live, m)
		}
	}
	ms.live = slices.DeleteFunc(ms.live[:copy(ms.live, ms.live[max(0, len(ms.live)-maxMarkers):])], func(m marker) bool {
		return now.ticks-m.born > m.afterglow
	})
}

func (ms *markers) draw(c *paint.Canvas, now float64) {
	for _, m := range ms.live {
		opacity := 2 * (1 - (now-m.born)/m.afterglow)
		if m.Lost {
			drawLoss(c, m.Pos, m.size*c.Point(), opacity)
		} else {
			drawMarker(c, m.Cause, m.Pos, m.size*c.Point(), opacity)
		}
	}
}

// drawMarker draws the sign of a cause. Each has a shape of its own, and turns grow with their size.
func drawMarker(c *paint.Canvas, cause reckon.Cause, at paint.Vec, size, opacity float64) {
	triangle := func(radius float64, color paint.Color) {
		r := radius * size
		c.Polygon(color.Fade(opacity), at.Add(paint.V(0, -r)), at.Add(paint.V(0.9*r, 0.6*r)), at.Add(paint.V(-0.9*r, 0.6*r)))
	}
	square := func(side, angle, stroke float64, color paint.Color) {
		c.Box(paint.Box{At: at, Along: world.Heading(angle), W: side * size, H: side * size, Stroke: stroke * size}, color.Fade(opacity))
	}
	switch cause {
	case reckon.Deviation:
		c.Disc(at, 4*size, paint.Sky.Fade(opacity))
	case reckon.StartStop:
		square(7.5, 0, 0, paint.Ink)
	case reckon.SmallTurn:
		triangle(4.5, paint.Green)
	case reckon.MediumTurn:
		triangle(6, paint.Yellow)
	case reckon.LargeTurn:
		triangle(7.5, paint.Pink)
	case reckon.Repair:
		square(8, math.Pi/4, 0, paint.Blue.Mix(paint.Ink, 0.2))
	case reckon.Heartbeat:
		c.Ring(at, 3.5*size, 1.5*size, paint.Muted.Fade(opacity))
	case reckon.Periodic:
		c.Disc(at, 2.2*size, paint.Sky.Fade(opacity))
	case reckon.Foreseen:
		triangle(-6, paint.Yellow)
	case reckon.TopUp:
		square(7, 0, 1.5, paint.Green)
	default:
		square(8, math.Pi/4, 1.5, paint.Muted)
	}
}

func drawLoss(c *paint.Canvas, at paint.Vec, size, opacity float64) {
	for _, arm := range [...]paint.Vec{{X: 6, Y: 6}, {X: 6, Y: -6}} {
		c.Line(at.Sub(arm.Scale(size)), at.Add(arm.Scale(size)), 2.5*size, paint.Red.Fade(opacity))
	}
}

// causes lists why an algorithm sends updates.
func causes(algorithm reckon.Algorithm) []reckon.Cause {
	own := []reckon.Cause{reckon.Deviation}
	switch algorithm {
	case reckon.EPADR:
		own = append(own, reckon.StartStop, reckon.SmallTurn, reckon.MediumTurn, reckon.LargeTurn)
	case reckon.Foresight:
		own = append(own, reckon.Foreseen, reckon.TopUp)
	case reckon.Fixed, reckon.Snapshot:
		return []reckon.Cause{reckon.Periodic, reckon.Repair, reckon.FirstSight}
	}
	return append(own, reckon.Repair, reckon.Heartbeat, reckon.FirstSight)
}
