package behavior

import (
	"math/bits"
	"time"
)

// LaxityBins is the length of [Report.Laxities].
const LaxityBins = 8

// Report tells what one step did.
type Report struct {
	Budget Units
	Asked  Units // the prediction, before anything was put off
	Spent  Units

	Ran       int // tasks that had a turn
	PutOff    int // tasks that were ready and had none
	Stopped   int // tasks that outran their share, and go on in a later step
	Completed int
	Missed    int // deadlines that passed, and clock firings lost to a task put off

	// Laxities counts the ready tasks by laxity in steps: below 0, 0, 1, 2 to 3,
	// 4 to 7, 8 to 15, 16 to 31, and more.
	Laxities [LaxityBins]int
}

func laxityBin(laxity step) int {
	if laxity < 0 {
		return 0
	}
	return min(1+bits.Len64(uint64(laxity)), LaxityBins-1)
}

// Stats are a runtime's totals.
type Stats struct {
	Steps           int
	OverBudgetSteps int
	Deferred        int // one for each step by which a task was put off or stopped
	Completed       int
	MissedDeadlines int
	Faults          int
	LongestWait     int // the most steps for which a ready task has been put off at a time
	Spent           Units
	Violations      Violations
}

// Violations counts the breaches of the paper's four constraints.
type Violations struct {
	Step          int // 1: the three phases together took γ or more
	Interactivity int // 2: an input took W or more to show
	Budget        int // 3: behaviours took γ − T or more
	Deadline      int // 4: a behaviour missed its deadline
}

func (s *Stats) add(r Report) {
	s.Steps++
	if r.Budget > 0 && r.Spent > r.Budget {
		s.OverBudgetSteps++
	}
	s.Deferred += r.PutOff + r.Stopped
	s.Completed += r.Completed
	s.MissedDeadlines += r.Missed
	s.Violations.Deadline += r.Missed
	s.Spent += r.Spent
}

// Plus returns the totals of two runs together.
func (s Stats) Plus(t Stats) Stats {
	v, w := s.Violations, t.Violations
	return Stats{
		s.Steps + t.Steps, s.OverBudgetSteps + t.OverBudgetSteps, s.Deferred + t.Deferred, s.Completed + t.Completed,
		s.MissedDeadlines + t.MissedDeadlines, s.Faults + t.Faults, max(s.LongestWait, t.LongestWait), s.Spent + t.Spent,
		Violations{v.Step + w.Step, v.Interactivity + w.Interactivity, v.Budget + w.Budget, v.Deadline + w.Deadline},
	}
}

// Stats returns the totals so far.
func (r *Runtime) Stats() Stats { return r.stats }

// MeasurePhases checks constraints 1 and 3 against the times that a step's phases took.
func (r *Runtime) MeasurePhases(input, behaviors, render time.Duration) {
	if input+behaviors+render >= r.config.Step {
		r.stats.Violations.Step++
	}
	if behaviors >= r.config.Step-r.config.Render {
		r.stats.Violations.Budget++
	}
}

// MeasureInput checks constraint 2 against the steps that an input took to show.
func (r *Runtime) MeasureInput(steps int) {
	if step(steps) >= r.nearestStep(r.config.Interactivity) {
		r.stats.Violations.Interactivity++
	}
}
