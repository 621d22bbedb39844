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

	entities  []*Entity
	polled    [causes][]*Entity // those with clocks, conditions and conflicts
	removals  bool
	tasks     []*Task // in the order of their starts
	histories map[*Kind]*history
	probe     Task
	running   *Task // whose body is running, if any

	underWay int // tasks
	ready    int // tasks that were put off in the last step, or have started since

	unaudited int // bytes allocated that patrol has yet to answer
	audited   int // the index of the entity that it looked at last

	queue, spareQueue []turn
	urgent, stopped   []*Task
	slack             Units // of the budget, left over after all predictions
	held              Units // back from the turns that are now being offered; negative to overdraw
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
	r.report.Budget = r.config.Budget
	r.forgetRemoved()
	r.fireTriggers()
	r.opening = r.now + 1
	r.sweep()
	r.openWatches()
	r.runUrgent()
	r.runOrdinary()
	report := r.report
	r.stats.add(report)
	r.now, r.report = r.now+1, Report{}
	return report
}

func (r *Runtime) forgetRemoved() {
	if !r.removals {
		return
	}
	isRemoved := func(e *Entity) bool { return e.removed }
	r.entities, r.removals = slices.DeleteFunc(r.entities, isRemoved), false
	for cause := range r.polled {
		r.polled[cause] = slices.DeleteFunc(r.polled[cause], isRemoved)
	}
}

// sweep recycles the tasks that have ended, counts those that have just become
// late, and queues those that are ready.
func (r *Runtime) sweep() {
	r.queue, r.urgent = r.queue[:0], r.urgent[:0]
	r.ready = 0
	for _, h := range r.histories {
		h.ready = 0
	}
	r.charge(sweepCost * Units(len(r.tasks)))
	kept := 0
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
		switch {
		case !ready:
		case t.caller == nil && !t.midBody && t.behavior.Trigger.cause.urgent():
			r.urgent = append(r.urgent, t)
		default:
			r.enqueue(t)
		}
	}
	clear(r.tasks[kept:])
	r.tasks = r.tasks[:kept]
}

func (r *Runtime) enqueue(t *Task) {
	laxity := t.laxity(r.now)
	r.report.Laxities[laxityBin(laxity)]++
	if r.report.Spent += queueCost; len(r.queue) >= cachedTasks {
		r.report.Spent += coldCost
	}
	r.queue = append(r.queue, turn{t, t.predict(r.budget()), r.rank(t, laxity)})
}
