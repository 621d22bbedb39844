package link

import (
	"encoding/binary"
	"time"
)

const (
	// segmentWindow is how many segments may be under way, from the oldest not acked.
	segmentWindow = 256
	// At most burstPackets carry reliable data in one burstPeriod, so that a
	// large message does not overflow the queues on its path.
	burstPackets = 4
	burstPeriod  = 15 * time.Millisecond
)

// segmentIDs lists the segments that one packet carried.
type segmentIDs struct {
	first   serial // the ids are offsets from this
	offsets [15]uint8
	count   uint8
}

type outSegment struct {
	start, end int64 // places in the stream
	sentAt     time.Duration
	acked      bool
}

// outbox is the sending half of the reliable stream. Messages are laid end to
// end behind their lengths, and cut into segments only as they first leave, so
// that small messages share a segment and large ones span many.
type outbox struct {
	stream       []byte
	base         int64 // the place of stream[0]
	done, cut    int64 // all before done is acked; all before cut is in a segment
	segments     [segmentWindow]outSegment
	oldest, next serial
	burstAt      time.Duration
	burst        int
}

func (o *outbox) end() int64   { return o.base + int64(len(o.stream)) }
func (o *outbox) backlog() int { return int(o.end() - o.done) }

func (o *outbox) queue(message []byte) error {
	if len(message) > MaxMessage {
		return ErrMessageSize
	}
	if o.backlog()+len(message) >= MaxBacklog {
		return ErrBacklog
	}
	if spent := int(o.done - o.base); spent > len(o.stream)/2 {
		o.stream, o.base = o.stream[:copy(o.stream, o.stream[spent:])], o.done
	}
	o.stream = append(binary.AppendUvarint(o.stream, uint64(len(message))), message...)
	return nil
}

func (o *outbox) canCut() bool { return o.cut < o.end() && o.next-o.oldest < segmentWindow }

func (o *outbox) resting(now time.Duration) bool {
	return o.burst >= burstPackets && now-o.burstAt < burstPeriod
}

func (s *outSegment) overdue(now, resendAfter time.Duration) bool {
	return !s.acked && now-s.sentAt >= resendAfter
}

func (o *outbox) due(now, resendAfter time.Duration) bool {
	if o.resting(now) {
		return false
	}
	for id := o.oldest; id < o.next; id++ {
		if o.segments[id%segmentWindow].overdue(now, resendAfter) {
			return true
		}
	}
	return o.canCut()
}

// appendDue appends overdue segments and then a new one, in at most room bytes.
func (o *outbox) appendDue(buf []byte, room int, now, resendAfter time.Duration, carried *segmentIDs) []byte {
	if o.resting(now) {
		return buf
	}
	carried.first = o.oldest
	limit, previous := len(buf)+room, -1
	for id := o.oldest; id <= o.next && int(carried.count) < len(carried.offsets); id++ {
		s, space := &o.segments[id%segmentWindow], int64(min(limit-len(buf)-segmentHeader, maxSegment))
		if id == o.next {
			if !o.canCut() || space <= 0 {
				break
			}
			*s = outSegment{start: o.cut, end: min(o.end(), o.cut+space)}
			o.cut = s.end
			o.next++
		} else if !s.overdue(now, resendAfter) || s.end-s.start > space {
			continue
		}
		if previous >= 0 {
			markMore(buf[previous:])
		}
		previous, s.sentAt = len(buf), now
		buf = appendSegment(buf, id, o.stream[s.start-o.base:s.end-o.base])
		carried.offsets[carried.count] = uint8(id - carried.first)
		carried.count++
	}
	if carried.count > 0 {
		if now-o.burstAt >= burstPeriod {
			o.burstAt, o.burst = now, 0
		}
		o.burst++
	}
	return buf
}

func (o *outbox) acknowledge(carried *segmentIDs) {
	for _, offset := range carried.offsets[:carried.count] {
		if id := carried.first + serial(offset); id >= o.oldest {
			o.segments[id%segmentWindow].acked = true
		}
	}
	for ; o.oldest < o.next && o.segments[o.oldest%segmentWindow].acked; o.oldest++ {
		o.done = o.segments[o.oldest%segmentWindow].end
	}
}
