package behavior

import (
	"math/bits"
)

// LaxityBins is the length of [Report.Laxities].
const LaxityBins = 8

// Report tells what one step did.
type Report struct {
	Predicted Units // before anything was put off
	Spent     Units
	Allocated int // bytes, garbage included

	Ran       int // tasks that had a turn
	PutOff    int // tasks that were ready and had none
	Preempted int // tasks that outran their share, and go on in a later step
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
	Deferred        int // one for each step by which a task was put off or preempted
	Completed       int
	MissedDeadlines int
	Faults          int
	LongestWait     int // the most steps for which a ready task has been put off at a time
	Spent           Units
}

func (s *Stats) add(r Report, budget Units) {
	s.Steps++
	if budget > 0 && r.Spent > budget {
		s.OverBudgetSteps++
	}
	s.Deferred += r.PutOff + r.Preempted
	s.Completed += r.Completed
	s.MissedDeadlines += r.Missed
	s.Spent += r.Spent
}

// Plus returns the totals of two runs together.
func (s Stats) Plus(t Stats) Stats {
	return Stats{
		s.Steps + t.Steps, s.OverBudgetSteps + t.OverBudgetSteps, s.Deferred + t.Deferred, s.Completed + t.Completed,
		s.MissedDeadlines + t.MissedDeadlines, s.Faults + t.Faults, max(s.LongestWait, t.LongestWait), s.Spent + t.Spent,
	}
}

// Stats returns the totals so far.
func (r *Runtime) Stats() Stats { return r.stats }
