package reckon

// profile is what has been learnt of how a thing moves. Foresight and PredictAhead use it for every observer.
type profile struct {
	aim Vec // the best guess at its velocity over the next moments

	pace   float32 // its mean speed while it moves
	cruise float32 // its usual speed, or 0; slow to change, since a change costs bits
	leader float32 // the speed that leads a running majority vote
	votes  int32
}

const (
	sameSpeed = 0.01 // speeds within this fraction count as one
	trendTime = 0.04 // seconds for which a steady acceleration is expected to go on
	paceTime  = 4    // seconds over which the pace is averaged
	voteTime  = 2    // seconds of lead that change the cruising speed; a sixth of it names the first
)

// learn takes a thing's new state, and its acceleration.
func (h *profile) learn(t *track, accel Vec, u units) {
	h.aim = t.Vel
	if t.speed == 0 || t.speed > maxGrain {
		return
	}
	speed := float32(t.speed)
	if h.pace == 0 {
		h.pace = speed
	}
	h.pace += (speed - h.pace) / float32(paceTime*u.rate)
	h.vote(speed, int32(voteTime*u.rate))
	// Two sharp turns in a row look like a steady acceleration, but a larger one than any that lasts.
	if trend := accel.Scale(u.span(trendTime)); trend.Len() < float64(max(h.pace, speed))/2 {
		h.aim = t.Vel.Add(trend)
	}
}

func (h *profile) vote(speed float32, most int32) {
	switch {
	case max(speed-h.leader, h.leader-speed) <= sameSpeed*speed:
		h.votes = min(h.votes+1, most)
	case h.votes > 0:
		h.votes--
	default:
		h.leader = speed
	}
	if h.votes == most || h.cruise == 0 && h.votes == most/6 {
		h.cruise = h.leader
	}
}
