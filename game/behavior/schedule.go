package behavior

import "math"

const (
	unlimited Units = math.MaxInt64 / 8
	// minShare lets a task get somewhere in any turn that it is given.
	minShare Units = 256
	// headroomDecayEvery is the steps between cuts in the headroom, which halves in twenty seconds.
	headroomDecayEvery = 120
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
	return budget - min(2*r.headroom, budget/8) - r.reserved - r.report.Spent
}

// runUrgent runs resolution behaviours, and then those that answer input or an
// event. Once they have had a quarter of the budget, the rest join the queue.
func (r *Runtime) runUrgent() {
	r.preempted, r.reserved = r.preempted[:0], 0
	limit := r.report.Spent + max(r.budget()/4, minAllowance)
	for _, resolving := range [...]bool{true, false} {
		for _, t := range r.urgent {
			switch {
			case (t.behavior.Trigger.cause == byConflict) != resolving || !t.Running():
			case r.report.Spent > limit:
				r.enqueue(t)
			case !t.endIfResolved():
				t.visited = r.now
				r.report.Ran++
				r.run(t, max(min(r.room()/2, limit-r.report.Spent), minShare+t.wanted))
			}
		}
	}
}

// endIfResolved ends a resolution that has not begun, if another has settled its conflict.
func (t *Task) endIfResolved() bool {
	if t.conflicted && t.entity.conflictSerial(t.behavior) == 0 {
		t.end()
	}
	t.conflicted = false
	return t.status == ended
}

func (r *Runtime) runOrdinary() {
	budget := r.budget()
	// Whatever the runtime's own work has cost, behaviours get a quarter of the budget.
	overdraft := max(r.report.Spent-(budget-budget/4), 0)
	var heavy Units
	r.report.Predicted, r.reserved = r.report.Spent, -overdraft
	for _, each := range r.queue {
		if r.report.Predicted += each.cost; each.heavy() {
			heavy += each.cost
		}
	}
	r.slack, r.progressed = r.room()+r.report.Spent-r.report.Predicted, false
	queue := r.queue
	if r.slack < 0 {
		// Heavy stretches go last, so that they cannot hold up the rest. They go in
		// slices, and a quarter of the room is kept for them, so that they still end.
		r.sortQueue()
		r.reserved += min(heavy, r.room()/4)
		for queue = r.queue; len(queue) > 0 && !queue[0].heavy(); queue = queue[1:] {
			r.offer(queue[0].task, queue[0].cost)
		}
		r.reserved, r.progressed = -overdraft, false
		for i := range queue {
			queue[i].cost = min(queue[i].cost, max(budget/16, turnCost+queue[i].task.wanted))
		}
	}
	for _, each := range queue {
		r.offer(each.task, each.cost)
	}
	// What the predictions left over goes to those that outran their shares.
	for _, t := range r.preempted {
		if room := r.room(); t.Running() && room > turnCost+t.wanted {
			r.run(t, room)
		}
		if t.preempted && t.Running() {
			t.delay++
			r.report.Preempted++
		}
	}
	if r.now%headroomDecayEvery == 0 {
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
	if first := t.after; first != nil && first.serial == t.afterSerial && first.status == scheduled && first.wakes <= r.now && first.Running() {
		r.offer(first, first.predict(r.budget()))
		if !t.Running() {
			return
		}
		fits = first.skipped != r.now
	}
	room := r.room()
	// The most urgent always runs, so that no budget is too small for progress.
	if !fits || cost > room && r.progressed {
		t.delay, t.skipped = t.delay+1, r.now
		r.report.PutOff++
		r.ready++
		t.entity.kindState.ready++
		r.stats.LongestWait = max(r.stats.LongestWait, int(r.nextStart-t.wakes))
		r.mark(t, PutOff)
		return
	}
	if t.endIfResolved() {
		return
	}
	share := min(room, 2*cost+minShare+max(r.slack, 0)/2)
	if !r.progressed {
		share, r.progressed = max(share, turnCost+t.wanted+1), true
	}
	r.report.Ran++
	r.slack += cost - r.run(t, share)
}

// run enters t's body, acts on what the body asked for, and returns the cost.
func (r *Runtime) run(t *Task, share Units) Units {
	if r.Breach() != nil {
		return 0
	}
	again, size := t.preempted && t.wakes > r.now, t.size()
	t.spent, t.share = turnCost, min(share, maxStretch+turnCost-t.used)
	t.wanted, t.yielded, t.slept = 0, false, false
	r.mark(t, Running)
	r.running = t
	t.behavior.Body(t)
	r.running = nil
	r.noteMemory(t.size() - size)
	r.report.Spent += t.spent
	r.headroom = max(r.headroom, t.spent-t.share)
	if t.used += t.spent - turnCost; t.yielded && t.used > heavyCost {
		t.profile.learnAtLeast(t.stretch, t.used) // so that the others of its kind need not each find out
	}
	switch {
	case t.status == ended:
	case t.used+t.wanted > maxStretch:
		t.Fail(errRunaway)
	case t.yielded && len(t.callees) == 0:
		t.preempted, t.wakes = true, r.nextStart
		if !again {
			r.preempted = append(r.preempted, t)
		}
	default:
		r.endStretch(t)
	}
	return t.spent
}

func (r *Runtime) endStretch(t *Task) {
	t.profile.learnCost(t.stretch, t.used+turnCost)
	t.stretch, t.used, t.preempted = int32(min(max(t.Stage, 0), maxStages)), 0, false
	switch {
	case t.awaited != nil:
		t.status = locking
	case len(t.callees) > 0:
		t.status = calling
	case t.slept:
		t.renew()
	default:
		if t.behavior.Steps == 0 {
			t.profile.learnSteps(r.nextStart - t.began - t.delay)
		}
		r.report.Completed++
		t.end()
	}
}
