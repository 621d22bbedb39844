package tour

import (
	"fmt"
	"math"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	trialTicks = 4 * world.TickRate // of the player's moving, on each side of the switch
	jumpCells  = 10                 // by which a jump differs from the steps on both sides; an avatar runs 3 in a tick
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

// trail is a puppet's latest sample, and how its copy got there.
type trail struct {
	display.Sample
	step   world.Vec // in a tick
	sudden bool      // that step was unlike the one before
}

// extend also reports whether the last step was a jump: one that stands out alone, as no step of a fast glide does.
func (t trail) extend(sample display.Sample) (next trail, jumped bool) {
	step := sample.Shown.Sub(t.Shown).Scale(1 / float64(sample.Tick.Since(t.Tick)))
	sudden := step.Dist(t.step) > jumpCells
	jumped = t.sudden && sudden && t.step.Len() > jumpCells
	return trail{sample, step, sudden}, jumped
}

// drawnTicks are the recent ticks that a frame has shown. A client reckons those between
// two frames afterwards, with news that it did not have at the time, so their errors flatter it.
type drawnTicks [128]world.Tick

func (d *drawnTicks) add(tick world.Tick)      { d[tick%world.Tick(len(d))] = tick }
func (d *drawnTicks) has(tick world.Tick) bool { return d[tick%world.Tick(len(d))] == tick }

func (s *Scene) measure(t *tally, cl *client.Client, now counters) {
	ticks := max(now.tick.Since(s.last.tick), 0)
	if own := cl.Thing(cl.Setup.You); own != nil && own.Vel.Len() > 1 {
		t.movingTicks += ticks
	}
	t.host.grow(now.host, s.last.host)
	for _, sample := range cl.Debug.Samples {
		before, known := s.trails[sample.ID]
		if !known || sample.Tick.Since(before.Tick) <= 0 {
			s.trails[sample.ID] = trail{Sample: sample}
			continue
		}
		after, jumped := before.extend(sample)
		if s.trails[sample.ID] = after; jumped {
			t.jumps++
		}
		if sample.True == before.True && after.step.Len() < 0.1 {
			continue
		}
		if s.busyAt = now.tick; s.drawn.has(sample.Tick) {
			t.errors.Add(sample.Shown.Dist(sample.True), measure.Near(sample.Distance, cl.Setup.Reckon.Radius))
		}
	}
	busy := now.tick.Since(s.busyAt) <= busyTail
	if busy {
		t.busyTicks, t.bill = t.busyTicks+ticks, t.bill.Plus(now.bill.Since(s.last.bill))
	}
	// The host also gives up on a packet whose ack a stalled frame has held back. On a network that drops nothing, that is no loss.
	lossy := s.setting(s.On).network.Loss > 0
	for _, mark := range cl.Debug.Updates {
		switch {
		case lossy && mark.Lost:
			t.lost++
		case lossy && mark.Cause == reckon.Repair:
			t.repairs++
		}
		if busy && !mark.Lost {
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
