package sim

import "deadreckon/game/internal/world"

// gauge compares every client's screen with the host's world, once a tick.
type gauge struct {
	radius float64
	ticks  int
	last   [][]sighting // by player, then by ID

	errors, nearErrors, jumps, stepTimes histogram
	living                               int // (client, thing, tick) triples that could have been shown
	kills, rounds                        int
	wasOver                              bool
}

type sighting struct {
	tick int
	life uint8
	pos  world.Vec
}

func (g *gauge) witness(w *world.World) {
	for _, e := range w.Events() {
		if e.Kind == world.Destroyed && e.Victim.Moves() {
			g.kills++
		}
	}
	if w.Round.Over && !g.wasOver {
		g.rounds++
	}
	g.wasOver = w.Round.Over
}

func (g *gauge) observe(m *Match) {
	g.ticks++
	g.stepTimes.add(m.HostTime.Seconds() * 1000)
	w := m.Host.World()
	if w.Round.Over {
		return // everything stands still, which would flatter any algorithm
	}
	moving := 0
	for _, b := range w.Bodies() {
		if b.Active && b.Kind.Moves() {
			moving++
		}
	}
	for i, p := range m.Players {
		observer := w.Body(p.Setup().You)
		if observer == nil || p.Setup().Round != m.Host.Round() {
			continue
		}
		if g.living += moving; observer.Active {
			g.living--
		}
		if g.last[i] == nil {
			g.last[i] = make([]sighting, world.MaxBodies)
		}
		things := p.Things()
		for j := range things {
			thing := &things[j]
			truth := w.Body(thing.ID)
			if thing.Copy == nil || truth == nil || !truth.Active || truth.Life != thing.Life {
				continue
			}
			off := thing.Pos.Dist(truth.Pos)
			if g.errors.add(off); truth.Pos.Dist(observer.Pos) <= g.radius/2 {
				g.nearErrors.add(off)
			}
			last := &g.last[i][thing.ID]
			if last.tick == g.ticks-1 && last.tick > 0 && last.life == thing.Life {
				g.jumps.add(thing.Pos.Dist(last.pos))
			}
			*last = sighting{g.ticks, thing.Life, thing.Pos}
		}
	}
}

func (g *gauge) result(before, after totals, seconds float64) Result {
	rate := func(count int) float64 { return float64(count) / seconds / float64(len(g.last)) }
	s, from := after.scheduler, before.scheduler
	return Result{Clients: len(g.last), Seconds: seconds,
		MeanError: g.errors.mean(), NearMeanError: g.nearErrors.mean(), P99Error: g.errors.quantile(0.99), MaxError: g.errors.most,
		P99Jump: g.jumps.quantile(0.99), UnseenShare: float64(g.living-g.errors.count) / float64(max(g.living, 1)),
		UpdatesPerS: rate(after.updates - before.updates), PayloadBytesPerS: rate(after.payload - before.payload),
		WireBytesPerS: rate(after.wire - before.wire), PacketsPerS: rate(after.packets - before.packets),
		Kills: g.kills, Rounds: g.rounds, Disconnects: after.disconnects,
		Scheduler: Scheduler{s.Steps - from.Steps, s.OverBudgetSteps - from.OverBudgetSteps, s.Deferred - from.Deferred,
			s.Completed - from.Completed, s.MissedDeadlines - from.MissedDeadlines, s.Faults},
		Timing: Timing{g.stepTimes.quantile(0.5), g.stepTimes.quantile(0.99)}}
}
