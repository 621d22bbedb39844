package rooms

import (
	"log/slog"
	"sync/atomic"
	"time"

	"deadreckon/game/internal/world"
)

// The server is overloaded while, over the last loadWindow seconds, one step in lateShare began more than lateLimit after it was due.
const (
	loadWindow = 5
	lateShare  = 4
	lateLimit  = 2 * time.Second / world.TickRate
)

// load tells whether the rooms keep time, which also counts what other programs take of the machine.
type load struct {
	steps, late atomic.Int64 // in this second
	observe     atomic.Pointer[func(took, late time.Duration)]
	overloaded  atomic.Bool

	seconds [loadWindow]struct{ steps, late int64 } // only for measure
}

func (l *load) note(took, late time.Duration) {
	if l.steps.Add(1); late > lateLimit {
		l.late.Add(1)
	}
	if observe := l.observe.Load(); observe != nil {
		(*observe)(took, late)
	}
}

// measure is called once a second.
func (l *load) measure(log *slog.Logger) {
	copy(l.seconds[1:], l.seconds[:])
	l.seconds[0].steps, l.seconds[0].late = l.steps.Swap(0), l.late.Swap(0)
	var steps, late int64
	for _, second := range l.seconds {
		steps, late = steps+second.steps, late+second.late
	}
	overloaded := late >= world.TickRate && late*lateShare >= steps // one hitch is no overload
	if was := l.overloaded.Swap(overloaded); overloaded && !was {
		log.Warn("overloaded: no new room will open", "late_steps", late, "of", steps)
	} else if was && !overloaded {
		log.Info("no longer overloaded")
	}
}
