package behavior

import "time"

// Units measure work. One is about one instruction of the YHVML machine.
type Units int64

const (
	// The runtime's own work.
	turnCost  Units = 30 // entering a task, and acting on what it asks
	startCost Units = 8  // starting one
	sweepCost Units = 1  // each step that one is under way
	queueCost Units = 4  // each step that one is ready
	coldCost  Units = 25 // more for each that is ready, beyond cachedTasks
	probeCost Units = 6  // asking a condition
	spawnCost Units = 100
	faultCost Units = 100

	// heavyCost is the cost above which a stretch waits for the others when the budget is short.
	heavyCost Units = 6000
	// firstGuess is the prediction for a stretch that has never run.
	firstGuess Units = 100
)

// maxStages bounds the table of learned costs; later stages share its last entry.
const maxStages = 1024

// cachedTasks is about how many tasks fit in a processor's cache.
const cachedTasks = 4096

// history is what a runtime has learned about one kind.
type history struct {
	records    []record
	population int
	spawned    uint32

	underWay, ready int // its part of the Runtime's
	places          [causes]place
}

// record is what a runtime has learned about one behaviour.
type record struct {
	allowed step    // its deadline, or each stretch's
	steps   step    // that it needs
	costs   []Units // by stage, in sixteenths so that the average can creep
	idle    []*Task
}

func (r *Runtime) historyOf(k *Kind) *history {
	h := r.histories[k]
	if h != nil {
		return h
	}
	h = &history{records: make([]record, len(k.behaviors))}
	for i, b := range k.behaviors {
		deadline := b.Deadline
		if deadline == 0 {
			deadline = defaultDeadline
			if b.Trigger.cause == byClock {
				deadline = b.Trigger.period
			}
		}
		h.records[i] = record{allowed: r.stepsWithin(deadline), steps: step(b.Steps)}
	}
	r.histories[k] = h
	return h
}

func (rec *record) cost(stage int32) Units {
	if int(stage) < len(rec.costs) && rec.costs[stage] > 0 {
		return (rec.costs[stage] + 15) / 16
	}
	return firstGuess
}

func (rec *record) learnCost(stage int32, cost Units) {
	for len(rec.costs) <= int(stage) {
		rec.costs = append(rec.costs, 0)
	}
	if average := &rec.costs[stage]; *average == 0 {
		*average = cost * 16
	} else {
		*average += (cost*16 - *average) / 8
	}
}

// learnAtLeast takes the cost so far of a stretch that has not ended, and may never.
func (rec *record) learnAtLeast(stage int32, cost Units) {
	if cost > rec.cost(stage) {
		rec.learnCost(stage, cost)
		rec.costs[stage] = cost * 16
	}
}

// learnSteps rises at once and falls slowly, since too low a figure misses deadlines.
func (rec *record) learnSteps(took step) {
	rec.steps = max(took, rec.steps-(rec.steps-took+3)/4)
}

// predict returns the cost of t's next turn.
func (t *Task) predict(budget Units) Units {
	cost := t.record.cost(t.stretch)
	if t.midBody {
		// It has outrun a share, so it can be stopped: let it go on in slices.
		return turnCost + max(t.wanted, min(max(cost-t.used, t.used), budget/16))
	}
	return cost
}

// nominalRate is the units in a millisecond that a Meter assumes until it has measured.
const nominalRate = 150_000

// Meter converts time to units. The zero Meter has a fixed rate, so
// that a simulation repeats; a live host feeds it what its steps really took.
type Meter struct{ units, nanoseconds float64 }

// Observe takes the time that a step took. It forgets old ones over about a hundred steps.
func (m *Meter) Observe(step Report, took time.Duration) {
	// A step that ran little, or mostly put things off, measures overhead and not
	// the rate. Believing it would shrink the budget, and so make the next step worse.
	const leastSpent, leastPerPutOff = nominalRate / 50, 20
	spent := step.Spent
	if spent < max(leastSpent, leastPerPutOff*Units(step.PutOff)) || took < 0 {
		if step.PutOff > 0 && m.Units(time.Millisecond) < nominalRate {
			m.nanoseconds *= 0.99 // until the steps say something again
		}
		return
	}
	// One stall of the whole process must not shrink the budget for seconds. But
	// a browser's clock moves a millisecond at a time, and that has to average out.
	longest := 4*m.Duration(spent) + time.Millisecond
	const keep = 0.99
	m.units = m.units*keep + float64(spent)
	m.nanoseconds = m.nanoseconds*keep + float64(min(took, longest))
}

// Units returns the work that fits in d, and at least one unit.
func (m *Meter) Units(d time.Duration) Units { return max(1, Units(float64(d)*m.perNanosecond())) }

// Duration returns the time that n units take.
func (m *Meter) Duration(n Units) time.Duration { return time.Duration(float64(n) / m.perNanosecond()) }

func (m *Meter) perNanosecond() float64 {
	if m.nanoseconds == 0 {
		return nominalRate / 1e6
	}
	return m.units / m.nanoseconds
}
