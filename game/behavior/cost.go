package behavior

// Units measure work. One is about one instruction of the YHVML machine.
type Units int64

const (
	// The runtime's own work.
	turnCost     Units = 30 // entering a task, and acting on what it asks
	startCost    Units = 8  // starting one
	underWayCost Units = 1  // each step that one is under way
	queueCost    Units = 4  // each step that one is ready
	coldCost     Units = 25 // more for each that is ready, beyond cachedTasks
	probeCost    Units = 6  // asking a condition
	spawnCost    Units = 100
	faultCost    Units = 100

	// heavyCost is the cost above which a stretch waits for the others when the budget is short.
	heavyCost Units = 6000
	// firstGuess is the prediction for a stretch that has never run.
	firstGuess Units = 100
)

// maxStages bounds the table of learned costs; later stages share its last entry.
const maxStages = 1024

// cachedTasks is about how many tasks fit in a processor's cache.
const cachedTasks = 4096

// kindState is what a runtime has learned about one kind.
type kindState struct {
	profiles   []profile
	population int
	spawned    uint32

	underWay, ready int // its part of the Runtime's
	cursors         [causes]pollCursor
}

// profile is what a runtime has learned about one behaviour.
type profile struct {
	allowed step    // its deadline, or each stretch's
	steps   step    // that it needs
	costs   []Units // by stage, in sixteenths so that the average can creep
	idle    []*Task
}

func (r *Runtime) stateOf(k *Kind) *kindState {
	h := r.kinds[k]
	if h != nil {
		return h
	}
	h = &kindState{profiles: make([]profile, len(k.behaviors))}
	for i, b := range k.behaviors {
		deadline := b.Deadline
		if deadline == 0 {
			deadline = defaultDeadline
			if b.Trigger.cause == byClock {
				deadline = b.Trigger.period
			}
		}
		h.profiles[i] = profile{allowed: r.stepsWithin(deadline), steps: step(b.Steps)}
	}
	r.kinds[k] = h
	return h
}

func (p *profile) cost(stage int32) Units {
	if int(stage) < len(p.costs) && p.costs[stage] > 0 {
		return (p.costs[stage] + 15) / 16
	}
	return firstGuess
}

func (p *profile) learnCost(stage int32, cost Units) {
	for len(p.costs) <= int(stage) {
		p.costs = append(p.costs, 0)
	}
	if average := &p.costs[stage]; *average == 0 {
		*average = cost * 16
	} else {
		*average += (cost*16 - *average) / 8
	}
}

// learnAtLeast takes the cost so far of a stretch that has not ended, and may never.
func (p *profile) learnAtLeast(stage int32, cost Units) {
	if cost > p.cost(stage) {
		p.learnCost(stage, cost)
		p.costs[stage] = cost * 16
	}
}

// learnSteps rises at once and falls slowly, since too low a figure misses deadlines.
func (p *profile) learnSteps(took step) {
	p.steps = max(took, p.steps-(p.steps-took+3)/4)
}

// predict returns the cost of t's next turn.
func (t *Task) predict(budget Units) Units {
	cost := t.profile.cost(t.stretch)
	if t.preempted {
		// It has outrun a share, so it can be stopped: let it go on in slices.
		return turnCost + max(t.wanted, min(max(cost-t.used, t.used), budget/16))
	}
	return cost
}
