package world

// historyTicks covers the oldest view that a claim may name and the second before it.
const historyTicks = 128

// history is where a body truly was on each recent tick, for lag compensation and the killcam.
type history [historyTicks]struct{ x, y float32 }

func (t *history) set(now Tick, at Vec) {
	t[now%historyTicks].x, t[now%historyTicks].y = float32(at.X), float32(at.Y)
}

func (t *history) at(tick Tick) Vec {
	return Vec{X: float64(t[tick%historyTicks].x), Y: float64(t[tick%historyTicks].y)}
}

// Was returns where a moving body was at a recent tick of its present life.
func (w *World) Was(b *Body, at Tick) (Vec, bool) {
	age := w.Tick.Since(at)
	if b.history == nil || !b.Active || age < 0 || age >= historyTicks || at.Since(b.changedAt) < 0 {
		return Vec{}, false
	}
	return b.history.at(at), true
}

// Reckoned returns where a body would be now, and how fast it would go, had it kept on as it did some ticks ago.
// Of a body that has not moved for so long in this life, it returns the truth.
func (w *World) Reckoned(b *Body, age int) (pos, vel Vec) {
	before, known := w.Was(b, w.Tick.Add(-age-1))
	if !known {
		return b.Pos, b.Vel
	}
	then, _ := w.Was(b, w.Tick.Add(-age))
	step := then.Sub(before)
	return then.Add(step.Scale(float64(age))), step.Scale(TickRate)
}

// Retrace replaces where an avatar was on its last ticks, oldest first, and puts
// it at the last of them. It is for a move that reached the host late.
func (w *World) Retrace(b *Body, path []Vec) {
	for i, at := range path {
		b.Pos = at
		b.history.set(w.Tick.Add(i+1-len(path)), at)
	}
}
