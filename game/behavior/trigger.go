package behavior

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

type cause uint8

const (
	byCall cause = iota
	byStart
	byClock
	byInput
	byCollision
	byCondition
	byConflict
	byEvent
	causes
)

// urgent reports whether behaviours with this cause run before the ordinary ones.
func (c cause) urgent() bool { return c == byConflict || c == byInput || c == byEvent }

// Trigger says when a behaviour starts. With the zero Trigger it starts only when called.
type Trigger struct {
	cause     cause
	period    time.Duration
	event     string
	condition func(*Task) bool
	members   []Member
}

// Member is one behaviour of a conflict.
type Member struct {
	Behavior *Behavior
	// Of is nil for the entity's own behaviour. Otherwise it is an attribute
	// that holds the other entity, or a list of which any one will do.
	Of *Attribute
}

// OnStart fires in an entity's first step.
func OnStart() Trigger { return Trigger{cause: byStart} }

// OnClock fires once a period, and at most once a step. It starts no second copy.
func OnClock(period time.Duration) Trigger { return Trigger{cause: byClock, period: period} }

// OnInput fires on [Entity.Input] of the named event. Its behaviour runs before the ordinary ones.
func OnInput(event string) Trigger { return Trigger{cause: byInput, event: event} }

// OnEvent fires on [Entity.Signal] of the named event. Unlike an input, each
// event starts a copy of its own. Its behaviour runs before the ordinary ones.
func OnEvent(name string) Trigger { return Trigger{cause: byEvent, event: name} }

// OnCollision fires on [Entity.Collide].
func OnCollision() Trigger { return Trigger{cause: byCollision} }

// When fires when a condition becomes true. The condition is asked in every
// step; it may spend units, but may not wait, call or lock.
func When(condition func(*Task) bool) Trigger {
	return Trigger{cause: byCondition, condition: condition}
}

// OnConflict fires when all its members come to be active at once. Its
// behaviour runs before the ordinary ones.
func OnConflict(members ...Member) Trigger { return Trigger{cause: byConflict, members: members} }

func (t Trigger) String() string {
	switch t.cause {
	case byClock:
		return fmt.Sprintf("clock(%g)", float64(t.period)/float64(time.Millisecond))
	case byInput:
		return fmt.Sprintf("input(%q)", t.event)
	case byEvent:
		return t.event
	case byConflict:
		var names []string
		for _, m := range t.members {
			if m.Of != nil {
				names = append(names, m.Of.Name+"."+m.Behavior.Name)
			} else {
				names = append(names, m.Behavior.Name)
			}
		}
		return "conflict(" + strings.Join(names, ", ") + ")"
	}
	return [...]string{byCall: "call", byStart: "start", byCollision: "collision", byCondition: "when"}[t.cause]
}

func (t Trigger) check(k *Kind) error {
	switch {
	case t.cause == byClock && t.period <= 0:
		return errors.New("needs a clock period above zero")
	case t.cause == byCondition && t.condition == nil:
		return errors.New("has no condition")
	case t.cause == byConflict && len(t.members) < 2:
		return errors.New("needs a conflict of at least two behaviours")
	}
	for _, m := range t.members {
		if m.Behavior == nil || m.Of == nil && !slices.Contains(k.behaviors, m.Behavior) || m.Of != nil && m.Of.kind != k {
			return errors.New("has a conflict with a member that its kind cannot reach")
		}
	}
	return nil
}

// Input starts, in the coming step, the behaviours that wait for an event.
// Their argument is from, which may be nil.
func (e *Entity) Input(event string, from *Entity) {
	for _, b := range e.awaiting(byInput) {
		if b.Trigger.event == event {
			e.startForParty(b, from)
		}
	}
}

// Signal starts, in the coming step, the behaviours that wait for an event, with these arguments.
func (e *Entity) Signal(event string, args ...Value) {
	for _, b := range e.awaiting(byEvent) {
		switch {
		case b.Trigger.event != event || !e.mayStart(b):
		case e.slots[b.index].underWay >= maxEvents:
			e.reportFault(b, nil, errEvents)
		default:
			t := e.runtime.activate(e, b, nil)
			t.Args = append(t.Args, args...)
		}
	}
}

// Answering reports whether a behaviour that an event has started has yet to end or wait for the first time.
func (e *Entity) Answering(event string) bool {
	return slices.ContainsFunc(e.tasks, func(t *Task) bool {
		trigger := &t.behavior.Trigger
		return trigger.cause == byEvent && trigger.event == event && t.stretch == 0 && t.status == scheduled && t.Running()
	})
}

// Collide starts, in the coming step, e's collision behaviours. Their argument
// is other, which may be nil. It does not tell other.
func (e *Entity) Collide(other *Entity) {
	for _, b := range e.awaiting(byCollision) {
		e.startForParty(b, other)
	}
}

// awaiting returns the behaviours with a cause that the game fires. It may do so for every pair
// of entities, so under a limit on work even looking through them counts.
func (e *Entity) awaiting(c cause) []*Behavior {
	r, behaviors := e.runtime, e.kind.byCause[c]
	if r.config.Limits.Work > 0 {
		if r.charge(Units(1 + len(behaviors))); r.Breach() != nil {
			return nil
		}
	}
	return behaviors
}

// startForParty starts one copy for each other party, so that a lasting contact piles nothing up.
func (e *Entity) startForParty(b *Behavior, other *Entity) {
	if !e.mayStart(b) || e.slots[b.index].underWay >= maxCopies {
		return
	}
	e.runtime.charge(Units(len(e.tasks)))
	for _, t := range e.tasks {
		if t.behavior == b && t.caller == nil && len(t.Args) > 0 && t.Args[0].Entity() == other {
			return
		}
	}
	t := e.runtime.activate(e, b, nil)
	t.Args = append(t.Args, other.Value())
}

// mayStart reports whether b can start in e. If the kind has too many tasks under way, that is b's fault.
func (e *Entity) mayStart(b *Behavior) bool {
	s := &e.slots[b.index]
	if e.removed || s.suspended || s.disabled || e.runtime.breach != nil {
		return false
	}
	if e.overloaded() {
		e.disable(b, errTooManyTasks)
	}
	return !s.disabled
}

func (e *Entity) overloaded() bool {
	return e.runtime.tooMany(e.runtime.underWay, e.kindState.underWay, 3)
}

func (r *Runtime) fireClock(e *Entity, b *Behavior) {
	s := &e.slots[b.index]
	if r.charge(2); r.nearestStep(s.nextFiring) > r.now {
		return
	}
	period := max(b.Trigger.period, r.config.Step)
	if s.nextFiring += period; r.nearestStep(s.nextFiring) <= r.now { // it has not been polled for a whole period
		lost := max(r.Now()-s.nextFiring, 0)/period + 1
		s.nextFiring += lost * period
		r.report.Missed += int(lost)
	}
	if s.underWay == 0 && e.mayStart(b) {
		r.activate(e, b, nil)
		return
	}
	r.charge(Units(len(e.tasks)))
	if slices.ContainsFunc(e.tasks, func(t *Task) bool { return t.behavior == b && t.delayed(r.now) }) {
		r.report.Missed++
	}
}

func (r *Runtime) fireCondition(e *Entity, b *Behavior) {
	s, holds := &e.slots[b.index], false
	switch {
	case s.disabled || e.removed:
		r.charge(1)
	case !r.probe.runProbe(e, b, func(t *Task) { holds = b.Trigger.condition(t) }):
		s.disabled = true // it would fail again in every step
	case !holds:
		s.latch = 0
	case s.latch == 0 && s.underWay == 0 && e.mayStart(b):
		s.latch = 1
		r.activate(e, b, nil)
	}
}

func (r *Runtime) fireConflict(e *Entity, b *Behavior) {
	s := &e.slots[b.index]
	if mark := e.conflictSerial(b); mark == 0 {
		s.latch = 0
	} else if mark != s.latch && s.underWay == 0 && e.mayStart(b) {
		s.latch = mark
		r.activate(e, b, nil).conflicted = true
	}
}

// conflictSerial is 0 unless all of b's members are active. It changes whenever
// one starts again or is resumed, so that each coincidence is resolved once.
func (e *Entity) conflictSerial(b *Behavior) (mark uint64) {
	work := Units(1)
	defer func() { e.runtime.charge(work) }()
	if e.slots[b.index].disabled {
		return 0
	}
	for _, m := range b.Trigger.members {
		var latest uint64
		others := []Value{e.Value()}
		if m.Of != nil {
			if others[0] = e.Values[m.Of.index]; others[0].Entity() == nil {
				others = others[0].Items()
			}
		}
		for _, each := range others {
			other := each.Entity()
			if work += 2; other != nil {
				work += Units(len(other.tasks) / 2)
			}
			if work > maxConflict {
				e.disable(b, errConflict)
				return 0
			}
			latest = max(latest, other.activeSince(m.Behavior))
		}
		if latest == 0 {
			return 0
		}
		mark += latest
	}
	return mark
}

func (e *Entity) activeSince(b *Behavior) uint64 {
	if e == nil || e.State(b) != Active {
		return 0
	}
	return e.slots[b.index].serial
}
