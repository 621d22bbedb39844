package scripting

import (
	"errors"
	"time"

	"deadreckon/game/behavior"
)

// The bounds on the scripts of a confined match.
const (
	// ConfinedBudget is the time that they may take in a step, on average.
	ConfinedBudget = 2 * time.Millisecond
	// confinedMemory is the bytes that they may hold, all together.
	confinedMemory = 8 << 20

	// mostOwed is how far they may be ahead of that average before they have to wait. It is also
	// the most that is charged at once, so that one stall of the whole machine freezes nobody's bots.
	mostOwed = 100 * time.Millisecond
	// garbageCost is charged for each byte allocated. The collector takes that time later, and from every match.
	garbageCost = 2 * time.Nanosecond
	// mostWork ends a step that the scheduler cannot keep short. It is some 27 ms.
	mostWork behavior.Units = 4_000_000
)

// StoppedNotice begins the message that says why a confined match's scripts were stopped.
const StoppedNotice = "the scripts are stopped until the next round: "

var errOverdrawn = errors.New("too much time taken in starting rounds")

// Confinement holds one match's scripts to their bounds. It outlasts a round, so that a new round is no new allowance.
//
// There are three guards. The scheduler keeps an ordinary step within the budget. What is taken beyond that, by
// the clock, is owed, and scripts that owe too much sit out steps. Scripts that pass the runtime's
// limits are stopped for the round, and the game's own take over.
type Confinement struct{ owed time.Duration }

func (c *Confinement) limits() behavior.Limits {
	if c == nil {
		return behavior.Limits{}
	}
	return behavior.Limits{Work: mostWork, Memory: confinedMemory}
}

// schedule gives the runtime its policy and budget for the coming step.
func (r *Runner) schedule() {
	policy, budget := r.options.Policy, r.meter.Units(r.options.Budget)
	if r.options.Confinement != nil {
		if policy == behavior.Off { // which is the same, until the time runs out
			policy, budget = behavior.FIFO, r.meter.Units(ConfinedBudget)
		}
		budget = min(budget, mostWork/4)
	}
	r.runtime.SetPolicy(policy)
	r.runtime.SetBudget(budget)
}

// now reads the stopwatch, if there is one.
func (r *Runner) now() time.Duration {
	if r.options.Stopwatch == nil {
		return 0
	}
	return r.options.Stopwatch()
}

// owe lets the game's own scripts off. They keep to the budget, so what they overran would be the machine's stalls.
func (r *Runner) owe(took time.Duration) {
	if c := r.options.Confinement; c != nil && r.runsOwn {
		c.owed += min(took, mostOwed)
	}
}

// oweSince is for work outside the runtime's step.
func (r *Runner) oweSince(began time.Duration) { r.owe(r.now() - began) }

// mayStep pays off one step's worth of what is owed. A halted runtime's step is short, and leads to its end.
func (r *Runner) mayStep() bool {
	c := r.options.Confinement
	if c == nil {
		return true
	}
	c.owed = max(c.owed-ConfinedBudget, 0)
	return c.owed <= mostOwed || r.runtime.Breach() != nil
}

// overdrawn reports whether more is owed than steps alone could lead to.
func (c *Confinement) overdrawn() bool { return c != nil && c.owed > 2*mostOwed }

// stopOwnScripts leaves the rest of the round to the game's own.
func (r *Runner) stopOwnScripts(cause error) {
	r.unload()
	r.runtime.Resume()
	r.begin(nil)
	// It passes no limiter, since the scripts may have used that up.
	text := StoppedNotice + cause.Error()
	if r.messages.waiting = append(r.messages.waiting, text); r.options.Print != nil {
		r.options.Print(text)
	}
}
