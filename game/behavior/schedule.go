package behavior

import "math"

const (
	unlimited Units = math.MaxInt64 / 8
	// leastShare lets a task get somewhere in any turn that it is given.
	leastShare Units = 256
	// forgetEvery is the steps between cuts in the headroom, which halves in twenty seconds.
	forgetEvery = 120
)

func (r *Runtime) budget() Units {
	if r.config.Policy == Off || r.config.Budget <= 0 {
		return unlimited
	}
	return r.config.Budget
}

// room is what is left of the budget. Some is held back, because a turn can
// overrun its share by work whose size is known only once it is done.
func (r *Runtime) room() Units {
	budget := r.budget()
	return budget - min(2*r.headroom, budget/8) - r.report.Spent
}

// runUrgent runs resolution behaviours, and then those that answer input.
func (r *Runtime) runUrgent() {
	r.stopped = r.stopped[:0]
	for _, cause := range [...]cause{byConflict, byInput} {
		for _, t := range r.urgent {
			if t.behavior.Trigger.cause != cause || !t.Running() {
				continue
			}
			if t.conflicted && t.entity.conflictMark(t.behavior) == 0 {
				t.end() // another resolution has settled it
				continue
			}
			t.conflicted, t.visited = false, r.now
			r.report.Ran++
			r.run(t, max(r.room()/2, leastShare+t.wanted))
		}
	}
}

func (r *Runtime) runOrdinary() {
	r.report.Asked = r.report.Spent
	for _, each := range r.queue {
		r.report.Asked += each.cost
	}
	r.slack = r.room() + r.report.Spent - r.report.Asked
	if r.slack < 0 {
		r.sortQueue()
	}
	r.progressed = false
	for _, each := range r.queue {
		r.offer(each.task, each.cost)
	}
	// What the predictions left over goes to those that outran their shares.
	for _, t := range r.stopped {
		if room := r.room(); t.Running() && room > turnCost+t.wanted {
			r.run(t, room)
		}
		if t.midBody && t.Running() {
			t.lost++
			r.report.Stopped++
		}
	}
	if r.now%forgetEvery == 0 {
		r.headroom -= r.headroom / 16
	}
}

// offer gives t its turn if its predicted cost fits, and otherwise puts it off.
func (r *Runtime) offer(t *Task, cost Units) {
	if t.visited == r.now || !t.Running() {
		return
	}
	t.visited = r.now
	fits := true
	if first := t.after; first != nil && first.serial == t.afterSerial && first.standing == scheduled && first.wakes <= r.now && first.Running() {
		r.offer(first, first.predict(r.budget()))
		if !t.Running() {
			return
		}
		fits = first.skipped != r.now
	}
	room := r.room()
	// The most urgent always runs, so that no budget is too small for progress.
	if !fits || cost > room && r.progressed {
		t.lost, t.skipped = t.lost+1, r.now
		r.report.PutOff++
		r.stats.LongestWait = max(r.stats.LongestWait, int(r.opening-t.wakes))
		r.mark(t, PutOff)
		return
	}
	share := min(room, 2*cost+leastShare+max(r.slack, 0)/2)
	if !r.progressed {
		share, r.progressed = max(share, turnCost+t.wanted+1), true
	}
	r.report.Ran++
	r.slack += cost - r.run(t, share)
}

// run enters t's body, acts on what the body asked for, and returns the cost.
func (r *Runtime) run(t *Task, share Units) Units {
	again := t.midBody && t.wakes > r.now
	t.spent, t.share = turnCost, min(share, maxStretch+turnCost-t.used)
	t.wanted, t.yielded, t.slept = 0, false, false
	r.mark(t, Running)
	t.behavior.Body(t)
	r.report.Spent += t.spent
	r.headroom = max(r.headroom, t.spent-t.share)
	t.used += t.spent - turnCost
	switch {
	case t.standing == ended:
	case t.used+t.wanted > maxStretch:
		t.Fail(ErrRunaway)
	case t.yielded && len(t.callees) == 0:
		t.midBody, t.wakes = true, r.opening
		if !again {
			r.stopped = append(r.stopped, t)
		}
	default:
		r.endStretch(t)
	}
	return t.spent
}

func (r *Runtime) endStretch(t *Task) {
	t.record.learnCost(t.stretch, t.used+turnCost)
	t.stretch, t.used, t.midBody = int32(min(max(t.Stage, 0), maxStages)), 0, false
	switch {
	case t.awaited != nil:
		t.standing = locking
	case len(t.callees) > 0:
		t.standing = calling
	case t.slept:
		t.renew()
	default:
		if t.behavior.Steps == 0 {
			t.record.learnSteps(r.opening - t.began - t.lost)
		}
		r.report.Completed++
		t.end()
	}
}
