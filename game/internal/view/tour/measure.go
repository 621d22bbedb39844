package tour

import (
	"fmt"
	"math"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const (
	trialTicks = 4 * world.TickRate // of the player's moving, on each side of the switch
	jumpCells  = 10                 // in a tick; an avatar runs 3
	busyLinger = 6                  // ticks for which an update still belongs to the last movement
)

// tally is what was measured on one side of the switch.
type tally struct {
	movingTicks            int // the player's
	busyTicks              int // on which some puppet moved; standing still flatters every algorithm
	samples, nearSamples   int
	errorSum, nearErrorSum float64
	updates, lost, repairs int
	jumps                  int
	hitsShown, hitsCounted int
	steps, over, deferrals int
	missed                 int
}

// counters are running totals, of which each frame's growth is tallied.
type counters struct {
	tick      world.Tick
	client    client.Stats
	scheduler behavior.Stats
}

func read(stage Stage) counters {
	tick, _ := stage.Client.Tick()
	return counters{tick, stage.Client.Stats(), stage.Scheduler()}
}

func (s *Scene) measure(t *tally, cl *client.Client, now counters) {
	ticks := max(now.tick.Since(s.last.tick), 0)
	if own := cl.Thing(cl.Setup().You); own != nil && own.Vel.Len() > 1 {
		t.movingTicks += ticks
	}
	t.hitsShown += now.client.HitsShown - s.last.client.HitsShown
	t.hitsCounted += now.client.HitsCounted - s.last.client.HitsCounted
	t.steps += now.scheduler.Steps - s.last.scheduler.Steps
	t.over += now.scheduler.OverBudgetSteps - s.last.scheduler.OverBudgetSteps
	t.missed += now.scheduler.MissedDeadlines - s.last.scheduler.MissedDeadlines
	t.deferrals += now.scheduler.Deferred - s.last.scheduler.Deferred

	busyBefore := t.busyTicks
	for _, sample := range cl.Samples() {
		before, known := s.trails[sample.ID]
		s.trails[sample.ID] = sample
		gap := sample.Tick.Since(before.Tick)
		if !known || gap <= 0 || sample.True == before.True && sample.Shown.Dist(before.Shown) < 0.1 {
			continue
		}
		if sample.Tick != s.busyAt {
			t.busyTicks, s.busyAt = t.busyTicks+min(gap, busyLinger), sample.Tick
		}
		t.note(sample, cl.Setup().Reckon.Radius)
		if sample.Shown.Dist(before.Shown) > float64(jumpCells*gap) {
			t.jumps++
		}
	}
	busy := t.busyTicks > busyBefore || now.tick.Since(s.busyAt) <= busyLinger
	for _, mark := range cl.Marks() {
		if busy && !mark.Lost {
			t.updates++
		}
		t.mark(mark)
	}
}

func (t *tally) note(sample client.Sample, radius float64) {
	off := sample.Shown.Dist(sample.True)
	t.samples, t.errorSum = t.samples+1, t.errorSum+off
	if sample.Distance <= radius/2 {
		t.nearSamples, t.nearErrorSum = t.nearSamples+1, t.nearErrorSum+off
	}
}

func (t *tally) mark(update reckon.Update) {
	switch {
	case update.Lost:
		t.lost++
	case update.Cause == reckon.Repair:
		t.repairs++
	}
}

func afterMoving(t *tally, _ bool) float64 { return float64(t.movingTicks) / trialTicks }

// figure is one row of a scene's card.
type figure struct {
	label, format string
	value         func(*tally) float64 // NaN until there is something to go on
}

func (f figure) text(t *tally) string {
	if value := f.value(t); !math.IsNaN(value) && t.steps > 0 {
		return fmt.Sprintf(f.format, value)
	}
	return "–"
}

func ratio[T int | float64](sum T, count int) float64 {
	if count == 0 {
		return math.NaN()
	}
	return float64(sum) / float64(count)
}

var (
	meanError   = figure{"Mean error, cells", "%.1f", func(t *tally) float64 { return ratio(t.errorSum, t.samples) }}
	nearError   = figure{"Error within R/2", "%.1f", func(t *tally) float64 { return ratio(t.nearErrorSum, t.nearSamples) }}
	updateRate  = figure{"Updates a second", "%.1f", func(t *tally) float64 { return ratio(t.updates*world.TickRate, t.busyTicks) }}
	jumpRate    = figure{"Jumps a second", "%.1f", func(t *tally) float64 { return ratio(t.jumps*world.TickRate, t.busyTicks) }}
	lostCount   = figure{"Updates lost", "%.0f", func(t *tally) float64 { return float64(t.lost) }}
	repairCount = figure{"Repairs", "%.0f", func(t *tally) float64 { return float64(t.repairs) }}
	hitsShown   = figure{"Hits on your screen", "%.0f", func(t *tally) float64 { return float64(t.hitsShown) }}
	hitsCounted = figure{"Hits the host counts", "%.0f", func(t *tally) float64 { return float64(t.hitsCounted) }}
	overBudget  = figure{"Steps over budget", "%.0f%%", func(t *tally) float64 { return ratio(100*t.over, t.steps) }}
	lateCount   = figure{"Late in a step", "%.0f", func(t *tally) float64 { return ratio(t.missed, t.steps) }}
	putOff      = figure{"Put off in a step", "%.0f", func(t *tally) float64 { return ratio(t.deferrals, t.steps) }}
)
