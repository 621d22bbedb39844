package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// This file is what the host does only for clients of wire version 1.

const (
	// Such a client sends its commands in pairs, so the first of a pair arrives a tick late.
	spareTicksV1 = 1
	// Its link expects ten packets a second.
	keepAliveTicksV1 = 6
)

// The baseline is sampled for baselineTicks in every baselineEvery.
const baselineTicks, baselineEvery = world.TickRate, 10 * world.TickRate

// snapshotBaseline estimates what positions would cost as snapshots, which
// version 1's end screen shows. Snapshots are the same for every observer, so one
// stream stands for all. It runs only while such a client is in the match.
type snapshotBaseline struct {
	sender  reckon.Sender
	scene   *reckon.Scene
	age     int
	next    reckon.Packet
	unacked []world.Tick // when each packet before next was sent
	bytes   int          // in the present sample, or else the last one
}

// step returns the bytes to charge for this tick.
func (b *snapshotBaseline) step(f *frame, p *peer) float64 {
	if b.scene != f.scene || b.age == baselineEvery {
		sender, _ := reckon.NewSender(f.config.Switch(reckon.Snapshot), f.scene) // as valid as the match's own
		*b = snapshotBaseline{sender: sender, scene: f.scene}
	}
	// The first half of a sample holds first sights, which a running stream would not send.
	const warmUp = baselineTicks / 2
	if b.age++; b.age > baselineTicks {
		return float64(b.bytes) / (baselineTicks - warmUp)
	}
	for len(b.unacked) > 0 && f.world.Tick.Since(b.unacked[0]) > world.Ticks(p.link.Stats().RTT) {
		b.sender.Acked(b.next - reckon.Packet(len(b.unacked)))
		b.unacked = b.unacked[1:]
	}
	b.sender.Step(p.eye, p.self())
	bytes := 0
	for n := 0; n < maxBurst && b.sender.Pending(); n++ {
		f.buffer = b.sender.Append(f.buffer[:0], b.next, link.MaxDatagram-protocol.StateBytes)
		bytes += len(f.buffer)
		b.next, b.unacked = b.next+1, append(b.unacked, f.world.Tick)
	}
	if b.age > warmUp {
		b.bytes += bytes
	}
	return float64(bytes)
}

// charge adds this tick's share of the baseline to the accounts of the clients that show it.
func (b *snapshotBaseline) charge(f *frame, peers []*peer) {
	bytes, stepped := 0.0, false
	for _, p := range peers {
		if p.version > protocol.Version1 {
			continue
		}
		if !stepped {
			bytes, stepped = b.step(f, p), true
		}
		p.account.snapshotBytes += bytes
	}
}
