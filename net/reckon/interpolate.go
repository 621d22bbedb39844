package reckon

import "slices"

const (
	maxExtrapolation = 0.25 // seconds for which a copy runs on when snapshots stop coming
	longestGuess     = 1    // seconds after which it goes back to the last place heard of, as fast as it left
	maxLatency       = 1    // seconds, so that one stale packet cannot drag the view far back
	latencyGain      = 1.0 / 32
)

// history is a thing's latest samples, oldest first.
type history struct {
	samples [2 * baselineWindow]sample
	count   int
	born    Tick // older samples serve only as baselines
}

// find returns where a tick's sample is, or belongs.
func (h *history) find(at Tick) (int, bool) {
	return slices.BinarySearchFunc(h.samples[:h.count], at, func(s sample, at Tick) int { return s.at.Since(at) })
}

func (h *history) insert(s sample) {
	i, doubled := h.find(s.at)
	switch {
	case doubled:
	case h.count < len(h.samples):
		copy(h.samples[i+1:], h.samples[i:h.count])
		h.samples[i] = s
		h.count++
	case i > 0:
		copy(h.samples[:], h.samples[1:i])
		h.samples[i-1] = s
	}
}

// interpolator is Snapshot's follower. It shows the past, Delay behind the
// snapshots as they arrive, so that there is nearly always one on each side.
type interpolator struct {
	units           units
	delay, interval float64   // ticks
	histories       []history // by ID
	latency         float64   // a running mean of the snapshots' age on arrival
	timed           Tick      // the last snapshot that went into it
	timings         float64
}

func newInterpolator(c Config) *interpolator {
	return &interpolator{units: c.units(), delay: c.inTicks(c.Delay), interval: float64(c.wholeTicks(c.Interval))}
}

func (v *interpolator) lag() float64 { return v.latency + v.delay }

func (v *interpolator) take(c *replica, rec *record, fresh bool, now Tick) {
	v.histories = grown(v.histories, int(rec.id)+1)
	h, s := &v.histories[rec.id], sample{rec.line.at, coarse(rec.line.pos)}
	if fresh {
		h.count, h.born = 0, s.at
	}
	if rec.kind == kindDelta {
		i, found := h.find(s.at - Tick(rec.age))
		if !found {
			return
		}
		s.pos = h.samples[i].pos.add(rec.moved)
	}
	h.insert(s)
	newest := h.samples[h.count-1]
	c.Line = Line{At: newest.at, Pos: fine(newest.pos).cells()}
	if v.timings == 0 || s.at != v.timed {
		v.timed, v.timings = s.at, v.timings+1
		v.latency += (min(v.units.ticks(maxLatency), float64(now.Since(s.at))) - v.latency) * max(latencyGain, 1/v.timings)
	}
}

func (v *interpolator) show(c *replica, now Tick) {
	h := &v.histories[c.ID]
	// ahead is how many ticks a sample lies after the moment to be shown.
	ahead := func(i int) float64 { return float64(h.samples[i].at.Since(now)) + v.latency + v.delay }
	usable := func(i int) bool { return i >= 0 && h.samples[i].at.Since(h.born) >= 0 }

	i := h.count - 1
	for usable(i-1) && ahead(i-1) > 0 {
		i--
	}
	to := fine(h.samples[i].pos).cells()
	if !usable(i - 1) {
		c.Shown, c.Vel = to, Vec{}
		return
	}
	span := ahead(i) - ahead(i-1)
	if usable(i-2) && h.samples[i-2].pos == h.samples[i-1].pos {
		span = min(span, v.interval) // the silence before was rest, not loss
	}
	perTick := to.Sub(fine(h.samples[i-1].pos).cells()).Scale(1 / span)
	beyond := max(-span, min(v.units.ticks(maxExtrapolation), -ahead(i)))
	if over := -ahead(i) - v.units.ticks(longestGuess); over > 0 {
		beyond = max(0, beyond-over)
	}
	c.Shown, c.Vel = to.Add(perTick.Scale(beyond)), Vec{}
	if beyond == -ahead(i) {
		c.Vel = perTick.Scale(TickRate)
	}
}
