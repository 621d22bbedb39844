package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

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
