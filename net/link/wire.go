package link

import (
	"encoding/binary"
	"iter"
	"time"
)

// An ack's own byte, which follows the header unless the 8 packets before the newest all arrived.
const (
	flagAck   = 1 << 6 // the sender has received something
	flagSolid = 1 << 5 // every packet in the span arrived, so the mask is left out
	spanBits  = 1<<5 - 1
)

const (
	maxHeader = 6 + spanBits
	// maxHeld is the most that the header can say; it means "this long or longer".
	maxHeld = 255 * time.Millisecond
)

// ack tells a sender which of its packets arrived.
type ack struct {
	present bool
	newest  Seq
	held    time.Duration // since newest arrived
	span    int           // the ack also speaks of the 8×span packets before newest
	mask    []byte        // bit i is packet newest-1-i; nil if all of them arrived
}

// arrived reports on the packet that lies back places before the newest.
func (a ack) arrived(back int) bool {
	return back == 0 || a.mask == nil || a.mask[(back-1)/8]&(1<<((back-1)%8)) != 0
}

func (a ack) flags() byte {
	switch {
	case !a.present:
		return 0
	case a.mask == nil:
		return flagAck | flagSolid | byte(a.span)
	}
	return flagAck | byte(a.span)
}

type packet struct {
	seq      Seq
	ack      ack
	segments segmentList
	payload  []byte
}

func (a *ack) parseMask(flags byte, b []byte) (rest []byte, ok bool) {
	if a.span = int(flags & spanBits); flags&flagSolid != 0 {
		return b, true
	}
	if len(b) < a.span {
		return nil, false
	}
	a.mask = b[:a.span]
	return b[a.span:], true
}

func (p *packet) parseBody(reliable bool, b []byte) (ok bool) {
	p.payload = b
	for more := reliable; more; {
		var s wireSegment
		if s, p.payload, ok = parseSegment(p.payload); !ok {
			return false
		}
		more = s.more
	}
	p.segments = b[:len(b)-len(p.payload)]
	return true
}

const (
	segmentHeader = 4
	segmentMore   = 1 << 15 // in the length field: another segment follows
	maxSegment    = MaxDatagram - MinPayload - maxHeader - segmentHeader
)

// wireSegment is a numbered piece of the reliable stream.
type wireSegment struct {
	id   uint16
	more bool
	data []byte
}

func appendSegment(buf []byte, id serial, data []byte) []byte {
	buf = binary.BigEndian.AppendUint16(buf, uint16(len(data)))
	buf = binary.BigEndian.AppendUint16(buf, uint16(id))
	return append(buf, data...)
}

// markMore notes in the segment that starts b that another follows it.
func markMore(b []byte) { b[0] |= segmentMore >> 8 }

func parseSegment(b []byte) (s wireSegment, rest []byte, ok bool) {
	if len(b) < segmentHeader {
		return s, nil, false
	}
	field := binary.BigEndian.Uint16(b)
	size, body := int(field&^segmentMore), b[segmentHeader:]
	if size == 0 || size > maxSegment || size > len(body) {
		return s, nil, false
	}
	return wireSegment{binary.BigEndian.Uint16(b[2:]), field&segmentMore != 0, body[:size]}, body[size:], true
}

// segmentList is the segments of one packet, known to be well formed.
type segmentList []byte

func (l segmentList) all() iter.Seq[wireSegment] {
	return func(yield func(wireSegment) bool) {
		for s, rest, ok := parseSegment(l); ok && yield(s); {
			s, rest, ok = parseSegment(rest)
		}
	}
}
