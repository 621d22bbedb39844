package behavior

import (
	"math"
	"time"
)

// defaultDeadline is what each stretch has, if its behaviour has neither a deadline nor a clock.
const defaultDeadline = 500 * time.Millisecond

// step numbers the runtime's steps, or counts them.
type step int64

const never step = math.MaxInt64 / 4

// timing is a task's time constraint. Deadlines are the last step in which it may run.
type timing struct {
	wakes        step // when it is, or became, ready
	delay        step // steps by which it has been put off
	due          step // the deadline of its present stretch
	profile      *profile
	limit        step // the deadline that waking does not renew: its own or a caller's
	began        step
	calleeDelay  step // the largest delay among its present calls
	callerLaxity step // never, unless its caller has a limit
}

func (r *Runtime) nearestStep(d time.Duration) step {
	return step((d + r.config.Step/2) / r.config.Step)
}

// stepsWithin is the most steps whose length stays under d, but at least one. A
// step such as 1/60 s is rounded down to whole nanoseconds, so it counts one more.
func (r *Runtime) stepsWithin(d time.Duration) step { return max(1, step(d/(r.config.Step+1))) }

func (t *Task) begin(now step, profile *profile) {
	t.timing = timing{wakes: now, began: now, profile: profile, limit: never, callerLaxity: never}
	if t.behavior.Deadline > 0 {
		t.limit = now + profile.allowed - 1
	}
	caller := t.caller
	if caller != nil && caller.limit != never {
		t.limit, t.callerLaxity = min(t.limit, caller.limit), caller.laxity(now-1)
	}
	t.renew()
	if caller != nil {
		t.due = min(t.due, max(caller.due, now))
	}
}

// renew sets the deadline of the stretch that is ready from t.wakes on.
func (t *Task) renew() {
	t.due = t.limit
	if t.behavior.Deadline == 0 {
		t.due = min(t.due, t.wakes+t.profile.allowed-1)
	}
	t.late = t.late && t.due < t.wakes
}

// laxity is the number of steps by which t can still be put off, and end in time.
func (t *Task) laxity(now step) step {
	needs := step(1)
	if t.behavior.Deadline > 0 {
		hasRun := now - t.began - t.delay
		needs = max(1, t.profile.steps-hasRun)
	}
	return min(t.due-now+1-needs, t.callerLaxity-t.delay)
}

// delayed reports whether t is still under way because it, or a call of its, was put off.
func (t *Task) delayed(now step) bool {
	if t.status == scheduled {
		return (t.wakes < now || t.preempted) && !t.suspended()
	}
	for _, callee := range t.callees {
		if callee.delayed(now) {
			return true
		}
	}
	return false
}
