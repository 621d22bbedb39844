package behavior

import (
	"errors"
	"fmt"
	"slices"
)

// Lock lets one task at a time through. The zero Lock is free, and every
// attribute of LockType holds one. Waiters are served in order.
type Lock struct {
	holder  *Task
	takenAt fmt.Stringer
	waiters []*Task
}

// Lock takes l and reports true if it is free. Otherwise the body must return:
// it is entered again once it holds l, unless waiting would be a deadlock.
func (t *Task) Lock(l *Lock) bool {
	switch {
	case t.status == ended || t.probing || t.awaited != nil:
	case l.holder == nil:
		l.give(t)
		return true
	case l.holder == t:
		t.Fail(fmt.Errorf("%w: it holds this lock already", errDeadlock))
	case l.holder.waitsFor(t, t.entity.runtime.nextSerial()):
		t.Fail(fmt.Errorf("%w: %s.%s holds this lock and is waiting for this behavior", errDeadlock, l.holder.entity, l.holder.behavior.Name))
	default:
		t.awaited, l.waiters = l, append(l.waiters, t)
	}
	return false
}

// Unlock frees l. It is a fault, and reports false, unless t holds l.
func (t *Task) Unlock(l *Lock) bool {
	if l.holder != t {
		t.Fail(errors.New("it unlocks a lock that it does not hold"))
		return false
	}
	t.locks, l.holder = without(t.locks, l), nil
	if len(l.waiters) > 0 {
		next := l.waiters[0]
		l.waiters, next.awaited = slices.Delete(l.waiters, 0, 1), nil
		l.give(next)
		next.slept = true // in case its body has not returned yet
		next.wake()
	}
	return true
}

func (l *Lock) give(t *Task) {
	l.holder, l.takenAt = t, t.At
	t.locks = append(t.locks, l)
}

// waitsFor reports whether t cannot go on before other does, through any chain of locks and calls.
func (t *Task) waitsFor(other *Task, search uint64) bool {
	if t == other || t.searched == search {
		return t == other
	}
	t.searched = search
	t.entity.runtime.charge(2)
	if t.awaited != nil && t.awaited.holder.waitsFor(other, search) {
		return true
	}
	return slices.ContainsFunc(t.callees, func(callee *Task) bool { return callee.waitsFor(other, search) })
}

// dropLocks frees what an ended task holds. That is a fault, since what the
// lock guards may be half changed, unless its entity has left the world.
func (t *Task) dropLocks() {
	for len(t.locks) > 0 {
		l := t.locks[0]
		if !t.entity.removed && !t.origin.removed {
			t.entity.reportFault(t.behavior, l.takenAt, errLockHeld)
		}
		t.Unlock(l)
	}
}
