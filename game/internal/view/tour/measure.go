package tour

import (
	"fmt"
	"math"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	trialTicks = 4 * world.TickRate // of the player's moving, on each side of the switch
	jumpCells  = 10                 // in a tick; an avatar runs 3
	busyTail   = 6                  // ticks for which traffic still belongs to the last movement
)

// tally is what was measured on one side of the switch. Errors and rates count only
// while some puppet moves, since standing still flatters every algorithm.
type tally struct {
	movingTicks            int // the player's
	busyTicks              int // in which some puppet moved
	errors                 measure.Errors
	bill                   measure.Bill
	updates, lost, repairs int
	jumps                  int
	host                   hostCounts
}

// hostCounts are running totals that only the host has.
type hostCounts struct {
	hitsShown, hitsCounted        int
	steps, over, deferred, missed int
}

// counters are running totals, of which each frame's growth is tallied.
type counters struct {
	tick world.Tick
	bill measure.Bill
	host hostCounts
}

func read(stage Stage) counters {
	tick := stage.Client.Tick
	return counters{tick, stage.Client.Stats.Bill, countOnHost(stage.HostTotals())}
}

// countOnHost takes both figures of hits from the same shots: those that hit on the shooter's screen.
func countOnHost(verdicts [world.VerdictCount]int, stats behavior.Stats) hostCounts {
	counts := hostCounts{0, verdicts[world.Counted], stats.Steps, stats.OverBudgetSteps, stats.Deferred, stats.MissedDeadlines}
	for verdict, count := range verdicts {
		if v := world.Verdict(verdict); v != world.Unclaimed && v != world.TooSoon {
			counts.hitsShown += count
		}
	}
	return counts
}

func (c *hostCounts) grow(now, before hostCounts) {
	c.hitsShown += now.hitsShown - before.hitsShown
	c.hitsCounted += now.hitsCounted - before.hitsCounted
	c.steps += now.steps - before.steps
	c.over += now.over - before.over
	c.deferred += now.deferred - before.deferred
	c.missed += now.missed - before.missed
}

func (s *Scene) measure(t *tally, cl *client.Client, now counters) {
	ticks := max(now.tick.Since(s.last.tick), 0)
	if own := cl.Thing(cl.Setup.You); own != nil && own.Vel.Len() > 1 {
		t.movingTicks += ticks
	}
	t.host.grow(now.host, s.last.host)
	for _, sample := range cl.Debug.Samples {
		before, known := s.lastSamples[sample.ID]
		s.lastSamples[sample.ID] = sample
		gap := sample.Tick.Since(before.Tick)
		if !known || gap <= 0 || sample.True == before.True && sample.Shown.Dist(before.Shown) < 0.1 {
			continue
		}
		s.busyAt = now.tick
		t.errors.Add(sample.Shown.Dist(sample.True), measure.Near(sample.Distance, cl.Setup.Reckon.Radius))
		if sample.Shown.Dist(before.Shown) > float64(jumpCells*gap) {
			t.jumps++
		}
	}
	busy := now.tick.Since(s.busyAt) <= busyTail
	if busy {
		t.busyTicks, t.bill = t.busyTicks+ticks, t.bill.Plus(now.bill.Since(s.last.bill))
	}
	for _, mark := range cl.Debug.Updates {
		switch {
		case mark.Lost:
			t.lost++
			continue
		case mark.Cause == reckon.Repair:
			t.repairs++
		}
		if busy {
			t.updates++
		}
	}
}

// timeMoved is the progress of a lesson that asks only that the player move about.
func timeMoved(t *tally, _ bool) float64 { return float64(t.movingTicks) / trialTicks }

// figure is one row of a scene's card.
type figure struct {
	label, format string
	value         func(*tally) float64 // NaN until there is something to go on
}

func (f figure) text(t *tally) string {
	if value := f.value(t); !math.IsNaN(value) && t.host.steps > 0 {
		return fmt.Sprintf(f.format, value)
	}
	return "–"
}

func ratio(sum, count int) float64 {
	if count == 0 {
		return math.NaN()
	}
	return float64(sum) / float64(count)
}

func mean(m measure.Mean) float64 { return m.Value() * ratio(m.Count(), m.Count()) } // NaN if it is empty

func (t *tally) perSecond(count int) float64 { return ratio(count*world.TickRate, t.busyTicks) }

var (
	meanError     = figure{"Mean error, cells", "%.1f", func(t *tally) float64 { return mean(t.errors.All) }}
	nearError     = figure{"Near error, cells", "%.1f", func(t *tally) float64 { return mean(t.errors.Near) }}
	updateRate    = figure{"Updates a second", "%.1f", func(t *tally) float64 { return t.perSecond(t.updates) }}
	packetRate    = figure{"Packets a second", "%.1f", func(t *tally) float64 { return t.perSecond(t.bill.Down.Packets) }}
	wireRate      = figure{"Total wire, bytes/s", "%.0f", func(t *tally) float64 { return t.perSecond(t.bill.Total()) }}
	jumpRate      = figure{"Jumps a second", "%.1f", func(t *tally) float64 { return t.perSecond(t.jumps) }}
	lostCount     = figure{"Updates lost", "%.0f", func(t *tally) float64 { return float64(t.lost) }}
	repairCount   = figure{"Repairs", "%.0f", func(t *tally) float64 { return float64(t.repairs) }}
	hitsShown     = figure{"Hits you saw", "%.0f", func(t *tally) float64 { return float64(t.host.hitsShown) }}
	hitsCounted   = figure{"Of those, confirmed", "%.0f", func(t *tally) float64 { return float64(t.host.hitsCounted) }}
	hitShare      = figure{"Share confirmed", "%.0f%%", func(t *tally) float64 { return ratio(100*t.host.hitsCounted, t.host.hitsShown) }}
	overBudget    = figure{"Steps over budget", "%.0f%%", func(t *tally) float64 { return ratio(100*t.host.over, t.host.steps) }}
	missedCount   = figure{"Missed in a step", "%.0f", func(t *tally) float64 { return ratio(t.host.missed, t.host.steps) }}
	deferredCount = figure{"Put off in a step", "%.0f", func(t *tally) float64 { return ratio(t.host.deferred, t.host.steps) }}
)
