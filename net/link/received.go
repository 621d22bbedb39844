package link

import (
	"slices"
	"time"
)

const (
	receivedWindow = 256
	// ackRepeats is how many packets report each arrival. At 25% loss, all of
	// them go missing once in 4,096 times.
	ackRepeats = 6
)

// receivedLog remembers which of the peer's recent packets arrived.
type receivedLog struct {
	newest   serial // -1 until something arrives
	newestAt time.Duration
	arrived  [receivedWindow]bool
	// oldest is the oldest arrival in each of the last gaps between our own
	// packets, the present gap first. An ack reaches back to the least of them.
	oldest [ackRepeats]serial
	mask   [spanBits]byte
}

func newReceivedLog() receivedLog {
	r := receivedLog{newest: -1}
	for i := range r.arrived {
		r.arrived[i] = true // what lies before packet 0 is not a hole
	}
	return r
}

func (r *receivedLog) slot(n serial) *bool { return &r.arrived[uint64(n)%receivedWindow] }

// admit returns the full number of a packet, unless it must be refused.
func (r *receivedLog) admit(seq Seq) (serial, error) {
	n := r.newest.nearest(uint16(seq))
	switch {
	case n < 0 || n > r.newest+maxLeap:
		return 0, ErrMalformed
	case n <= r.newest-receivedWindow:
		return 0, ErrTooOld
	case n <= r.newest && *r.slot(n):
		return 0, ErrDuplicate
	}
	return n, nil
}

func (r *receivedLog) add(now time.Duration, n serial) {
	if n > r.newest {
		for skipped := max(r.newest+1, n-receivedWindow); skipped < n; skipped++ {
			*r.slot(skipped) = false
		}
		r.newest, r.newestAt = n, now
	}
	*r.slot(n) = true
	r.oldest[0] = min(r.oldest[0], n)
}

// report returns the ack for the next packet out. Its mask is valid until the next call.
func (r *receivedLog) report(now time.Duration) ack {
	if r.newest < 0 {
		return ack{}
	}
	reach := max(r.newest-slices.Min(r.oldest[:]), 0)
	copy(r.oldest[1:], r.oldest[:])
	r.oldest[0] = r.newest + 1

	a := ack{present: true, newest: Seq(r.newest), held: now - r.newestAt, span: max(int(min((reach+7)/8, spanBits)), 1)}
	clear(r.mask[:])
	for i := range 8 * a.span {
		if *r.slot(r.newest - 1 - serial(i)) {
			r.mask[i/8] |= 1 << (i % 8)
		} else {
			a.mask = r.mask[:a.span]
		}
	}
	return a
}
