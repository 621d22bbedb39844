package scripting

import (
	"time"

	"deadreckon/game/internal/world"
)

// The scheduler's paper gives a step of length γ three phases: input, behaviours,
// and drawing, which on a host is sending updates. It keeps a time T for the
// third, and lets an input take a time W to show.

// DefaultBudget is γ − T: the half of a step that is not kept for sending updates.
const DefaultBudget = stepLength / 2

// maxInputDelay is W.
const maxInputDelay = 100 * time.Millisecond

// Violations counts the breaches of the paper's four constraints.
type Violations struct {
	Step          int // 1: the three phases together took γ or more
	Interactivity int // 2: an input took W or more to show
	Budget        int // 3: behaviours took γ − T or more
	Deadline      int // 4: a behaviour missed its deadline
}

func (v *Violations) checkPhases(input, behaviors, send time.Duration) {
	if input+behaviors+send >= stepLength {
		v.Step++
	}
	if behaviors >= DefaultBudget {
		v.Budget++
	}
}

// Timed takes what a live step's other two phases took, and checks constraints 1 and 3.
func (r *Runner) Timed(input, send time.Duration) { r.violations.checkPhases(input, r.took, send) }

// InputShown takes the ticks from a player's input to its being sent on, and checks constraint 2.
func (r *Runner) InputShown(ticks int) {
	if ticks >= world.Ticks(maxInputDelay) {
		r.violations.Interactivity++
	}
}
