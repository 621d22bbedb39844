package overlay

import (
	"math"
	"slices"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const maxMarkers = 500

// markers is overlay 3: where updates were sent and why, oldest first.
type markers struct {
	plain
	live []marker
}

type marker struct {
	reckon.Update
	born, lifetime float64 // ticks
	size           float64
}

func (ms *markers) update(o *Overlays) {
	now := o.now
	for _, update := range o.source.Debug.Updates {
		if kind, traced := o.focus.kind(update.ID); traced {
			m := marker{update, now.ticks, o.lifetime(kind), 1}
			if kind.IsDrone() {
				m.size = 0.65
			}
			ms.live = append(ms.live, m)
		}
	}
	ms.live = slices.DeleteFunc(ms.live[:copy(ms.live, ms.live[max(0, len(ms.live)-maxMarkers):])], func(m marker) bool {
		return now.ticks-m.born > m.lifetime
	})
}

func (ms *markers) drawFloor(c *paint.Canvas, o *Overlays) {
	for _, m := range ms.live {
		opacity := 2 * (1 - (o.now.ticks-m.born)/m.lifetime)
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

func (*markers) legend(spec reckon.Spec) (entries []entry) {
	for _, cause := range spec.Causes {
		entries = append(entries, entry{text: cause.String(), sign: func(c *paint.Canvas, at paint.Vec) { drawMarker(c, cause, at, 1, 1) }})
	}
	return append(entries, entry{text: "lost", sign: func(c *paint.Canvas, at paint.Vec) { drawLoss(c, at, 0.75, 1) }})
}
