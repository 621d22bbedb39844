package behavior

import (
	"cmp"
	"slices"
	"time"
)

// Config sets up a Runtime. The zero Config is LLF at 60 steps a second, with no limit on work.
type Config struct {
	Policy Policy
	Budget Units // for each step; 0 is no limit

	Step          time.Duration // γ; 1/60 s by default
	Render        time.Duration // T, the bound on a step's third phase; γ/2 by default
	Interactivity time.Duration // W, within which an input must show; 100 ms by default

	// Stagger starts each entity's clocks at a different phase, which evens the
	// load. Without it a clock first fires one period after its entity's start.
	Stagger bool

	OnFault func(Fault) // may be nil
}

// Runtime holds entities and runs their behaviours.
type Runtime struct {
	config   Config
	patience step
	now      step
	opening  step // the step in which something started now would first run
	serial   uint64

	entities                 []*Entity
	conditional, conflicting []*Entity // those with triggers of these sorts
	unasked                  int       // the first of conditional that the last step did not get to
	removals                 bool
	tasks                    []*Task // in the order of their starts
	histories                map[*Kind]*history
	probe                    Task

	queue, spareQueue []turn
	urgent, stopped   []*Task
	slack             Units // of the budget, that no prediction has claimed
	headroom          Units // the most that a turn has lately overrun its share
	progressed        bool

	report  Report
	stats   Stats
	watched []*Entity
}

// New returns an empty runtime.
func New(config Config) *Runtime {
	config.Step = cmp.Or(max(config.Step, 0), time.Second/60)
	config.Render = cmp.Or(config.Render, config.Step/2)
	config.Interactivity = cmp.Or(config.Interactivity, 100*time.Millisecond)
	r := &Runtime{config: config, histories: map[*Kind]*history{}}
	r.patience = max(1, r.nearestStep(patience))
	return r
}

// SetPolicy changes the policy from the next step on.
func (r *Runtime) SetPolicy(p Policy) { r.config.Policy = p }

// SetBudget changes the budget from the next step on; 0 is no limit.
func (r *Runtime) SetBudget(budget Units) { r.config.Budget = budget }

// Now returns the time of the step under way, or else of the next.
func (r *Runtime) Now() time.Duration { return time.Duration(r.now) * r.config.Step }

func (r *Runtime) nextSerial() uint64 {
	r.serial++
	return r.serial
}

// Step runs one step's behaviours: the second of the paper's three phases.
func (r *Runtime) Step() Report {
	r.report = Report{Budget: r.config.Budget}
	r.fireTriggers()
	r.opening = r.now + 1
	r.sweep()
	r.openWatches()
	r.runUrgent()
	r.runOrdinary()
	r.stats.add(r.report)
	r.now++
	return r.report
}

func (r *Runtime) fireTriggers() {
	if r.removals {
		isRemoved := func(e *Entity) bool { return e.removed }
		r.entities, r.removals = slices.DeleteFunc(r.entities, isRemoved), false
		r.conditional, r.conflicting = slices.DeleteFunc(r.conditional, isRemoved), slices.DeleteFunc(r.conflicting, isRemoved)
	}
	for _, e := range r.entities {
		if e.nextClock <= r.now {
			r.fireClocks(e)
		}
	}
	r.askConditions()
	for _, e := range r.conflicting {
		r.fireConflicts(e)
	}
}

// askConditions asks every entity's, unless they take half of the budget. Then
// the rest are asked first in the next step, so that they cannot starve the behaviours.
func (r *Runtime) askConditions() {
	count, first := len(r.conditional), r.unasked
	r.unasked = 0
	for i := range count {
		at := (first + i) % count
		if r.report.Spent > r.budget()/2 {
			r.unasked = at
			r.report.PutOff += count - i
			return
		}
		r.fireConditions(r.conditional[at])
	}
}

// sweep recycles the tasks that have ended, counts those that have just become
// late, and queues those that are ready.
func (r *Runtime) sweep() {
	r.queue, r.urgent = r.queue[:0], r.urgent[:0]
	kept, budget := 0, r.budget()
	for i, t := range r.tasks {
		if t.standing == ended {
			t.recycle()
			continue
		}
		if kept != i {
			r.tasks[kept] = t
		}
		kept++
		ready := t.standing == scheduled && t.wakes <= r.now
		if ready && t.suspended() {
			ready, t.wakes = false, r.opening
			t.renew()
		}
		if !t.late && (r.now > t.limit || ready && r.now > t.due) {
			t.late = true
			r.report.Missed++
		}
		if ready {
			r.enqueue(t, budget)
		}
	}
	clear(r.tasks[kept:])
	r.tasks = r.tasks[:kept]
}

func (r *Runtime) enqueue(t *Task, budget Units) {
	if cause := t.behavior.Trigger.cause; t.caller == nil && (cause == byConflict || cause == byInput) {
		r.urgent = append(r.urgent, t)
		return
	}
	laxity := t.laxity(r.now)
	r.report.Laxities[laxityBin(laxity)]++
	r.queue = append(r.queue, turn{t, t.predict(budget), r.rank(t, laxity)})
}
