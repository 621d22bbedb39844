package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// rival is one algorithm's receiver for the avatar named by Interest.Rivals.
type rival struct {
	display.Rival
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
	rivals     []rival
}

// showRivals lists the rivals, unless they are of an earlier subject or epoch.
func (c *Client) showRivals() {
	set, shown := &c.debug.rivals, &c.Debug
	shown.Rivals, shown.RivalSubject = shown.Rivals[:0], set.subject
	if set.subject != c.Interest.Rivals || set.epoch != c.Setup.Epoch {
		return
	}
	for _, r := range set.rivals {
		r.Pos, r.Elapsed = r.from.Lerp(r.to, c.Fraction), world.Duration(max(c.Tick.Since(set.since), 0))
		shown.Rivals = append(shown.Rivals, r.Rival)
	}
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
	if packet.Epoch != c.Setup.Epoch || set.rivals != nil && newer < 0 {
		return nil
	}
	if set.rivals == nil || newer > 0 {
		set.epoch = packet.Epoch
		set.subject, set.generation, set.since, set.rivals = packet.Subject, packet.Generation, packet.Tick, nil
		for _, algorithm := range protocol.RivalAlgorithms() {
			receiver, _ := reckon.NewReceiver(c.Setup.Reckon.Switch(algorithm)) // as valid as the match's own
			set.rivals = append(set.rivals, rival{Rival: display.Rival{Algorithm: algorithm, Tally: new(measure.Tally)}, receiver: receiver})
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
		if r.from, r.to = r.to, reckoned.Shown; !r.Present || r.from.Dist(r.to) > display.LongestStep {
			r.from = r.to
		}
		if r.Present = present && set.subject == c.Interest.Rivals; r.Present {
			r.history = r.history.note(now, reckoned.Life, reckoned.Shown)
		}
	}
}

func (set *rivalSet) score(sample display.Sample) {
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
