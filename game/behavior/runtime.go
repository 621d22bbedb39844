package behavior

import (
	"cmp"
	"slices"
	"time"
)

// Config sets up a Runtime. The zero Config is LLF at 60 steps a second, with no limit on work.
type Config struct {
	Policy Policy
	Budget Units         // for each step; 0 is no limit
	Step   time.Duration // the length of one; 1/60 s by default

	// Stagger starts each entity's clocks at a different phase, which evens the
	// load. Without it a clock first fires one period after its entity's start.
	Stagger bool

	Limits Limits

	OnFault func(Fault) // may be nil
}

// Runtime holds entities and runs their behaviours.
type Runtime struct {
	config          Config
	starvationSteps step
	now             step
	nextStart       step // the step in which something started now would first run
	serial          uint64

	entities []*Entity
	polled   [causes][]*Entity // those with clocks, conditions and conflicts
	removals bool
	tasks    []*Task // in the order of their starts
	kinds    map[*Kind]*kindState
	probe    Task
	running  *Task // whose body is running, if any

	underWay int // tasks
	ready    int // tasks that were put off in the last step, or have started since

	spareLists []Value // for BorrowList

	breach    error
	uncounted int // bytes allocated since the last census

	unaudited int // bytes allocated that auditInTurn has yet to catch up with
	audited   int // the index of the entity that it looked at last

	queue, spareQueue []turn
	urgent, preempted []*Task
	slack             Units // of the budget, left over after all predictions
	reserved          Units // withheld from the turns that are now being offered; negative to overdraw
	headroom          Units // the most that a turn has lately overrun its share
	progressed        bool  // some task has had a turn in this pass

	report  Report
	stats   Stats
	watched []*Entity
}

// New returns an empty runtime.
func New(config Config) *Runtime {
	config.Step = cmp.Or(max(config.Step, 0), time.Second/60)
	r := &Runtime{config: config, kinds: map[*Kind]*kindState{}}
	r.starvationSteps = max(1, r.nearestStep(starvationLimit))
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
	budget := r.config.Budget
	r.forgetRemoved()
	r.fireTriggers()
	r.nextStart = r.now + 1
	r.queueReady()
	r.openWatches()
	r.runUrgent()
	r.runOrdinary()
	_ = r.Breach() // while this step's work is still known
	report := r.report
	r.stats.add(report, budget)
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

// queueReady recycles the tasks that have ended, counts those that have just become
// late, and queues those that are ready.
func (r *Runtime) queueReady() {
	r.queue, r.urgent = r.queue[:0], r.urgent[:0]
	r.ready = 0
	for _, h := range r.kinds {
		h.ready = 0
	}
	r.charge(underWayCost * Units(len(r.tasks)))
	kept := 0
	for i, t := range r.tasks {
		if t.status == ended {
			t.recycle()
			continue
		}
		if kept != i {
			r.tasks[kept] = t
		}
		kept++
		ready := t.status == scheduled && t.wakes <= r.now
		if ready && t.suspended() {
			ready, t.wakes = false, r.nextStart
			t.renew()
		}
		if !t.late && (r.now > t.limit || ready && r.now > t.due) {
			t.late = true
			r.report.Missed++
		}
		switch {
		case !ready:
		case t.caller == nil && !t.preempted && t.behavior.Trigger.cause.urgent():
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
