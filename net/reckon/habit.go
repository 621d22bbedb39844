package reckon

import "math"

// habit is what the Scene has learnt of how a thing moves, and what Foresight
// makes of it for every observer.
type habit struct {
	aim  Vec     // the best guess at its velocity over the next moments
	look float64 // seconds ahead at which to test its deviation
	care float64 // scales its thresholds

	// steady is 1 for broken lines, where a new velocity will last, and 0 for curves and noise.
	steady float32
	held   float32 // the recent share of ticks on which its velocity held
	pace   float32 // its mean speed while it moves
	cruise float32 // its usual speed, or 0; slow to change, since a change costs bits
	leader float32 // the speed that leads a running majority vote
	votes  int32
}

// How habits are learnt.
const (
	sameSpeed                = 0.01         // velocities within this fraction count as one
	firstVotes               = TickRate / 3 // the lead that names a first cruising speed
	changeVotes              = 2 * TickRate // and the lead that changes it
	heldGain                 = 1.0 / 64
	paceGain                 = 1.0 / 256
	curvedBelow, steadyAbove = 0.65, 0.85 // the values of held at which steady is 0 and 1
)

// What Foresight makes of them.
const (
	trendTicks             = 4   // a curving thing's change of velocity over this long
	trendShare             = 0.4 // is expected to go on by this much
	curvedLook, steadyLook = 0.09, 0.2
	usualPace              = 9 // widths a second, at which thresholds apply as given
	minCare, maxCare       = 0.25, 1.1
)

// learn takes a thing's new state, and its velocity one and trendTicks ticks ago.
func (h *habit) learn(t *track, last, earlier Vec) {
	h.aim = t.Vel
	if h.care == 0 {
		h.care, h.look = 1, curvedLook
	}
	if t.speed == 0 || t.speed > maxGrain || !(t.Width > 0) {
		return
	}
	held := float32(0)
	if change := t.Vel.Sub(last); change.Dot(change) < sameSpeed*sameSpeed*t.speed*t.speed {
		held = 1
	}
	if h.pace == 0 {
		h.pace = float32(t.speed)
	}
	h.held += (held - h.held) * heldGain
	h.pace += (float32(t.speed) - h.pace) * paceGain
	h.steady = max(0, min(1, (h.held-curvedBelow)/(steadyAbove-curvedBelow)))
	h.vote(float32(t.speed))

	// Updates come at a rate of about pace/threshold, and error grows with the
	// threshold, so their weighted sum is least at a threshold in √pace.
	h.care = max(minCare, min(maxCare, math.Sqrt(float64(h.pace)/(usualPace*t.Width))))
	h.look = h.between(curvedLook, steadyLook)
	if trend := t.Vel.Sub(earlier); trend.Dot(trend) < maxGrain {
		h.aim = t.Vel.Add(trend.Scale(h.between(trendShare, 0)))
	}
}

// between picks a value by how steady the thing is.
func (h *habit) between(curved, steady float64) float64 {
	return curved + (steady-curved)*float64(h.steady)
}

func (h *habit) vote(speed float32) {
	switch {
	case max(speed-h.leader, h.leader-speed) <= sameSpeed*speed:
		h.votes = min(h.votes+1, changeVotes)
	case h.votes > 0:
		h.votes--
	default:
		h.leader = speed
	}
	if h.votes == changeVotes || h.cruise == 0 && h.votes == firstVotes {
		h.cruise = h.leader
	}
}
