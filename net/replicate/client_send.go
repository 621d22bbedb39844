package replicate

import (
	"errors"
	"slices"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/measure"
)

// A change of move, an action or a message leaves as soon as the path is free. Otherwise a packet leaves
// only when the last one is as old as the least of these that applies.
const (
	keepAliveEvery = 190 * time.Millisecond // acks, the clock and the stance
	lossyEvery     = 95 * time.Millisecond  // on a lossy path, where the host has more to repair
	repeatAfter    = 30 * time.Millisecond  // on a lossy path, a change of move that has been sent only once
	probeEvery     = 45 * time.Millisecond  // while the host is silent, or has yet to start the stream

	// Each frame as long as this sends a packet. Acks that waited for the next would be so late that the host would count losses.
	longFrame = keepAliveEvery / 2

	// Packets that only repeat or acknowledge keep this many spacings apart, which leaves a narrow path free for inputs.
	spareSpacings = 4

	lossyAbove  = 0.05
	silentAfter = 500 * time.Millisecond

	helloEvery = 100 * time.Millisecond
	// setupTime is how long after its last hello a client expects a Setup. After that it may be in a lobby.
	setupTime = 5 * time.Second
	maxHello  = 1000 // bytes
)

// sending times a client's packets.
type sending struct {
	helloAt, sentAt time.Duration
	urgent          bool // something should not wait
	changed, repeat bool // a change of move has not been sent at all; only once
	gap             bool // a packet of the host's is missing; the sooner it hears of that, the sooner it repairs it
}

// repeated is an input that rides in every packet until one of them is acknowledged.
type repeated[T any] struct {
	item  T
	sent  bool
	since link.Seq // every packet from this one on has carried it
}

func (r *repeated[T]) sentIn(seq link.Seq) {
	if !r.sent {
		r.sent, r.since = true, seq
	}
}

// unacked removes the inputs that an acknowledged packet carried.
func unacked[T any](inputs []repeated[T], seq link.Seq) []repeated[T] {
	return slices.DeleteFunc(inputs, func(r repeated[T]) bool { return r.sent && int16(seq-r.since) >= 0 })
}

func (c *Client) greet() {
	if c.answered || c.now < c.helloAt {
		return
	}
	hello := []byte{helloDatagram}
	if c.Hello != nil {
		hello = append(hello, c.Hello()...)
	}
	if len(hello) > 1+maxHello {
		c.fail(errors.New("a hello is limited to 1,000 bytes: send the rest as a message"))
		return
	}
	c.pipe.Send(c.now, hello)
	c.helloAt = c.now + helloEvery
}

func (c *Client) send() {
	for seq, acked, ok := c.link.Fate(c.now); ok; seq, acked, ok = c.link.Fate(c.now) {
		for i := 0; acked && i < len(c.inputs); i++ {
			c.inputs[i].acked(seq)
		}
	}
	// What happens while the path is busy shares the next packet, which would otherwise wait behind more.
	age, spacing := c.now-c.sentAt, c.link.Spacing()
	if age < spacing {
		return
	}
	patience := max(c.patience(), min(spareSpacings*spacing, keepAliveEvery))
	for due := c.urgent || c.changed || age >= patience; due || c.link.Due(c.now); due = false {
		c.sendPacket()
		c.sentAt, c.repeat, c.urgent, c.changed, c.gap = c.now, c.changed, false, false, false
	}
}

// patience returns how long after the last packet the next is due, if nothing happens.
func (c *Client) patience() time.Duration {
	lossy := c.link.Stats().Loss > lossyAbove
	switch {
	case c.gap:
		return 0
	case lossy && c.repeat:
		return repeatAfter
	case c.now-c.heard > silentAfter || c.next != nil || !c.ready && c.now-c.helloAt < setupTime:
		// However narrow the path is, a packet has crossed it in half a round trip.
		return min(max(probeEvery, c.link.ShortestRTT()/2), keepAliveEvery)
	case lossy:
		return lossyEvery
	}
	return keepAliveEvery
}

// sendPacket echoes the newest Setup until its stream has begun. It has inputs only once a Setup has shown that the host can read them.
func (c *Client) sendPacket() {
	datagram, seq := c.link.Begin(c.now, c.buffer[:0])
	w, before := &c.writer, len(datagram)
	*w = bitpack.NewWriter(datagram)
	hasInputs := w.Flag(c.ready && len(c.inputs) > 0)
	if w.Flag(c.next != nil) {
		w.Put(uint32(c.setupEpoch), 8)
	}
	if hasInputs {
		w.Put(uint32(c.command), c.rate.stampBits())
		for _, channel := range c.inputs {
			channel.writeInput(w, seq, 8*(link.MaxDatagram-before-len(c.inputs)))
		}
	}
	if c.buffer = w.Bytes(); len(c.buffer) > link.MaxDatagram {
		c.fail(errors.New("the stances do not fit in a packet: keep them under 150 bytes in all"))
	}
	up, overhead := &c.stats.Bill.Up, c.pipe.Info().UpOverhead()
	up.Packet(len(c.buffer), overhead)
	up.Itemize(measure.Messages, c.link.ReliableBytesSent())
	up.Itemize(measure.Inputs, len(c.buffer)-before)
	c.link.Sent(c.now, len(c.buffer)+overhead)
	c.pipe.Send(c.now, c.buffer)
}
