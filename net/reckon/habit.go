package reckon

import "math"

// habit is what the Scene has learnt of how a thing moves.
type habit struct {
	cruise float32 // its usual speed, or 0; slow to change, since a change costs bits
	leader float32 // the speed that leads a running majority vote
	votes  int32
	// steadiness is the recent share of ticks on which its velocity held: near 1
	// for broken lines, where a new velocity will last, and low for curves and noise.
	steadiness float32
	pace       float32 // its mean speed while it moves
	// care scales Foresight's thresholds, and look is how far ahead it tests them, in seconds.
	care, look, steady float64
}

const (
	sameSpeed      = 0.01 // speeds within this fraction count as one
	maxVotes       = 2 * TickRate
	trustedVotes   = 20
	steadinessGain = 1.0 / 64
)

func (h *habit) learn(vel, last Vec, speed, width float64) {
	if h.care == 0 {
		h.care, h.look = 1, kLook0
	}
	if speed == 0 {
		return
	}
	switch {
	case math.Abs(speed-float64(h.leader)) <= sameSpeed*speed:
		h.votes = min(h.votes+1, maxVotes)
	case h.votes > 0:
		h.votes--
	default:
		h.leader = float32(speed)
	}
	if h.votes == maxVotes || h.cruise == 0 && h.votes == trustedVotes {
		h.cruise = h.leader
	}
	held := float32(0)
	if change := vel.Sub(last); change.Dot(change) < 1e-4*speed*speed {
		held = 1
	}
	h.steadiness += (held - h.steadiness) * steadinessGain
	if h.pace == 0 {
		h.pace = float32(speed)
	}
	h.pace += (float32(speed) - h.pace) / 256
	steady := max(0, min(1, (float64(h.steadiness)-0.65)/0.2))
	h.steady = steady
	h.care = max(0.25, min(1.2, math.Pow(float64(h.pace)/(kPace*width), kExp))) * (1 - steady*kSteady)
	h.look = kLook0 + (kLook1-kLook0)*steady
}

var kPace, kExp, kSteady = 9.0, 0.45, 0.4
