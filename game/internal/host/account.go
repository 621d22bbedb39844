package host

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

// account is one player's part in a round. It outlives the player's pipes.
type account struct {
	since world.Tick

	payloadBytes, wireBytes int
	errors                  measure.Errors
	aligned                 measure.Alignment
	mixed                   bool // the reckoning has changed since the first error was measured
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

// summarise tells a client how accurate its view of the round was.
func (p *peer) summarise(h *Host) {
	a := &p.account
	share, delay := a.aligned.Best()
	p.tell(&protocol.Summary{Mixed: a.mixed,
		AlignedError: share * a.errors.All.Value(), ShownDelay: time.Duration(delay * float64(time.Second) / world.TickRate),
		Algorithm: h.reckoning.Algorithm, Length: world.Duration(h.world.Tick.Since(a.since)),
		MeanError: a.errors.All.Value(), NearError: a.errors.Near.Value(),
		PayloadBytes: a.payloadBytes, WireBytes: a.wireBytes})
}
