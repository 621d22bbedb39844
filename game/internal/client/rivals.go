package client

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// Rival is one algorithm's copy of the avatar named by Interest.Rivals. Its
// totals run from when that avatar or the reckoning last changed; the errors
// need Interest.Truth.
type Rival struct {
	Algorithm reckon.Algorithm
	Present   bool
	Pos       world.Vec // in the present frame

	Tally   *measure.Tally
	Bytes   int
	Packets int // that carried something of its own, at no more than 30 a second
	Elapsed time.Duration

	receiver reckon.Receiver
	from, to world.Vec
	history  *history
}

type rivalSet struct {
	subject    world.ID
	epoch      protocol.Epoch
	generation uint8
	since      world.Tick
	packet     protocol.Rivals
	rivals     []Rival
}

// RivalSubject returns the avatar that Rivals were measured on, or Nobody if there are none.
func (c *Client) RivalSubject() world.ID {
	if set := &c.debug.rivals; set.rivals != nil && set.subject == c.interest.Rivals && set.epoch == c.setup.Epoch {
		return set.subject
	}
	return world.Nobody
}

// Rivals returns every algorithm's copy of the avatar named by Interest.Rivals, or none until the host sends them.
func (c *Client) Rivals() []Rival {
	if c.RivalSubject() == world.Nobody {
		return nil
	}
	set := &c.debug.rivals
	for i := range set.rivals {
		r := &set.rivals[i]
		r.Pos, r.Elapsed = r.from.Lerp(r.to, c.fraction), world.Duration(max(c.tick.Since(set.since), 0))
	}
	return set.rivals
}

func (c *Client) readRivals(seq reckon.Packet, payload []byte) error {
	set := &c.debug.rivals
	packet := &set.packet
	if err := packet.Parse(payload, c.conn.newest); err != nil {
		return err
	}
	if !c.likely(packet.Tick) {
		return errUnlikelyTick
	}
	newer := int8(packet.Generation - set.generation)
	if packet.Epoch != c.setup.Epoch || set.rivals != nil && newer < 0 {
		return nil
	}
	if set.rivals == nil || newer > 0 {
		set.epoch = packet.Epoch
		set.subject, set.generation, set.since, set.rivals = packet.Subject, packet.Generation, packet.Tick, nil
		for _, algorithm := range protocol.RivalAlgorithms() {
			receiver, _ := reckon.NewReceiver(c.setup.Reckon.Switch(algorithm)) // as valid as the match's own
			set.rivals = append(set.rivals, Rival{Algorithm: algorithm, Tally: new(measure.Tally), receiver: receiver})
		}
	}
	for i, positions := range packet.Positions {
		set.rivals[i].Bytes += len(positions)
		set.rivals[i].Packets += min(len(positions), 1)
		if len(positions) > 0 && set.rivals[i].receiver.Read(seq, packet.Tick, positions) != nil {
			return protocol.ErrMalformed
		}
	}
	return nil
}

func (c *Client) stepRivals(now world.Tick) {
	set := &c.debug.rivals
	for i := range set.rivals {
		r := &set.rivals[i]
		r.receiver.Step(now)
		reckoned, present := r.receiver.Copy(0)
		if r.from, r.to = r.to, reckoned.Shown; !r.Present || r.from.Dist(r.to) > LongestStep {
			r.from = r.to
		}
		if r.Present = present && set.subject == c.interest.Rivals; r.Present {
			r.history = r.history.note(now, reckoned.Life, reckoned.Shown)
		}
	}
}

func (set *rivalSet) score(sample Sample) {
	if sample.ID != set.subject {
		return
	}
	for i := range set.rivals {
		r := &set.rivals[i]
		if shown, ok := r.history.at(sample.Tick, sample.Life); ok {
			r.Tally.Add(nil, measure.Sighting{Life: sample.Life, Tick: sample.Tick, Shown: measure.Flat(shown), True: measure.Flat(sample.True)})
		}
	}
}
