package host

import (
	"strings"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// account is how accurate one member's view of a round has been, since the reckoning last changed. It outlives the member's pipes.
type account struct {
	since world.Tick

	errors  measure.Errors
	aligned measure.Alignment
}

func (h *Host) accountOf(m *room.Member) *account {
	if h.accounts[m] == nil {
		h.accounts[m] = &account{since: h.world.Tick}
	}
	return h.accounts[m]
}

// compare measures a sample of what the client showed against the truth at that tick.
func (a *account) compare(w *world.World, sample protocol.Sample, eye world.Vec, radius float64) {
	b := w.Body(sample.ID)
	if !sample.Taken || b == nil || b.Life != protocol.WholeLife(sample.Life, b.Life) {
		return
	}
	tick := protocol.WholeTick(sample.Tick, w.Tick)
	if truth, ok := w.Was(b, tick); ok {
		a.errors.Add(truth.Dist(sample.Shown), measure.Near(truth.Dist(eye), radius))
		a.aligned.Add(measure.Flat(sample.Shown), func(ticksAgo int) (measure.Point, bool) {
			was, ok := w.Was(b, tick.Add(-ticksAgo))
			return measure.Flat(was), ok
		})
	}
}

func (a *account) summary(config reckon.Config, now world.Tick) *protocol.Summary {
	share, delay := a.aligned.Best()
	return &protocol.Summary{Setting: strings.Join(config.Flags()[1:], " "),
		AlignedError: share * a.errors.All.Value(), ShownDelay: time.Duration(delay * float64(time.Second) / world.TickRate),
		Length:    world.Duration(now.Since(a.since)),
		MeanError: a.errors.All.Value(), NearError: a.errors.Near.Value()}
}
