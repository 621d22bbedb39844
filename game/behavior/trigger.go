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
	causes
)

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

// OnInput fires on [Entity.Input] of the named event. Its behaviour is never put off.
func OnInput(event string) Trigger { return Trigger{cause: byInput, event: event} }

// OnCollision fires on [Entity.Collide].
func OnCollision() Trigger { return Trigger{cause: byCollision} }

// When fires when a condition becomes true. The condition is asked in every
// step; it may spend units, but may not wait, call or lock.
func When(condition func(*Task) bool) Trigger {
	return Trigger{cause: byCondition, condition: condition}
}

// OnConflict fires when all its members come to be active at once. Its
// behaviour runs before the ordinary ones, and is never put off.
func OnConflict(members ...Member) Trigger { return Trigger{cause: byConflict, members: members} }

func (t Trigger) String() string {
	switch t.cause {
	case byClock:
		return fmt.Sprintf("clock(%g)", float64(t.period)/float64(time.Millisecond))
	case byInput:
		return fmt.Sprintf("input(%q)", t.event)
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
	for _, b := range e.kind.byCause[byInput] {
		if b.Trigger.event == event {
			e.signal(b, from)
		}
	}
}

// Collide starts, in the coming step, e's collision behaviours. Their argument
// is other, which may be nil. It does not tell other.
func (e *Entity) Collide(other *Entity) {
	for _, b := range e.kind.byCause[byCollision] {
		e.signal(b, other)
	}
}

// signal starts one copy for each other party, so that a lasting contact piles nothing up.
func (e *Entity) signal(b *Behavior, other *Entity) {
	if !e.mayStart(b) || e.slots[b.index].underWay >= maxCopies {
		return
	}
	for _, t := range e.tasks {
		if t.behavior == b && t.caller == nil && len(t.Args) > 0 && t.Args[0].Entity() == other {
			return
		}
	}
	t := e.runtime.activate(e, b, nil)
	t.Args = append(t.Args, other.Value())
}

func (e *Entity) mayStart(b *Behavior) bool {
	s := &e.slots[b.index]
	return !e.removed && !s.suspended && !s.barred
}

func (r *Runtime) fireClocks(e *Entity) {
	e.nextClock = never
	for _, b := range e.kind.byCause[byClock] {
		s := &e.slots[b.index]
		if r.nearestStep(s.rings) <= r.now {
			s.rings += max(b.Trigger.period, r.config.Step)
			if s.underWay == 0 && e.mayStart(b) {
				r.activate(e, b, nil)
			} else if slices.ContainsFunc(e.tasks, func(t *Task) bool { return t.behavior == b && t.heldUp(r.now) }) {
				r.report.Missed++
			}
		}
		e.nextClock = min(e.nextClock, r.nearestStep(s.rings))
	}
}

func (r *Runtime) fireConditions(e *Entity) {
	for _, b := range e.kind.byCause[byCondition] {
		s := &e.slots[b.index]
		if s.barred || e.removed {
			continue
		}
		probe := r.probe.borrow(e, b)
		holds := b.Trigger.condition(probe)
		r.report.Spent += probeCost + probe.spent
		if !probe.giveBack() {
			s.barred = true // it would fail again in every step
		} else if !holds {
			s.latch = 0
		} else if s.latch == 0 && s.underWay == 0 && e.mayStart(b) {
			s.latch = 1
			r.activate(e, b, nil)
		}
	}
}

func (r *Runtime) fireConflicts(e *Entity) {
	for _, b := range e.kind.byCause[byConflict] {
		s := &e.slots[b.index]
		if mark := e.conflictMark(b); mark == 0 {
			s.latch = 0
		} else if mark != s.latch && s.underWay == 0 && e.mayStart(b) {
			s.latch = mark
			r.activate(e, b, nil).conflicted = true
		}
	}
}

// conflictMark is 0 unless all of b's members are active. It changes whenever
// one starts again or is resumed, so that each coincidence is resolved once.
func (e *Entity) conflictMark(b *Behavior) (mark uint64) {
	for _, m := range b.Trigger.members {
		var latest uint64
		if m.Of == nil {
			latest = e.activeSince(m.Behavior)
		} else {
			other := e.Values[m.Of.index]
			latest = other.Entity().activeSince(m.Behavior)
			for _, each := range other.Items() {
				latest = max(latest, each.Entity().activeSince(m.Behavior))
			}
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
