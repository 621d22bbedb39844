package replicate

import "time"

// outageAfter is how long a client may be silent, or late with its acks, before the host stops streaming to it.
const outageAfter = 750 * time.Millisecond

// outage is whether a client's link is out. While it is, the host sends only
// empty packets, so that no stale news queues up. Then the stream starts afresh.
type outage struct {
	on      bool
	heard   time.Duration // the last input
	back    bool          // an input has come after a silence
	endedAt time.Duration
}

func (o *outage) hear(now time.Duration) {
	o.back, o.heard = o.back || o.on && now-o.heard > outageAfter, now
}

// watch reports whether an outage has just ended. Unanswered is how long the host's packets have gone without an ack.
func (o *outage) watch(now, unanswered, rtt time.Duration) (ended bool) {
	if !o.on {
		o.on = now-o.heard > outageAfter || min(unanswered, now-o.endedAt) > rtt+outageAfter
		return false
	}
	if ended = o.back || now-o.heard <= outageAfter && unanswered < rtt+outageAfter/2; ended {
		o.on, o.back, o.endedAt = false, false, now
	}
	return ended
}
