package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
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

// yardstick codes the match as snapshots and throws the bytes away, to learn
// what they would have cost. Snapshots are the same for every observer, so one
// stream serves for all; it is acknowledged after the first client's round trip.
type yardstick struct {
	sender  reckon.Sender
	next    reckon.Packet
	unacked []world.Tick // when each packet before next was sent
}

func (y *yardstick) restart(config reckon.Config, scene *reckon.Scene) {
	// The match's own configuration has been validated, and this one differs only by defaults.
	sender, _ := reckon.NewSender(protocol.WithAlgorithm(config, reckon.Snapshot), scene)
	*y = yardstick{sender: sender}
}

func (h *Host) measureYardstick() {
	y, first, now := &h.yardstick, h.peers[0], h.world.Tick
	for len(y.unacked) > 0 && now.Since(y.unacked[0]) > world.Ticks(first.link.Stats().RTT) {
		y.sender.Acked(y.next - reckon.Packet(len(y.unacked)))
		y.unacked = slices.Delete(y.unacked, 0, 1)
	}
	y.sender.Step(h.eyePos(first), first.self())
	bytes := 0
	for n := 0; n < maxBurst && y.sender.Pending(); n++ {
		h.buffer = y.sender.Append(h.buffer[:0], y.next, link.MaxDatagram-protocol.StateBytes)
		bytes += len(h.buffer)
		y.next, y.unacked = y.next+1, append(y.unacked, now)
	}
	for _, p := range h.peers {
		p.account.snapshotBytes += bytes
	}
}
