package transport

import "time"

// bottleneck is a first-in, first-out queue in front of a slow link. It works
// out at once when a datagram will leave, so it holds no datagrams itself.
type bottleneck struct {
	phase time.Duration // where in a model's schedule this link starts

	idleAt   time.Duration // when the fixed capacity has sent all that it was given
	schedule *Schedule
	chance   int64 // the schedule's first chance with room left
	used     int   // bytes of that chance
}

// admit returns when the first and the last byte of a datagram leave. If the
// first would wait beyond the limit, the datagram is refused and takes no room.
func (b *bottleneck) admit(now time.Duration, size, capacity int, schedule *Schedule, limit time.Duration) (first, last time.Duration, ok bool) {
	next := *b
	first, last = now, now
	if capacity > 0 {
		first = max(now, next.idleAt)
		last = first + time.Duration(size)*time.Second/time.Duration(capacity)
		next.idleAt = last
	}
	if schedule != nil {
		start, end := next.take(schedule, last, size)
		first, last = first+start-last, end
	}
	if ok = first-now <= limit; ok {
		*b = next
	}
	return first, last, ok
}

// take uses a schedule as Mahimahi does: small datagrams share a chance, a large
// one spans several, and a chance that finds the queue empty is lost.
func (b *bottleneck) take(s *Schedule, now time.Duration, size int) (first, last time.Duration) {
	var shift time.Duration
	if s.modelled {
		shift = b.phase
	}
	if b.schedule != s || s.time(b.chance) < now+shift {
		b.schedule, b.chance, b.used = s, s.next(now+shift), 0
	}
	first = s.time(b.chance) - shift
	last = s.time(b.chance+int64((b.used+max(size, 1)-1)/chanceBytes)) - shift
	b.chance, b.used = b.chance+int64((b.used+size)/chanceBytes), (b.used+size)%chanceBytes
	return first, last
}
