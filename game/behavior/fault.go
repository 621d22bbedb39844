package behavior

import (
	"errors"
	"fmt"
)

// The limits on one entity's work.
const (
	maxStretch  Units = 1_000_000 // work between two waits, calls or locks
	maxProbe    Units = 20_000    // work in a condition, or in setting up attributes
	maxConflict Units = 100_000   // work in looking through the lists of one conflict
	maxEvents         = 1024      // copies of one behaviour that events have started
	maxCalls          = 64        // calls under way that its triggers led to
	maxCopies         = 32        // of one behaviour, for an input or a collision to start another
)

// MaxMemory is the bytes that one entity's strings, lists and locals may take.
const MaxMemory = 256 << 10

// The causes of faults that the runtime finds itself. After one of the first
// three, the behaviour never starts again in that entity.
var (
	errRunaway      = fmt.Errorf("runaway: %d units of work with no wait or call between", maxStretch)
	errCalls        = fmt.Errorf("runaway calls: more than %d under way", maxCalls)
	errMemory       = fmt.Errorf("out of memory: an entity's lists and strings may take %d KiB", MaxMemory>>10)
	errDead         = errors.New("call to a dead entity")
	errDeadlock     = errors.New("deadlock")
	errLockHeld     = errors.New("it ended while holding the lock taken here, which is now free")
	errProbe        = fmt.Errorf("runaway: a condition or an initial value may take %d units of work", maxProbe)
	errConflict     = fmt.Errorf("runaway: looking through a conflict's lists may take %d units of work", maxConflict)
	errTooManyTasks = errors.New("runaway: the entities of this kind have too many behaviors under way")
	errEvents       = fmt.Errorf("an event is lost: %d copies of this behavior are under way", maxEvents)
	errEmptied      = fmt.Errorf("%w, whoever made them; this one's have been emptied", errMemory)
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
	if t.status == ended {
		return
	}
	t.entity.reportFault(t.behavior, t.At, err)
	if !t.probing && (errors.Is(err, errRunaway) || errors.Is(err, errMemory)) {
		t.entity.slots[t.behavior.index].disabled = true
	}
	if errors.Is(err, errCalls) {
		// The whole tree is the runaway, and the entity at its root pays for it.
		for t.caller != nil {
			t = t.caller
		}
		t.entity.slots[t.behavior.index].disabled = true
	}
	t.end()
}

// attributesBehavior stands for an entity's initial values and its memory, in faults.
var attributesBehavior = &Behavior{Name: "(attributes)"}

func (e *Entity) reportFault(b *Behavior, at fmt.Stringer, err error) {
	r := e.runtime
	r.stats.Faults++
	r.charge(faultCost)
	if r.config.OnFault == nil {
		return
	}
	fault := Fault{Entity: e, Behavior: b, Err: err}
	if at != nil {
		fault.Place = at.String()
	}
	r.config.OnFault(fault)
}

// disable reports a fault, after which a behaviour never starts again in e.
func (e *Entity) disable(b *Behavior, err error) {
	e.slots[b.index].disabled = true
	e.reportFault(b, nil, err)
}
