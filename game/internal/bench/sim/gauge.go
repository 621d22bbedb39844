package sim

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/transport"
)

// gauge compares every client's screen with the host's world, once a tick.
type gauge struct {
	running bool
	radius  float64
	ticks   world.Tick
	screens []measure.Screen // by player

	tally              measure.Tally
	within             [len(nearDistances)]measure.Mean
	delays             delays
	dodges             dodges
	hits               hitLedger
	stepTimes          measure.Histogram
	downQueue, upQueue measure.Histogram
	scores             scores
	living             int // (client, thing, tick) triples that could have been shown
	kills, rounds      int
	wasOver            bool
}

func newGauge(radius float64, clients int) *gauge {
	return &gauge{radius: radius, screens: make([]measure.Screen, clients),
		dodges: dodges{passes: map[encounter]pass{}}, hits: hitLedger{unpaired: map[hitName]unpaired{}}}
}

func (g *gauge) recordTruth(w *world.World) {
	g.hits.noteWounds(w)
	if g.scores.note(w, g.running); !g.running {
		return
	}
	g.dodges.noteHits(w)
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

func (g *gauge) queued(wait transport.Wait) {
	switch {
	case g.running && wait.Down:
		g.downQueue.Add(milliseconds(wait.Time))
	case g.running:
		g.upQueue.Add(milliseconds(wait.Time))
	}
}

func (g *gauge) observe(m *Match) {
	g.ticks++
	g.stepTimes.Add(milliseconds(m.HostTime))
	g.delays.observe(m)
	g.dodges.observe(m)
	g.hits.observe(m)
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
		observer := w.Body(p.Setup.You)
		if observer == nil || p.Setup.Round != m.Host.Round() {
			continue
		}
		if g.living += moving; observer.Active {
			g.living--
		}
		things := p.Things()
		for j := range things {
			thing := &things[j]
			truth := w.Body(thing.ID)
			if thing.Copy == nil || truth == nil || !truth.Active || truth.Life != thing.Life {
				continue
			}
			distance := truth.Pos.Dist(observer.Pos)
			off := g.tally.Add(&g.screens[i], measure.Sighting{ID: thing.ID, Life: thing.Life, Tick: g.ticks,
				Shown: measure.Flat(thing.Pos), True: measure.Flat(truth.Pos), Near: measure.Near(distance, g.radius)})
			for k := len(nearDistances) - 1; k >= 0 && distance <= nearDistances[k]; k-- {
				g.within[k].Add(off)
			}
		}
	}
}

func (g *gauge) errorWithin() (all [len(nearDistances)]Within) {
	for i, errors := range g.within {
		all[i] = Within{nearDistances[i], errors.Value(), errors.Count()}
	}
	return all
}

func (g *gauge) result(before, after totals) Result {
	seconds := float64(g.ticks) / world.TickRate
	clientSeconds := seconds * float64(max(len(g.screens), 1))
	s, from := after.scheduler, before.scheduler
	return Result{Clients: len(g.screens), Seconds: seconds,
		Summary: g.tally.Summary(world.TickRate), UnseenShare: float64(g.living-g.tally.Errors.Count()) / float64(max(g.living, 1)),
		ErrorWithin:    g.errorWithin(),
		Traffic:        CountTraffic(after.bill.Since(before.bill), after.updates-before.updates, clientSeconds),
		Responsiveness: Responsiveness{g.delays.nearEffect.Value(), g.delays.input.Value(), (after.corrected - before.corrected) / clientSeconds},
		QueueP95MS:     max(g.downQueue.Quantile(0.95), g.upQueue.Quantile(0.95)),
		Fairness:       g.dodges.result(),
		Kills:          g.kills, Rounds: g.rounds, Disconnects: after.disconnects, Players: g.scores.ranked(),
		Scheduler: Scheduler{s.Steps - from.Steps, s.OverBudgetSteps - from.OverBudgetSteps, s.Deferred - from.Deferred,
			s.Completed - from.Completed, s.MissedDeadlines - from.MissedDeadlines, s.Faults},
		Timing: Timing{g.stepTimes.Quantile(0.5), g.stepTimes.Quantile(0.99)}}
}
