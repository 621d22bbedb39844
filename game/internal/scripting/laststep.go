package scripting

import (
	"time"

	"deadreckon/game/behavior"
)

// LastStep returns what the scheduler did in the newest step, and the time that
// it asked for and took. Unlike Report, it is cheap enough to call on every tick.
func (r *Runner) LastStep() (report *behavior.Report, asked, cost time.Duration) {
	s := &r.history[(r.runtime.Stats().Steps+HistorySteps-1)%HistorySteps]
	return &s.Report, s.asked, s.cost
}

// Scheduling returns the scheduler's policy and budget, and how often its constraints have been broken in this round.
func (r *Runner) Scheduling() (behavior.Policy, time.Duration, behavior.Violations) {
	return r.options.Policy, r.options.Budget, r.runtime.Stats().Violations
}
