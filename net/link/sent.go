package link

import "time"

const (
	// sentWindow covers 400 packets a second for over two seconds.
	sentWindow = 1024
	// sentMemory is how long a packet whose fate is known stays on record, in case it was only late.
	sentMemory = 10 * time.Second
	// pollSlack allows for peers that look at their pipe only once a frame.
	pollSlack = 20 * time.Millisecond
	// ackInterval is how long a healthy peer may keep an ack to itself.
	ackInterval = 200 * time.Millisecond
	// Until a round trip is measured, resending early costs little, while
	// calling packets lost early would start a slow link with false repairs.
	firstResend  = 200 * time.Millisecond
	firstTimeout = 1500 * time.Millisecond
)

type sentPacket struct {
	number        serial
	at            time.Duration
	acked         bool
	close, lone   bool // see spacing
	size, through int  // its bytes; those of all packets up to it
	segments      segmentIDs
}

// sentLog follows our packets to their fate, and measures the path by them.
type sentLog struct {
	packets     []sentPacket // a ring, which grows to sentWindow if it must
	oldest      serial       // the first packet in it
	next        serial       // the number of the next packet
	undecided   serial       // the oldest packet whose fate is unreported
	beyondAcked serial       // one more than the newest packet acked
	// horizon is the latest sending time that the peer's acks speak for: what
	// left well before it and is still not acked did not arrive.
	horizon time.Duration
	// straggle is the furthest behind the horizon that a packet has lately been and still arrived.
	straggle time.Duration
	samples  int
	pacer    pacer
	spacing  spacing
	stats    Stats
}

func (s *sentLog) add(now time.Duration) *sentPacket {
	if int(s.next-s.oldest) == len(s.packets) {
		s.makeRoom(now)
	}
	p := s.slot(s.next)
	*p = sentPacket{number: s.next, at: now}
	s.next++
	return p
}

func (s *sentLog) slot(n serial) *sentPacket { return &s.packets[int(n)&(len(s.packets)-1)] }

// makeRoom forgets the oldest packet, or doubles the ring if that one still matters.
func (s *sentLog) makeRoom(now time.Duration) {
	if len(s.packets) == sentWindow || s.oldest < min(s.undecided, s.beyondAcked-1) && now-s.slot(s.oldest).at > sentMemory {
		s.oldest++
		return
	}
	old := s.packets
	s.packets = make([]sentPacket, max(2*len(old), 16))
	for _, p := range old {
		*s.slot(p.number) = p
	}
}

// find returns a packet's record, or nil if it was never sent or is forgotten.
func (s *sentLog) find(n serial) *sentPacket {
	if n < s.oldest || n >= s.next {
		return nil
	}
	return s.slot(n)
}

func (s *sentLog) plausible(a ack) bool {
	n := s.next.nearest(uint16(a.newest))
	return !a.present || n >= max(0, s.next-maxLeap) && n < s.next
}

func (s *sentLog) acknowledge(now time.Duration, a ack, out *outbox) {
	n := s.next.nearest(uint16(a.newest))
	newest := s.find(n)
	if !a.present || newest == nil {
		return
	}
	timed, rtt := !newest.acked && a.held < maxHeld, max(now-newest.at-a.held, time.Microsecond)
	if timed {
		s.measure(rtt)
	}
	s.straggle -= s.straggle / 256
	for back := 0; back <= 8*a.span; back++ {
		if p := s.find(n - serial(back)); p != nil && !p.acked && a.arrived(back) {
			p.acked = true
			s.pacer.queue.delivered += p.size
			s.straggle = max(s.straggle, min(s.horizon-p.at, maxHeld))
			out.acknowledge(&p.segments)
		}
	}
	if timed && newest.size > 0 {
		s.pacer.sample(now, a.held, rtt, newest)
		s.spacing.sample(rtt, newest)
	}
	s.horizon = max(s.horizon, newest.at+a.held)
	if a.held >= maxHeld && s.samples > 0 {
		// The header cannot say how long the peer has heard nothing, but it has heard nothing up to this ack.
		s.horizon = max(s.horizon, now-s.stats.RTT-pollSlack)
	}
	s.beyondAcked = max(s.beyondAcked, n+1)
}

func (s *sentLog) measure(rtt time.Duration) {
	s.samples++
	if s.samples == 1 {
		s.stats.RTT, s.stats.Jitter = rtt, rtt/8
		return
	}
	weight := time.Duration(min(s.samples, 16))
	s.stats.Jitter += ((rtt - s.stats.RTT).Abs() - s.stats.Jitter) / weight
	s.stats.RTT += (rtt - s.stats.RTT) / weight
}

// resendAfter is how long a reliable segment waits for its ack.
func (s *sentLog) resendAfter() time.Duration {
	if s.samples == 0 {
		return firstResend
	}
	return s.stats.RTT + 2*s.stats.Jitter + ackInterval
}

func (s *sentLog) lost(now time.Duration, p *sentPacket) bool {
	if s.samples == 0 {
		return now-p.at > firstTimeout
	}
	reordering := max(3*s.stats.Jitter, s.straggle+s.straggle/4)
	if p.number >= s.beyondAcked {
		reordering += pollSlack
	}
	return s.horizon-p.at > reordering || now-p.at > s.stats.RTT+s.stats.Jitter+reordering+2*ackInterval
}

func (s *sentLog) fate(now time.Duration) (seq Seq, acked, ok bool) {
	if s.undecided == s.next {
		return 0, false, false
	}
	p := s.find(s.undecided)
	acked = p != nil && p.acked
	if p != nil && !acked && !s.lost(now, p) {
		return 0, false, false
	}
	// A plain mean at first, since a link of a few packets a second would take long to rise from zero.
	lossWeight := 1 / float64(min(s.undecided+16, 128))
	s.stats.Loss *= 1 - lossWeight
	if !acked {
		s.stats.Loss += lossWeight
	}
	s.undecided++
	return Seq(s.undecided - 1), acked, true
}
