package link

import "time"

// The clock's tuning, in seconds.
const (
	clockSettle = 1.0  // the time constant of the estimate
	clockFollow = 0.4  // the time constant with which Now follows the estimate
	clockJump   = 0.3  // a difference beyond this is a jump rather than noise
	clockRewind = 0.5  // how long samples must stay behind before the clock goes back
	maxDrift    = 0.03 // the largest difference in rate that is believed
	maxSlew     = 0.1  // how much faster or slower Now runs while it catches up
)

// clockWarmUp is how many samples count alike. After them a sample counts by the
// time since the last, so a pile that waited out a stall counts for little.
const clockWarmUp = 20

// Clock estimates the host's present time from time stamps that arrive late and
// unevenly. It tracks both the offset and its drift, so a host whose clock runs
// at another rate leaves no standing error. The zero value is ready for use.
type Clock struct {
	samples       int
	sampledAt     time.Duration
	offset, drift float64 // the host's time less ours at sampledAt, and its change each second
	knowsRTT      bool
	behind        bool // every sample since behindSince has been far behind the estimate
	behindSince   time.Duration

	shownAt time.Duration
	shown   float64 // the offset that Now last used
}

// Ready reports whether the clock has had a sample.
func (c *Clock) Ready() bool { return c.samples > 0 }

// Sample takes in a packet that was stamped hostTime and arrived now, on a link
// whose round trip is rtt, or 0 if that is not known yet.
func (c *Clock) Sample(now, hostTime, rtt time.Duration) {
	seen := (hostTime + rtt/2 - now).Seconds()
	miss := seen - c.estimate(now)
	switch {
	case !c.Ready() || !c.knowsRTT && rtt > 0 || miss > clockJump:
		c.restart(now, seen)
	case miss >= -clockJump:
		c.blend(now, miss)
	case !c.behind:
		// Delay alone makes a stamp look old, so one such sample proves nothing.
		c.behind, c.behindSince = true, now
	case (now - c.behindSince).Seconds() > clockRewind:
		c.restart(now, seen)
	}
	c.offset, c.sampledAt = c.estimate(now), now
	c.knowsRTT = rtt > 0
}

func (c *Clock) estimate(now time.Duration) float64 {
	return c.offset + c.drift*(now-c.sampledAt).Seconds()
}

func (c *Clock) restart(now time.Duration, offset float64) {
	if !c.Ready() {
		c.shown, c.shownAt = offset, now
	}
	c.samples, c.sampledAt, c.offset, c.drift, c.behind = 1, now, offset, 0, false
}

// blend is a critically damped filter, which starts as a plain mean.
func (c *Clock) blend(now time.Duration, miss float64) {
	step := min((now-c.sampledAt).Seconds(), 0.1) / clockSettle
	weight := step
	if c.samples < clockWarmUp {
		c.samples++
		weight = max(step, 1/float64(c.samples))
	}
	c.offset = c.estimate(now) + miss*weight
	c.drift = clamp(c.drift+miss*step/(4*clockSettle), maxDrift)
	c.sampledAt, c.behind = now, false
}

// Now returns the host's present time. It moves smoothly and never goes back,
// unless the host's time has itself jumped.
func (c *Clock) Now(now time.Duration) time.Duration {
	elapsed := max(now-c.shownAt, 0).Seconds()
	c.shown += c.drift * elapsed
	c.shownAt = now
	if gap := c.estimate(now) - c.shown; gap > clockJump || gap < -clockJump {
		c.shown += gap
	} else {
		c.shown += clamp(gap*min(elapsed/clockFollow, 1), maxSlew*elapsed)
	}
	return now + time.Duration(c.shown*float64(time.Second))
}

func clamp(x, limit float64) float64 { return min(max(x, -limit), limit) }
