package world

// trailTicks covers the oldest view that a claim may name and the second before it.
const trailTicks = 128

// trail is where a body truly was on each recent tick.
type trail [trailTicks]struct{ x, y float32 }

func (t *trail) note(now Tick, at Vec) {
	t[now%trailTicks].x, t[now%trailTicks].y = float32(at.X), float32(at.Y)
}

func (t *trail) at(tick Tick) Vec {
	return Vec{X: float64(t[tick%trailTicks].x), Y: float64(t[tick%trailTicks].y)}
}

// Was returns where a moving body was at a recent tick of its present life.
func (w *World) Was(b *Body, at Tick) (Vec, bool) {
	age := w.Tick.Since(at)
	if b.trail == nil || !b.Active || age < 0 || age >= trailTicks || at.Since(b.changedAt) < 0 {
		return Vec{}, false
	}
	return b.trail.at(at), true
}
