package behavior

// minAllowance keeps a tiny budget from holding back the triggers and the
// urgent behaviours of ordinary scripts.
const minAllowance Units = 20_000

// pollCursor is how far the polling of one kind's triggers of one cause has got.
type pollCursor struct {
	step  step  // the last in which they were polled
	spent Units // in that step
	cut   bool  // that step did not get to the end

	// Where it was cut.
	entity   uint64 // by Entity.born
	behavior int
}

func (r *Runtime) fireTriggers() {
	budget := r.budget()
	r.charge(Units(len(r.polled[byClock])) / 2)
	r.poll(byClock, max(budget/4, minAllowance), (*Runtime).fireClock)
	r.poll(byCondition, budget/2, (*Runtime).fireCondition)
	r.poll(byConflict, max(budget/8, minAllowance), (*Runtime).fireConflict)
}

// poll evaluates every trigger of one cause, unless they use up their allowance.
// Then the kinds that took more than their part stop, and go on from there in
// the next step. So costly triggers delay only their own kind.
func (r *Runtime) poll(cause cause, allowance Units, fire func(*Runtime, *Entity, *Behavior)) {
	limit, part := r.report.Spent+allowance, allowance/Units(2*max(len(r.kinds), 1))
	for _, e := range r.polled[cause] {
		if cause == byClock && e.nextClock > r.now || e.removed {
			continue
		}
		at := &e.kindState.cursors[cause]
		if at.step != r.now {
			if !at.cut {
				at.entity, at.behavior = 0, 0
			}
			at.step, at.spent, at.cut = r.now, 0, false
		}
		if at.cut || e.born < at.entity {
			r.report.PutOff++
			continue
		}
		behaviors, i := e.kind.byCause[cause], 0
		if e.born == at.entity {
			i = at.behavior
		}
		for ; i < len(behaviors); i++ {
			if r.Breach() != nil {
				return
			}
			before := r.report.Spent
			if before > limit && at.spent > part || r.tooMany(r.ready, e.kindState.ready, 1) {
				at.cut, at.entity, at.behavior = true, e.born, i
				r.report.PutOff++
				break
			}
			fire(r, e, behaviors[i])
			at.spent += r.report.Spent - before
		}
		if cause == byClock {
			e.nextClock = never
			for _, b := range behaviors {
				e.nextClock = min(e.nextClock, r.nearestStep(e.slots[b.index].nextFiring))
			}
		}
	}
}

// tooMany reports whether a count of tasks has reached a multiple of what a
// step can look through, with one kind having more than its part of them.
func (r *Runtime) tooMany(all, ofKind, multiple int) bool {
	if all < minQueueLimit {
		return false
	}
	most := multiple * int(min(max(minQueueLimit, r.budget()/128), 1<<28))
	return all >= most && ofKind >= most/len(r.kinds)
}

// minQueueLimit is how many tasks may be ready at once under any budget.
const minQueueLimit = 10 << 10

// charge counts the runtime's own work: to the task that is running, if one is,
// and otherwise to this step or the coming one.
func (r *Runtime) charge(n Units) {
	if r.running != nil {
		r.running.spent += n
	} else {
		r.report.Spent += n
	}
}
