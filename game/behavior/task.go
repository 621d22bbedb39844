package behavior

import (
	"fmt"
	"slices"
	"time"
)

// status says what a task is waiting for.
type status uint8

const (
	scheduled status = iota // its step, which is Task.wakes
	calling                 // its calls
	locking                 // a lock
	ended
)

// Task is one start of a behaviour. It is valid only while its body runs.
type Task struct {
	// What a step reads of every task comes first, in two cache lines: ten
	// thousand tasks do not fit in the cache.
	status    status
	frozen    bool // its behaviour is suspended in its entity
	preempted bool // the stretch has begun and not ended
	late      bool
	stretch   int32 // the stage at which this stretch began
	caller    *Task
	after     *Task
	visited   step // the last step in which the scheduler dealt with it
	skipped   step // the last step in which it was put off
	behavior  *Behavior
	timing

	entity       *Entity
	spent, share Units // in this turn
	used         Units // by this stretch, in earlier turns
	wanted       Units // what Afford refused

	// Stage is the body's program counter: 0 at the start, and then whatever the
	// body left in it. Costs are learned for each stage, so keep it small.
	Stage  int
	Args   []Value      // from the caller or the event
	Locals []Value      // the body's own; empty at the start
	At     fmt.Stringer // where in its source the body is, for faults; may be nil

	yielded, slept bool // what the body asked for in this turn
	conflicted     bool // a conflict started it, and it has not run yet
	probing        bool // it runs a condition or an initialiser: see runProbe

	serial      uint64
	origin      *Entity // whose trigger led to it
	callees     []*Task
	awaited     *Lock
	locks       []*Lock
	afterSerial uint64
	searched    uint64 // the last search for a deadlock that reached it
}

// Entity returns the entity whose behaviour this is.
func (t *Task) Entity() *Entity { return t.entity }

// Behavior returns what t is a start of.
func (t *Task) Behavior() *Behavior { return t.behavior }

// Now returns the time of the present step.
func (t *Task) Now() time.Duration { return t.entity.runtime.Now() }

// Find returns the oldest entity with a name, or nil. It spends a unit on each that it looks at.
func (t *Task) Find(name string) *Entity {
	for _, e := range t.entity.runtime.entities {
		if t.Spend(1); e.name == name && !e.removed {
			return e
		}
	}
	return nil
}

// Running reports whether the body should go on: it has not been terminated or suspended.
func (t *Task) Running() bool { return t.status != ended && !t.suspended() }

// Spend counts work done.
func (t *Task) Spend(n Units) { t.spent += n }

// SpendOnce counts work that later runs will not repeat, such as filling a cache.
// The step pays for it, but it is not learned, and makes no task a runaway.
func (t *Task) SpendOnce(n Units) {
	if t.entity.runtime.report.Spent += n; !t.probing {
		t.share -= n
	}
}

// Left returns what remains of the task's share of this step.
func (t *Task) Left() Units { return t.share - t.spent }

// Afford spends n units if the task's share allows. It is where a body can be preempted.
// If the share does not, it yields, and the body must return.
func (t *Task) Afford(n Units) bool {
	if n > t.Left() {
		t.wanted = n
		t.Yield()
		return false
	}
	t.spent += n
	return true
}

// Yield asks for the body to be entered again, to go on with the same stretch.
func (t *Task) Yield() { t.yielded = true }

// Wait asks to sleep for d, rounded to whole steps, and at least until the next.
func (t *Task) Wait(d time.Duration) {
	r := t.entity.runtime
	t.slept, t.wakes = true, r.now+max(1, r.nearestStep(d))
}

// Call starts a behaviour of e in the next step. All the calls of one stretch
// run in parallel, as in the paper's PBehCall: the body is entered again in the
// step after the last has ended. It reports false after a fault.
func (t *Task) Call(e *Entity, b *Behavior, args ...Value) bool {
	switch {
	case t.status == ended || t.probing:
	case e == nil:
		t.Fail(fmt.Errorf("%w: %s of none", errDead, b.Name))
	case e.removed:
		t.Fail(fmt.Errorf("%w: %s of %s", errDead, b.Name, e))
	case b.kind != e.kind || e != t.entity && !b.External:
		t.Fail(fmt.Errorf("%s has no external behaviour %s", e, b.Name))
	case len(args) < b.Params:
		t.Fail(fmt.Errorf("%s needs %d arguments, not %d", b.Name, b.Params, len(args)))
	case t.origin.calls >= maxCalls:
		t.Fail(errCalls)
	case e.slots[b.index].disabled:
		t.Wait(0) // its fault has been reported; the call ends at once
		return true
	case e.overloaded():
		t.Fail(errTooManyTasks)
	default:
		callee := e.runtime.activate(e, b, t)
		callee.Args = append(callee.Args, args...)
		t.callees = append(t.callees, callee)
		return true
	}
	return false
}

func (r *Runtime) activate(e *Entity, b *Behavior, caller *Task) *Task {
	profile := &e.kindState.profiles[b.index]
	var t *Task
	if last := len(profile.idle) - 1; last >= 0 {
		t, profile.idle = profile.idle[last], profile.idle[:last]
	} else {
		t = new(Task)
		r.noteMemory(taskSize + b.Params*valueSize)
	}
	t.entity, t.behavior, t.caller, t.origin = e, b, caller, e
	t.status, t.serial, t.visited, t.skipped = scheduled, r.nextSerial(), -1, -1
	t.Stage, t.stretch, t.used, t.wanted, t.preempted, t.conflicted = 0, 0, 0, 0, false, false
	t.frozen, t.late = e.slots[b.index].suspended, false
	if caller != nil {
		t.origin = caller.origin
		t.origin.calls++
	}
	t.begin(r.nextStart, profile)
	r.charge(startCost)
	r.underWay, e.kindState.underWay = r.underWay+1, e.kindState.underWay+1
	r.ready, e.kindState.ready = r.ready+1, e.kindState.ready+1
	e.slots[b.index].underWay++
	e.slots[b.index].serial = t.serial
	e.tasks = append(e.tasks, t)
	r.tasks = append(r.tasks, t)
	return t
}

// end takes a task and all that it called out of play. The next step recycles them.
func (t *Task) end() {
	if t.status == ended {
		return
	}
	t.status = ended
	if t.probing {
		return
	}
	if t.awaited != nil { // first, or a callee's lock could be handed to it
		t.awaited.waiters, t.awaited = without(t.awaited.waiters, t), nil
	}
	for len(t.callees) > 0 {
		t.callees[0].end()
	}
	t.dropLocks()
	t.entity.runtime.charge(Units(len(t.entity.tasks) / 8))
	t.entity.runtime.underWay--
	t.entity.kindState.underWay--
	t.entity.slots[t.behavior.index].underWay--
	t.entity.tasks = without(t.entity.tasks, t)
	if caller := t.caller; caller != nil {
		t.origin.calls--
		caller.callees = without(caller.callees, t)
		caller.calleeDelay = max(caller.calleeDelay, t.delay)
		if len(caller.callees) == 0 && caller.status == calling {
			caller.wake()
		}
	}
}

// wake ends a wait for calls or for a lock.
func (t *Task) wake() {
	if len(t.callees) > 0 {
		t.status = calling
		return
	}
	t.status, t.wakes = scheduled, t.entity.runtime.nextStart
	t.delay, t.calleeDelay = t.delay+t.calleeDelay, 0
	t.renew()
}

// recycle keeps an ended task's buffers for the next start of its behaviour.
func (t *Task) recycle() {
	if t.entity.kindState.population == 0 {
		t.discard()
		return
	}
	clear(t.Args)
	clear(t.Locals)
	t.Args, t.Locals = t.Args[:0], t.Locals[:0]
	t.entity, t.origin, t.caller, t.after, t.At = nil, nil, nil, nil, nil
	t.profile.idle = append(t.profile.idle, t)
}

// discard frees an ended task's buffers, since a queue or another task may point to it for long.
func (t *Task) discard() { *t = Task{status: ended} }

func (t *Task) suspended() bool {
	for ; t != nil; t = t.caller {
		if t.frozen {
			return true
		}
	}
	return false
}

// runProbe runs code that must finish at once, a condition or an initialiser, on a
// spare Task. It reports whether the code finished without a fault.
func (t *Task) runProbe(e *Entity, b *Behavior, code Body) bool {
	r := e.runtime
	if r.Breach() != nil {
		return false
	}
	t.entity, t.behavior, t.probing, t.status = e, b, true, scheduled
	t.Stage, t.Locals, t.spent, t.share, t.yielded = 0, t.Locals[:0], 0, maxProbe, false
	outer := r.running
	r.running = t
	if code(t); t.yielded {
		t.Fail(errProbe)
	}
	r.running = outer
	r.charge(probeCost + t.spent)
	return t.status != ended
}

func without[T comparable](items []T, item T) []T {
	i := slices.Index(items, item)
	return slices.Delete(items, i, i+1)
}
