package replicate

import (
	"slices"

	"deadreckon/net/link"
	"deadreckon/net/measure"
)

// A post that outgrows a datagram travels in pieces, each with the post's serial, its own index and their count.
const (
	pieceHeader = 4
	pieceSize   = link.MaxDatagram - pieceHeader
	maxPieces   = (MaxMessage + pieceSize - 1) / pieceSize
)

// Post sends up to 64 KiB at once, in datagrams of its own, to [Client.OnPost]. It arrives
// whole or not at all, and is never sent again. It suits debug data, as which it is billed, and a challenge from [Host.Admit].
func (p *Peer) Post(data []byte) error {
	h := p.host
	switch {
	case len(data) > MaxMessage:
		return errMessageSize
	case len(data) <= pieceSize:
		h.buffer = append(append(h.buffer[:0], postDatagram), data...)
		p.sendPost(h.buffer)
		return nil
	}
	p.posts++
	count := (len(data) + pieceSize - 1) / pieceSize
	for i := range count {
		h.buffer = append(h.buffer[:0], postPieceDatagram, p.posts, byte(i), byte(count))
		h.buffer = append(h.buffer, data[i*pieceSize:min((i+1)*pieceSize, len(data))]...)
		p.sendPost(h.buffer)
	}
	return nil
}

func (p *Peer) sendPost(datagram []byte) {
	billPost(&p.bill.Down, len(datagram), p.overhead, p.admitted)
	p.pipe.Send(p.host.now, datagram)
}

// billPost counts a datagram of a post. Like a hello, one to a newcomer is not counted.
func billPost(down *measure.Traffic, size, overhead int, admitted bool) {
	if admitted {
		down.Packet(size, overhead)
		down.Itemize(measure.Debug, size)
	}
}

func (c *Client) readPost(datagram []byte) error {
	post, whole, err := c.post.add(datagram)
	billPost(&c.post.bill.Down, len(datagram), c.pipe.Info().Overhead, c.answered)
	billPost(&c.stats.Bill.Down, len(datagram), c.pipe.Info().Overhead, c.answered)
	if !whole {
		return err
	}
	if c.FreePost != nil && c.FreePost(post) {
		c.stats.Bill = c.stats.Bill.Since(c.post.bill)
	}
	if c.post.bill = (measure.Bill{}); c.OnPost != nil {
		c.OnPost(post)
		c.helloAt = c.now // it may have been a challenge
	}
	return nil
}

// IsPost reports whether a datagram from a host is of a post, for a pipe that routes those apart.
func IsPost(datagram []byte) bool {
	return len(datagram) > 0 && (datagram[0] == postDatagram || datagram[0] == postPieceDatagram)
}

// postPieces puts the latest large post together.
type postPieces struct {
	serial, count uint8
	missing       uint64 // by index
	data          []byte
	bill          measure.Bill // of what has come of the latest post
}

// add takes a datagram of a post, and returns the post if it is now whole.
func (p *postPieces) add(datagram []byte) (post []byte, whole bool, err error) {
	if datagram[0] == postDatagram {
		p.bill = measure.Bill{}
		return datagram[1:], true, nil
	}
	if len(datagram) <= pieceHeader {
		return nil, false, errMalformed
	}
	serial, index, count, piece := datagram[1], datagram[2], datagram[3], datagram[pieceHeader:]
	if index >= count || count > maxPieces || len(piece) > pieceSize || index < count-1 && len(piece) < pieceSize {
		return nil, false, errMalformed
	}
	if size := int(count) * pieceSize; serial != p.serial || count != p.count {
		*p = postPieces{serial, count, 1<<count - 1, slices.Grow(p.data[:0], size)[:size], measure.Bill{}}
	}
	if p.missing&(1<<index) == 0 {
		return nil, false, nil
	}
	p.missing &^= 1 << index
	if end := int(index)*pieceSize + copy(p.data[int(index)*pieceSize:], piece); index == count-1 {
		p.data = p.data[:end]
	}
	return p.data, p.missing == 0, nil
}
