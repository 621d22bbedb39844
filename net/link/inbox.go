package link

import "encoding/binary"

// inbox is the receiving half of the reliable stream. Segments stay in their
// slots until a message needs them, which bounds what an unread link holds.
type inbox struct {
	slots  [segmentWindow][]byte // empty while missing
	next   serial                // the segment that continues stream
	stream []byte
	read   int  // how much of stream has been handed out
	broken bool // the peer announced an impossible message, so the stream has no more meaning
}

func (in *inbox) fits(segments segmentList) bool {
	for s := range segments.all() {
		if in.next.nearest(s.id) >= in.next+segmentWindow {
			return false
		}
	}
	return true
}

func (in *inbox) store(segments segmentList) {
	for s := range segments.all() {
		if id := in.next.nearest(s.id); id >= in.next {
			slot := &in.slots[id%segmentWindow]
			*slot = append((*slot)[:0], s.data...)
		}
	}
}

func (in *inbox) message() ([]byte, bool) {
	for !in.broken {
		unread := in.stream[in.read:]
		size, n := binary.Uvarint(unread)
		if n < 0 || size > MaxMessage {
			in.broken = true
			break
		}
		if end := n + int(size); n > 0 && end <= len(unread) {
			in.read += end
			return unread[n:end:end], true
		}
		slot := &in.slots[in.next%segmentWindow]
		if len(*slot) == 0 {
			break
		}
		in.stream, in.read = append(in.stream[:copy(in.stream, unread)], *slot...), 0
		*slot = (*slot)[:0]
		in.next++
	}
	return nil, false
}
