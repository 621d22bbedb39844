package link

import "time"

const (
	// A round trip counts as queued when it exceeds the shortest by queueSlack
	// and two and a half times the path's own noise. A queue is believed after queueSamples
	// such round trips in a row that span queueSpan.
	queueSlack   = 25 * time.Millisecond
	queueSamples = 3
	queueSpan    = 250 * time.Millisecond

	backOff  = 0.8     // of the rate at which the path delivered
	minRate  = 800     // bytes a second: enough for acks and a little news
	maxRate  = 1 << 20 // beyond it there is no limit
	maxDrain = 1500 * time.Millisecond

	// The rate grows by this fraction a second, and ever faster once it is probeAbove times the last capacity.
	slowGrowth = 0.015
	probeAbove = 1.1

	// packetTime bounds how long one packet may occupy a narrow path.
	packetTime = 90 * time.Millisecond
	minRoom    = 80
	// The first packets after a cut are that small, to time the path with no queue and little to carry.
	smallPackets = 4
	// fastSamples round trips in a row that are too short for the rate raise it by a quarter.
	fastSamples = 5
	// pacingCredit is unused time that may be made up, for callers that send only once a tick.
	pacingCredit = 17 * time.Millisecond
)

// pacer keeps a sender below the capacity of its path. It sets no limit until
// round trips show a standing queue. Then it takes the rate at which that queue
// was served as the capacity, waits for it to drain, and stays a little below.
// Loss is no signal, since wireless links lose packets at any rate.
type pacer struct {
	rate     float64       // bytes a second; 0 for no limit
	capacity float64       // as last measured
	freeAt   time.Duration // when the path will have carried all that was sent
	sent     int           // bytes, ever

	samples            int
	shortest, previous time.Duration // round trips
	noise              time.Duration // the mean change from one round trip to the next
	sampledAt, cutAt   time.Duration
	drained            bool // a round trip since the last cut has met no queue
	small              int  // packets still to be kept small
	fast               int  // round trips in a row that were too short for the rate
	queue              queueRun
}

// queueRun is the latest round trips, all of which met a queue.
type queueRun struct {
	samples         int
	since           time.Duration // when the peer received the first
	delivered       int           // bytes since then
	first, shortest time.Duration
}

func (p *pacer) takes(bytes int) time.Duration {
	if p.rate == 0 {
		return 0
	}
	return time.Duration(float64(bytes) / p.rate * float64(time.Second))
}

func (p *pacer) spend(now time.Duration, packet *sentPacket, bytes int) {
	p.sent, p.small = p.sent+bytes, max(p.small-1, 0)
	packet.size, packet.through = bytes, p.sent
	p.freeAt = max(p.freeAt, now-pacingCredit) + p.takes(bytes)
}

func (p *pacer) room(now time.Duration) int {
	switch {
	case p.rate == 0:
		return MaxDatagram
	case now < p.freeAt:
		return 0
	case p.small > 0:
		return minRoom
	}
	return min(max(int(p.rate*packetTime.Seconds()), minRoom), MaxDatagram)
}

// sample takes the round trip of a packet that the peer held for a time before its ack arrived now.
func (p *pacer) sample(now, held, rtt time.Duration, packet *sentPacket) {
	if p.samples++; p.samples == 1 {
		p.shortest, p.previous, p.sampledAt = rtt, rtt, now
	}
	elapsed := min(now-p.sampledAt, time.Second)
	p.shortest, p.sampledAt = min(p.shortest, rtt), now
	if packet.at < p.cutAt {
		return // it met the queue that has been dealt with
	}
	unqueued := rtt - p.takes(max(packet.size-minRoom, 0))
	// A queue that starts to build must not pass for noise, so no one change counts for much.
	change := min((unqueued - p.previous).Abs(), 2*p.noise+queueSlack)
	if p.previous = unqueued; p.queue.samples == 0 {
		p.noise += (change - p.noise) / time.Duration(min(p.samples+2, 16))
	}

	if unqueued-p.shortest <= queueSlack+5*p.noise/2 {
		p.queue, p.drained = queueRun{}, true
		p.grow(elapsed, rtt, packet.size)
		return
	}
	q := &p.queue
	if q.samples++; q.samples == 1 {
		*q = queueRun{samples: 1, since: now - held, first: rtt, shortest: rtt}
	}
	q.shortest = min(q.shortest, rtt)
	if span := now - held - q.since; q.samples >= queueSamples && span >= queueSpan {
		p.cut(now, held, rtt, float64(q.delivered)/span.Seconds(), p.sent-packet.through)
	}
}

func (p *pacer) cut(now, held, rtt time.Duration, delivery float64, flying int) {
	q := p.queue
	p.queue = queueRun{}
	if p.rate > 0 && !p.drained && (rtt-q.first).Abs() < queueSlack+p.noise {
		// Draining did not shorten the trip, and it is not growing: the path itself is longer now.
		p.shortest, p.capacity = q.shortest, p.rate/2
		return
	}
	p.rate, p.capacity = max(backOff*delivery, minRate), max(delivery, minRate)
	// The path has gone on carrying what followed the acked packet while its ack came back.
	drain := min(max(p.takes(flying)-held-p.shortest/2, 0), maxDrain)
	p.freeAt, p.cutAt, p.drained, p.fast, p.small = now+drain, now, false, 0, smallPackets
}

func (p *pacer) grow(elapsed, rtt time.Duration, size int) {
	if p.rate == 0 {
		return
	}
	p.rate *= 1 + (slowGrowth+min(max(p.rate/p.capacity-probeAbove, 0), 1))*elapsed.Seconds()
	// A packet that came through far sooner than the rate allows shows that the path is wider.
	if takes := p.takes(size - minRoom); takes >= packetTime/3 {
		if p.fast++; rtt-p.shortest > takes/4+p.noise {
			p.fast = 0
		}
		if p.fast == fastSamples {
			p.rate, p.fast = p.rate*1.25, 0
		}
	}
	if p.rate > maxRate {
		p.rate = 0
	}
}
