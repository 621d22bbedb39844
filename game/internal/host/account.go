package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// account is one player's part in a round. It outlives the player's pipes.
type account struct {
	since world.Tick
	tally world.Tally // while it has no avatar

	payloadBytes, snapshotBytes, wireBytes int
	errors, nearErrors                     mean
}

type mean struct {
	sum   float64
	count int
}

func (m *mean) add(v float64) { m.sum, m.count = m.sum+v, m.count+1 }
func (m mean) value() float64 { return m.sum / float64(max(m.count, 1)) }

// checkGlimpse measures a sample of what a client showed against the truth at that tick.
func (h *Host) checkGlimpse(p *peer, g protocol.Glimpse) {
	b := h.world.Body(g.ID)
	if b == nil || b.Life != g.Life {
		return
	}
	if truth, ok := h.world.Was(b, g.Tick.Near(h.world.Tick)); ok {
		p.account.errors.add(truth.Dist(g.Shown))
		if truth.Dist(h.eyePos(p)) <= h.reckoning.Radius/2 {
			p.account.nearErrors.add(truth.Dist(g.Shown))
		}
	}
}

// summarise tells each client what its view of the round was worth.
func (h *Host) summarise() {
	for _, p := range h.peers {
		a := &p.account
		p.tell(&protocol.Summary{Algorithm: h.reckoning.Algorithm, Length: world.Duration(h.world.Tick.Since(a.since)),
			MeanError: a.errors.value(), NearError: a.nearErrors.value(),
			PayloadBytes: a.payloadBytes, SnapshotBytes: a.snapshotBytes, WireBytes: a.wireBytes})
	}
}
