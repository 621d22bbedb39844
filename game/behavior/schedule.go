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
	return budget - min(2*r.headroom, budget/8) - r.held - r.report.Spent
}

// runUrgent runs resolution behaviours, and then those that answer input or an
// event. Once they have had a quarter of the budget, the rest join the queue.
func (r *Runtime) runUrgent() {
	r.stopped, r.held = r.stopped[:0], 0
	limit := r.report.Spent + max(r.budget()/4, leastAllowance)
	for _, resolving := range [...]bool{true, false} {
		for _, t := range r.urgent {
			switch {
			case (t.behavior.Trigger.cause == byConflict) != resolving || !t.Running():
			case r.report.Spent > limit:
				r.enqueue(t)
			case !t.settled():
				t.visited = r.now
				r.report.Ran++
				r.run(t, max(min(r.room()/2, limit-r.report.Spent), leastShare+t.wanted))
			}
		}
	}
}

// settled ends a resolution that has not begun, if another has settled its conflict.
func (t *Task) settled() bool {
	if t.conflicted && t.entity.conflictMark(t.behavior) == 0 {
		t.end()
	}
	t.conflicted = false
	return t.standing == ended
}

func (r *Runtime) runOrdinary() {
	budget := r.budget()
	// Whatever the runtime's own work has cost, behaviours get a quarter of the budget.
	overdraft := max(r.report.Spent-(budget-budget/4), 0)
	var heavy Units
	r.report.Asked, r.held = r.report.Spent, -overdraft
	for _, each := range r.queue {
		if r.report.Asked += each.cost; each.heavy() {
			heavy += each.cost
		}
	}
	r.slack, r.progressed = r.room()+r.report.Spent-r.report.Asked, false
	queue := r.queue
	if r.slack < 0 {
		// Heavy stretches go last, so that they cannot hold up the rest. They go in
		// slices, and a quarter of the room is kept for them, so that they still end.
		r.sortQueue()
		r.held += min(heavy, r.room()/4)
		for queue = r.queue; len(queue) > 0 && !queue[0].heavy(); queue = queue[1:] {
			r.offer(queue[0].task, queue[0].cost)
		}
		r.held, r.progressed = -overdraft, false
		for i := range queue {
			queue[i].cost = min(queue[i].cost, max(budget/16, turnCost+queue[i].task.wanted))
		}
	}
	for _, each := range queue {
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
		r.ready++
		t.entity.history.ready++
		r.stats.LongestWait = max(r.stats.LongestWait, int(r.opening-t.wakes))
		r.mark(t, PutOff)
		return
	}
	if t.settled() {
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
	r.running = t
	t.behavior.Body(t)
	r.running = nil
	r.report.Spent += t.spent
	r.headroom = max(r.headroom, t.spent-t.share)
	if t.used += t.spent - turnCost; t.yielded && t.used > heavyCost {
		t.record.learnAtLeast(t.stretch, t.used) // so that the others of its kind need not each find out
	}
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
