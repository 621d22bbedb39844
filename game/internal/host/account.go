package host

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// account is what one member's view of a round has cost, and how accurate it has been. It outlives the member's pipes.
type account struct {
	since world.Tick

	payloadBytes, wireBytes int
	errors                  measure.Errors
	aligned                 measure.Alignment
	mixed                   bool // the reckoning has changed since the first error was measured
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
	if b == nil || b.Life != protocol.WholeLife(sample.Life, b.Life) {
		return
	}
	tick := sample.Tick.Near(w.Tick)
	if truth, ok := w.Was(b, tick); ok {
		a.errors.Add(truth.Dist(sample.Shown), measure.Near(truth.Dist(eye), radius))
		a.aligned.Add(measure.Flat(sample.Shown), func(ticksAgo int) (measure.Point, bool) {
			was, ok := w.Was(b, tick.Add(-ticksAgo))
			return measure.Flat(was), ok
		})
	}
}

func (a *account) summary(algorithm reckon.Algorithm, now world.Tick) *protocol.Summary {
	share, delay := a.aligned.Best()
	return &protocol.Summary{Mixed: a.mixed,
		AlignedError: share * a.errors.All.Value(), ShownDelay: time.Duration(delay * float64(time.Second) / world.TickRate),
		Algorithm: algorithm, Length: world.Duration(now.Since(a.since)),
		MeanError: a.errors.All.Value(), NearError: a.errors.Near.Value(),
		PayloadBytes: a.payloadBytes, WireBytes: a.wireBytes}
}
