package behavior

import (
	"errors"
	"fmt"
)

// The limits on one entity's work.
const (
	maxStretch Units = 1_000_000 // work between two waits, calls or locks
	maxProbe   Units = 20_000    // work in a condition, or in setting up attributes
	maxCalls         = 64        // calls under way that its triggers led to
	maxCopies        = 32        // of one behaviour, for an input or a collision to start another
)

// MaxMemory is the bytes that one entity's strings, lists and locals may take.
const MaxMemory = 256 << 10

// The causes of faults that the runtime finds itself. After one of the first
// three, the behaviour never starts again in that entity.
var (
	ErrRunaway  = fmt.Errorf("runaway: %d units of work with no wait or call between", maxStretch)
	ErrCalls    = fmt.Errorf("runaway calls: more than %d under way", maxCalls)
	ErrMemory   = fmt.Errorf("out of memory: an entity's lists and strings may take %d KiB", MaxMemory>>10)
	ErrDead     = errors.New("call to a dead entity")
	ErrDeadlock = errors.New("deadlock")
	ErrLockHeld = errors.New("it ended while holding the lock taken here, which is now free")

	errProbe = fmt.Errorf("runaway: a condition or an initial value may take %d units of work", maxProbe)
)

// Fault is a behaviour gone wrong.
type Fault struct {
	Entity   *Entity
	Behavior *Behavior
	Place    string // empty unless the body sets Task.At
	Err      error
}

func (f Fault) Error() string {
	message := fmt.Sprintf("%s.%s: %v", f.Entity.kind.name, f.Behavior.Name, f.Err)
	if f.Place == "" {
		return message
	}
	return f.Place + ": " + message
}

func (f Fault) Unwrap() error { return f.Err }

// Fail reports a fault and terminates t with all that it called. The body must return.
func (t *Task) Fail(err error) {
	if t.standing == ended {
		return
	}
	t.reportFault(t.At, err)
	if !t.probing && (errors.Is(err, ErrRunaway) || errors.Is(err, ErrMemory)) {
		t.entity.slots[t.behavior.index].barred = true
	}
	if errors.Is(err, ErrCalls) {
		// The whole tree is the runaway, and the entity at its root pays for it.
		for t.caller != nil {
			t = t.caller
		}
		t.entity.slots[t.behavior.index].barred = true
	}
	t.end()
}

func (t *Task) reportFault(at fmt.Stringer, err error) {
	r := t.entity.runtime
	r.stats.Faults++
	if r.config.OnFault == nil {
		return
	}
	fault := Fault{Entity: t.entity, Behavior: t.behavior, Err: err}
	if at != nil {
		fault.Place = at.String()
	}
	r.config.OnFault(fault)
}

const (
	valueSize  = 24 // as on a 64-bit machine, wherever it runs, so that limits repeat
	objectSize = 64
)

// Allocate charges t's entity for a list or string about to be made or grown. If
// that would pass MaxMemory it is a fault, and Allocate reports false. Garbage
// is free: when the charges reach the limit, what is still in use is counted.
func (t *Task) Allocate(values, bytes int) bool {
	e, size := t.entity, values*valueSize+bytes
	if e.allocated += size; e.allocated <= MaxMemory {
		return true
	}
	audit := e.runtime.nextSerial()
	inUse := measure(e.Values, audit)
	for _, each := range e.tasks {
		inUse += measure(each.Args, audit) + measure(each.Locals, audit)
	}
	if t.probing {
		inUse += measure(t.Locals, audit)
	}
	t.Spend(Units(inUse / valueSize))
	if e.allocated = inUse + size; e.allocated > MaxMemory {
		t.Fail(ErrMemory)
		return false
	}
	return true
}

func measure(values []Value, audit uint64) int {
	size := len(values) * valueSize
	for _, v := range values {
		switch o := v.ref; {
		case o == nil || o.entity != nil:
		case o.items == nil: // never marked: constant strings are shared between runtimes
			size += objectSize + len(o.text)
		case o.audited != audit:
			o.audited = audit
			size += objectSize + measure(o.items, audit)
		}
	}
	return size
}
