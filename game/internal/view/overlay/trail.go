package overlay

import (
	"slices"

	"deadreckon/game/internal/view/paint"
)

// onLine as a step's level means that the copy was not converging.
const onLine = -1

// step is a corner of a trail, and how the stretch before it was travelled.
type step struct {
	at    paint.Vec
	ticks float64
	level int
	jump  bool // there is no stretch before it
}

// trail is a path through time, oldest first. Steady stretches are kept as one step, which makes it cheap to draw.
type trail struct {
	steps []step
	life  uint8
}

func (t *trail) add(next step, life uint8) {
	const (
		longestGap     = 20  // ticks without news, after which the way between is unknown
		longestStretch = 15  // ticks; bounds how far a gentle curve is straightened
		tolerance      = 0.3 // cells
	)
	n := len(t.steps)
	if n > 0 && next.ticks <= t.steps[n-1].ticks {
		return
	}
	next.jump = n == 0 || life != t.life || next.ticks-t.steps[n-1].ticks > longestGap
	if t.life = life; n >= 2 && !next.jump {
		from, head := t.steps[n-2], t.steps[n-1]
		span := next.ticks - from.ticks
		steady := from.at.Lerp(next.at, (head.ticks-from.ticks)/span).Dist(head.at) < tolerance
		if steady && !head.jump && head.level == next.level && span <= longestStretch {
			t.steps = t.steps[:n-1]
		}
	}
	t.steps = append(t.steps, next)
}

// forget drops what came before a time.
func (t *trail) forget(before float64) {
	first := slices.IndexFunc(t.steps, func(s step) bool { return s.ticks >= before })
	if first < 0 {
		t.steps = t.steps[:0]
		return
	}
	if first > 0 {
		t.steps = slices.Delete(t.steps, 0, first-1)
		tail, next := &t.steps[0], t.steps[1]
		tail.at, tail.ticks = tail.at.Lerp(next.at, (before-tail.ticks)/(next.ticks-tail.ticks)), before
	}
}
