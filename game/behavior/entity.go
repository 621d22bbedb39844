package behavior

import (
	"math/bits"
	"time"
)

// State is what a behaviour of an entity is doing.
type State uint8

// The states. A behaviour that sleeps, or waits for its calls or a lock, is active.
const (
	Terminated State = iota // not under way; its trigger may start it
	Active
	Suspended // frozen with all that it called; its trigger starts nothing
)

func (s State) String() string {
	switch s {
	case Active:
		return "active"
	case Suspended:
		return "suspended"
	}
	return "terminated"
}

// Entity is one thing with attributes and behaviours.
type Entity struct {
	// What a step reads of every entity comes first, in one cache line.
	nextClock step
	kind      *Kind
	slots     []slot
	tasks     []*Task // its table of behaviours under way

	removed   bool
	calls     int32 // called tasks under way, here or elsewhere, that its triggers led to
	kindState *kindState
	runtime   *Runtime

	Values []Value // the attributes, in the kind's order
	Data   any     // the game's own; the runtime never reads it

	born      uint64 // orders entities by age
	allocated int    // bytes found by the last audit, and charged since
	watch     *watch
	name      string
	self      object
}

// slot is what an entity knows about one of its behaviours.
type slot struct {
	underWay   int32
	suspended  bool
	disabled   bool          // it broke a limit, and never starts again
	serial     uint64        // of its latest start or resumption
	latch      uint64        // the condition or conflict that has been answered
	nextFiring time.Duration // when its clock next fires
}

// Spawn adds an entity. Its start behaviours run in the coming step.
func (r *Runtime) Spawn(k *Kind, name string, data any) *Entity {
	e := &Entity{
		Values: make([]Value, len(k.attributes)), Data: data,
		kind: k, slots: make([]slot, len(k.behaviors)), runtime: r, kindState: r.stateOf(k), name: name,
	}
	e.self.entity, e.born = e, r.nextSerial()
	if r.running != nil {
		r.charge(spawnCost + Units(len(e.Values)+len(e.slots)))
	}
	e.kindState.population++
	for i, a := range k.attributes {
		if a.Type == LockType {
			e.Values[i].ref = &object{lock: new(Lock)}
		}
	}
	for _, b := range k.byCause[byClock] {
		e.slots[b.index].nextFiring = time.Duration(r.nextStart)*r.config.Step + r.firstFiring(b, e.kindState.spawned)
	}
	e.kindState.spawned++
	r.entities = append(r.entities, e)
	for _, cause := range [...]cause{byClock, byCondition, byConflict} {
		if len(k.byCause[cause]) > 0 {
			r.polled[cause] = append(r.polled[cause], e)
		}
	}
	r.noteMemory(e.size() + len(e.Values)*(valueSize+2*objectSize)) // each may be a lock
	if k.init != nil {
		new(Task).runProbe(e, attributesBehavior, k.init)
	}
	for _, b := range k.byCause[byStart] {
		if e.mayStart(b) {
			r.activate(e, b, nil)
		}
	}
	return e
}

// firstFiring spreads the phases of one clock evenly over however many entities
// there turn out to be, by reversing the bits of each one's number.
func (r *Runtime) firstFiring(b *Behavior, nth uint32) time.Duration {
	if !r.config.Stagger {
		return b.Trigger.period
	}
	const goldenRatio = 0x9E3779B9
	phase := bits.Reverse32(nth) + uint32(b.index)*goldenRatio
	return time.Duration(float64(b.Trigger.period) * float64(phase) / (1 << 32))
}

// Remove terminates e's behaviours and frees their locks. Its numbers stay
// readable; its strings, lists and entities are dropped.
func (e *Entity) Remove() {
	if e.removed {
		return
	}
	e.removed, e.runtime.removals = true, true
	for len(e.tasks) > 0 {
		e.tasks[0].end()
	}
	for i, v := range e.Values {
		if v.Lock() == nil {
			e.Values[i].ref = nil
		}
	}
	if e.kindState.population--; e.kindState.population == 0 {
		delete(e.runtime.kinds, e.kind)
		e.kindState.dropIdle()
	}
}

// Exists reports whether e is an entity that has not been removed.
func (e *Entity) Exists() bool { return e != nil && !e.removed }

// Kind returns e's kind.
func (e *Entity) Kind() *Kind { return e.kind }

// String returns e's name, or "none" for nil.
func (e *Entity) String() string {
	if e == nil {
		return "none"
	}
	return e.name
}

// Value returns e, which may be nil, as a Value.
func (e *Entity) Value() Value {
	if e == nil {
		return Value{}
	}
	return Value{ref: &e.self}
}

// Attr returns an attribute for reading and writing. It panics if e's kind has no such attribute.
func (e *Entity) Attr(a *Attribute) *Value {
	if a.kind != e.kind {
		panic("behavior: " + e.kind.name + " has no attribute " + a.Name)
	}
	return &e.Values[a.index]
}

// State returns the state of one of e's behaviours.
func (e *Entity) State(b *Behavior) State {
	if e.runtime.running != nil {
		e.runtime.charge(Units(len(e.tasks) / 4))
	}
	if b.kind != e.kind || e.removed {
		return Terminated
	}
	s := &e.slots[b.index]
	switch {
	case s.suspended:
		return Suspended
	case s.underWay == 0:
		return Terminated
	}
	for _, t := range e.tasks {
		if t.behavior == b && !t.suspended() {
			return Active
		}
	}
	return Suspended
}

// SetState is the paper's SetBehState. It acts on every copy of b that is under
// way in e, and on all that they called. Active resumes a suspended behaviour,
// and starts a terminated one in the coming step.
func (e *Entity) SetState(b *Behavior, state State) {
	if b.kind != e.kind || e.removed {
		return
	}
	s := &e.slots[b.index]
	e.runtime.charge(Units(len(e.tasks) / 2))
	wasSuspended := s.suspended
	s.suspended = state == Suspended
	for _, t := range e.tasks {
		if t.behavior == b {
			t.frozen = s.suspended
		}
	}
	switch {
	case state == Terminated:
		for t := e.taskOf(b); t != nil; t = e.taskOf(b) {
			t.end()
		}
	case state == Active && wasSuspended:
		s.serial = e.runtime.nextSerial()
	case state == Active && s.underWay == 0 && b.Params == 0 && e.mayStart(b):
		e.runtime.activate(e, b, nil)
	}
}

// RunAfter orders two behaviours that are under way: until either ends, e's b
// runs after other's first in any step in which both are ready.
func (e *Entity) RunAfter(b *Behavior, other *Entity, first *Behavior) {
	e.runtime.charge(Units((len(e.tasks) + len(other.tasks)) / 2))
	leader := other.taskOf(first)
	if leader == nil {
		return
	}
	for _, t := range e.tasks {
		if t.behavior == b && t != leader {
			t.after, t.afterSerial = leader, leader.serial
			if leader.after == t {
				leader.after = nil
			}
		}
	}
}

func (e *Entity) taskOf(b *Behavior) *Task {
	for _, t := range e.tasks {
		if t.behavior == b {
			return t
		}
	}
	return nil
}
