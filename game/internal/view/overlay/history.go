package overlay

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

const (
	historyTicks = 15 * world.TickRate
	// longestGap is the most ticks of a path, lost on their way, that are filled in along a straight line.
	longestGap = world.TickRate / 2
)

// history is the last true paths that the source has been told, so that they can be reckoned again in other ways.
type history struct {
	ticks []pastTick   // with no gaps
	bill  measure.Bill // the client's running total
}

type pastTick struct {
	tick   world.Tick
	eye    world.Vec
	things []reckon.Thing

	crowded bool // it lacks some of the things
	news    int  // bytes received that no algorithm changes: looks, effects, own state and messages
	sent    int  // bytes
}

func (h *history) seconds() float64 { return float64(len(h.ticks)) / world.TickRate }

func (o *Overlays) updateHistory() {
	h, state := &o.history, o.source
	if state.Round.Over {
		o.runContest()
		return
	}
	crowded := !state.Setup.Local || o.focus.reckoned >= protocol.MostMoving
	for _, motion := range state.Debug.Motions {
		h.add(motion, state.Eye, crowded)
	}
	bill := state.Stats.Bill
	if grown := bill.Since(h.bill); len(h.ticks) > 1 {
		now, down := &h.ticks[len(h.ticks)-1], grown.Down
		now.news += down.Total() - down.Bytes[measure.Headers] - down.Bytes[measure.Link] - down.Bytes[measure.Positions] - down.Bytes[measure.Debug]
		now.sent += grown.Up.Total()
	}
	h.bill = bill
}

// add takes a motion of the newest tick, or of a later one.
func (h *history) add(motion protocol.Motion, eye world.Vec, crowded bool) {
	gap := 1
	if len(h.ticks) > 0 {
		gap = motion.Tick.Since(h.ticks[len(h.ticks)-1].tick)
	}
	if gap >= historyTicks {
		h.ticks, gap = h.ticks[:0], 1
	}
	for back := gap - 1; back >= 0; back-- {
		var spare []reckon.Thing
		if len(h.ticks) == historyTicks {
			spare, h.ticks = h.ticks[0].things[:0], slices.Delete(h.ticks, 0, 1)
		}
		h.ticks = append(h.ticks, pastTick{tick: motion.Tick.Add(-back), eye: eye, things: spare, crowded: crowded})
	}
	same := func(t reckon.Thing) bool { return t.ID == motion.ID && t.Life == motion.Life }
	newest := len(h.ticks) - 1
	if gap < 0 || slices.ContainsFunc(h.ticks[newest].things, same) {
		return
	}
	h.ticks[newest].things = append(h.ticks[newest].things, motion.Thing)
	for back := 1; back <= min(longestGap, newest); back++ {
		if i := slices.IndexFunc(h.ticks[newest-back].things, same); i >= 0 {
			fillGap(h.ticks[newest-back+1:newest], h.ticks[newest-back].things[i].Pos, motion.Thing)
			return
		}
	}
}

// fillGap adds a thing to the ticks that lack it, on a straight line from where it was before them to how it is after them.
func fillGap(ticks []pastTick, from world.Vec, to reckon.Thing) {
	steps := float64(len(ticks) + 1)
	for i := range ticks {
		between := to
		between.Pos, between.Vel = from.Lerp(to.Pos, float64(i+1)/steps), to.Pos.Sub(from).Scale(world.TickRate/steps)
		between.Intent, between.NextIn = between.Vel, 0
		ticks[i].things = append(ticks[i].things, between)
	}
}

// newRerun returns one on this level, over a network like the player's.
func (o *Overlays) newRerun(config reckon.Config, rate int, scene *reckon.Scene) (*lab.Rerun, error) {
	const seed = 1
	config.Move, config.Regions = o.source.Terrain.SlideOnWalls, o.source.Setup.Reckon.Regions
	return lab.NewRerun(config, scene, rate, o.rerunNetwork(), seed)
}

// rerunNetwork returns the owner's simulated network, or else one like the measured path.
func (o *Overlays) rerunNetwork() transport.Conditions {
	network := lab.NetworkLike(o.source.Stats.Path)
	if o.Recorded {
		return network
	}
	if o.source.Setup.Local {
		network = o.Conditions
	}
	network.RTT += 2 * world.Duration(1) // a live screen reckons each tick during the one before
	return network
}
