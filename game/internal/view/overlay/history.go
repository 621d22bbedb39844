package overlay

import (
	"slices"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

const (
	historyTicks = 15 * world.TickRate
	// mostReplayed bounds the work of replaying everything. Beyond it, the history keeps only the avatars.
	mostReplayed = 24
)

// usualRate returns the most packets a second that a host sends by default. An algorithm that prices its packets has no limit.
func usualRate(config reckon.Config) int {
	if spec, _ := reckon.Lookup(config.Algorithm); spec.Has("price") {
		return world.TickRate
	}
	return host.DefaultSendRate
}

// history is the last true paths of the nearest things, so that they can be reckoned
// again in other ways. Only the host's own player has the truth of every tick.
type history struct {
	ticks []pastTick
	bill  measure.Bill // the client's running total
}

type pastTick struct {
	tick   world.Tick
	eye    world.Vec
	things []reckon.Thing

	crowded bool // there were more than mostReplayed things
	news    int  // bytes received that no algorithm changes: looks, effects, own state and messages
	sent    int  // bytes
}

func (h *history) seconds() float64 { return float64(len(h.ticks)) / world.TickRate }

func (o *Overlays) updateHistory() {
	h, state := &o.history, o.source
	if !state.Setup.Owner {
		return
	}
	if state.Round.Over {
		o.runContest()
		return
	}
	eye := state.Eye
	crowded := o.focus.reckoned > mostReplayed
	for _, sample := range state.Debug.Samples {
		if len(h.ticks) == 0 || sample.Tick.Since(h.ticks[len(h.ticks)-1].tick) > 0 {
			var spare []reckon.Thing
			if len(h.ticks) == historyTicks {
				spare = h.ticks[0].things[:0]
				h.ticks = slices.Delete(h.ticks, 0, 1)
			}
			h.ticks = append(h.ticks, pastTick{tick: sample.Tick, eye: eye, things: spare, crowded: crowded})
		}
		now, kind := &h.ticks[len(h.ticks)-1], world.Avatar
		if shown := state.Thing(sample.ID); shown != nil {
			kind = shown.Kind
		} else if sample.ID >= world.MaxAvatars {
			continue
		}
		if now.tick != sample.Tick || now.crowded && kind != world.Avatar {
			continue
		}
		thing := reckon.Thing{ID: sample.ID, Life: sample.Life, Tag: uint8(kind), Pos: sample.True, Width: kind.Spec().Width}
		if len(h.ticks) > 1 {
			before := &h.ticks[len(h.ticks)-2]
			if i := slices.IndexFunc(before.things, func(t reckon.Thing) bool { return t.ID == thing.ID && t.Life == thing.Life }); i >= 0 {
				thing.Vel = velocity(before.things[i], thing.Pos, now.tick.Since(before.tick))
			}
		}
		now.things = append(now.things, thing)
	}
	bill := state.Stats.Bill
	if grown := bill.Since(h.bill); len(h.ticks) > 1 {
		now, down := &h.ticks[len(h.ticks)-1], grown.Down
		now.news += down.Total() - down.Bytes[measure.Headers] - down.Bytes[measure.Link] - down.Bytes[measure.Positions]
		now.sent += grown.Up.Total()
	}
	h.bill = bill
}

// velocity works a thing's velocity out from its last step. True positions are
// rounded, so a change that rounding could explain is taken as none.
func velocity(before reckon.Thing, at world.Vec, ticks int) world.Vec {
	const rounding = 1.5 // cells a second
	v := at.Sub(before.Pos).Scale(world.TickRate / float64(ticks))
	if v != (world.Vec{}) && v.Dist(before.Vel) < rounding {
		return before.Vel
	}
	return v
}

// replayed is what came of reckoning the history again.
type replayed struct {
	tally     *measure.Tally
	positions int // bytes
	carried   int // packets with positions in them
	wire      int // an estimate of the whole bill, in bytes

	// Where the subject was shown at the end.
	present bool
	last    world.Vec
}

// newsPatience is about how many ticks the host lets other news wait for a packet of positions.
const newsPatience = 6

// replay sends the history through an algorithm and the simulated network, at
// no more than rate packets a second. It covers one subject, or with Nobody all things.
// The whole bill adds what the client really sent and the other news that it
// really got, with a packet of its own for news that finds none to ride in.
func (o *Overlays) replay(config reckon.Config, rate int, subject world.ID) replayed {
	const seed = 1
	run, scene := replayed{tally: new(measure.Tally)}, reckon.NewScene()
	config.Move, config.Regions = o.source.Terrain.SlideOnWalls, o.source.Setup.Reckon.Regions
	pair, err := replicate.NewPair(config, scene, o.Conditions, seed)
	if err != nil {
		return run
	}
	pair.Rate = rate
	waited, packets, packetCost := 0, 0, o.packetCost()
	for _, past := range o.history.ticks {
		things := past.things
		if subject != world.Nobody {
			i := slices.IndexFunc(things, func(t reckon.Thing) bool { return t.ID == subject })
			things = things[max(i, 0) : i+1]
		}
		scene.Step(past.tick, things)
		if pair.Step(past.tick, past.eye, world.Nobody) != nil {
			return replayed{tally: new(measure.Tally)}
		}
		run.wire += past.news + past.sent
		if past.news > 0 || waited > 0 {
			waited++
		}
		if sent := pair.Bill().Down.Packets; sent > packets {
			packets, waited = sent, 0
		} else if waited > newsPatience {
			run.wire, waited = run.wire+packetCost, 0
		}
		run.present = false
		for _, t := range things {
			if shown, ok := pair.Receiver.Copy(t.ID); ok && shown.Life == t.Life {
				run.present, run.last = true, shown.Shown
				run.tally.Add(nil, measure.Sighting{ID: t.ID, Life: t.Life, Tick: past.tick,
					Shown: measure.Flat(shown.Shown), True: measure.Flat(t.Pos), Near: measure.Near(t.Pos.Dist(past.eye), config.Radius)})
			}
		}
	}
	run.positions, run.carried = pair.Bill().Of(measure.Positions), pair.Carried()
	run.wire += run.positions + packets*packetCost
	return run
}
