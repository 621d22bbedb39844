package reckon

// receipt remembers one record until its packet's fate is known.
type receipt struct {
	pos   point
	id    ID
	cause Cause
	band  uint8
}

// flight is a packet whose fate is not known yet.
type flight struct {
	packet   Packet
	receipts uint16
	sent     Tick
}

// flights lists the packets on their way, oldest first.
type flights struct {
	packets  queue[flight]
	receipts queue[receipt]
}

func (f *flights) add(p Packet, now Tick, receipts int) {
	f.packets.push(flight{p, uint16(receipts), now})
}

func (s *sender) Acked(p Packet) { s.resolve(p, true) }

func (s *sender) Lost(p Packet) { s.resolve(p, false) }

// resolve settles packet p, which may have carried nothing of ours. Any earlier
// packet that the caller passed over counts as lost.
func (s *sender) resolve(p Packet, acked bool) {
	for packets := &s.flights.packets; packets.size > 0 && int16(p-packets.first().packet) >= 0; {
		f := packets.pop()
		s.path.learn(s.now.Since(f.sent), acked && f.packet == p)
		for range f.receipts {
			s.resolveRecord(s.flights.receipts.pop(), f.sent, acked && f.packet == p)
		}
	}
}

func (s *sender) resolveRecord(note receipt, sent Tick, acked bool) {
	if !acked {
		s.report(note, true)
	}
	p := &s.pairs[note.id]
	switch {
	case sent.Since(p.since) < 0: // about an earlier appearance
	case note.cause == removal:
		if !acked {
			p.pending = removal
		}
	default:
		p.inFlight--
		p.known = p.known || acked
		if s.rule.resolved(note, sent, acked, p) {
			p.pending = Repair
		}
	}
}

// queue is a ring that grows when it is full.
type queue[T any] struct {
	ring       []T
	head, size int
}

func (q *queue[T]) push(item T) {
	if q.size == len(q.ring) {
		ring := make([]T, q.size+q.size/4+16)
		copy(ring[copy(ring, q.ring[q.head:]):], q.ring[:q.head])
		q.ring, q.head = ring, 0
	}
	tail := q.head + q.size
	if tail >= len(q.ring) {
		tail -= len(q.ring)
	}
	q.ring[tail] = item
	q.size++
}

func (q *queue[T]) first() T { return q.ring[q.head] }

func (q *queue[T]) pop() T {
	item := q.first()
	q.size--
	if q.head++; q.head == len(q.ring) {
		q.head = 0
	}
	return item
}
