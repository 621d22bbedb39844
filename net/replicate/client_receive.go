package replicate

import (
	"bytes"
	"cmp"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// receiving is a client's side of the host's stream.
type receiving struct {
	// The stream that the host is sending, and a packet from which on it has.
	stream     streamName
	streamFrom link.Seq
	streaming  bool

	receiver, next reckon.Receiver // of reading; of the newest Setup, until its first packet
	reading        streamName
	config         reckon.Config // of receiver
	unreadable     int           // payloads that receivers have refused

	// Of the packet being read.
	incoming  stamp
	newsBits  []int // by channel
	positions []byte
}

// Poll reads what has arrived, and moves nothing. Step does so too; call Poll
// first only to act on the host's newest word within the same frame.
func (c *Client) Poll(now time.Duration) error {
	if c.now = now; !c.started {
		c.started, c.heard, c.helloAt, c.steppedAt = true, now, now, now
	}
	if c.check() != nil {
		return c.err
	}
	c.greet()
	c.readMessages()
	for c.err == nil {
		datagram, ok := c.pipe.Receive(now)
		if !ok {
			break
		}
		if err := c.read(datagram); err != nil {
			c.Dropped[err.Error()]++
		}
	}
	limit := usualTimeout // longer than any transport takes to report its own failure
	if c.answered {
		limit = cmp.Or(c.Timeout, limit)
	}
	if c.err == nil && now-c.heard > limit {
		c.err = ErrSilent
	}
	if c.err = cmp.Or(c.err, c.pipe.Err()); c.err != nil {
		c.pipe.Close()
	} else if c.ready {
		c.sampleClock()
	}
	return c.err
}

func (c *Client) read(datagram []byte) error {
	switch {
	case link.IsPacket(datagram):
		c.stats.Bill.Down.Packet(len(datagram), c.pipe.Info().Overhead)
		return c.readPacket(c.now-c.pipe.Waited(), datagram)
	case IsPost(datagram):
		return c.readPost(datagram)
	case len(datagram) > 0 && datagram[0] == goodbyeDatagram:
		why, err := parseGoodbye(datagram[1:])
		if err == nil {
			c.err = why
		}
		return err
	}
	return errMalformed
}

func (c *Client) readPacket(arrived time.Duration, packet []byte) error {
	// A bad payload is not acknowledged, so that the host sends its news again.
	seq, payload, err := c.link.Peek(packet)
	if err != nil {
		return err
	}
	wasReady, down := c.ready, &c.stats.Bill.Down
	if wasReady {
		if err := c.parse(seq, payload); err != nil {
			return err
		}
	}
	c.link.Open(arrived, packet) // as sound as when it was peeked at
	c.heard, c.urgent, c.answered = c.now, c.urgent || !c.answered || !wasReady && c.link.ReliableBytesReceived() > 0, true
	down.Itemize(measure.Messages, c.link.ReliableBytesReceived())
	if c.readMessages(); !c.ready || c.err != nil {
		return nil
	}
	if !wasReady {
		if err := c.parse(seq, payload); err != nil {
			return err
		}
	}
	for i, bits := range c.newsBits {
		channel := c.news[i].about()
		if channel.kind == extraChannel {
			bits-- // their end is framing, which a client pays with no extras too
		}
		c.spare.add(down, channel.item(), bits)
	}
	down.Itemize(measure.Positions, len(c.positions))
	c.noteStamp(seq, arrived)
	if !c.incoming.streaming || !c.ofPresentStream(seq) || !c.fitReceiver() {
		return nil
	}
	for _, channel := range c.news {
		channel.takeNews(c.incoming.tick)
	}
	if len(c.positions) > 0 && c.receiver.Read(reckon.Packet(seq), c.incoming.tick, c.positions) != nil {
		c.unreadable++
		return errMalformed
	}
	return nil
}

// readMessages leaves messages in the link while the game takes none, which in the end holds the host back.
func (c *Client) readMessages() {
	for c.err == nil && !c.messages.full() {
		message, ok := c.link.Message()
		if !ok {
			return
		}
		if setup, ok := bytes.CutPrefix(message, []byte{setupMessage}); ok {
			if c.err = c.readSetup(setup); c.err != nil {
				c.Close()
			}
		} else if message = bytes.TrimPrefix(message, []byte{escapedMessage}); c.OnMessage != nil {
			c.OnMessage(message)
		} else {
			c.messages.push(message)
		}
	}
}

// parse undoes Peer.sendPacket, and changes nothing that lasts.
func (c *Client) parse(seq link.Seq, payload []byte) error {
	r := &c.reader
	*r = bitpack.NewReader(payload)
	c.incoming, c.newsBits = readStamp(r, c.rate, c.recentTick()), c.newsBits[:0]
	for i := 0; i < len(c.news) && c.incoming.streaming; i++ {
		before := r.Left()
		c.news[i].readNews(r, seq, c.incoming.tick)
		c.newsBits = append(c.newsBits, before-r.Left())
	}
	if c.positions = r.Rest(); r.Failed() || !c.incoming.streaming && len(c.positions) > 0 {
		return errMalformed
	}
	return c.checkTick(seq, c.incoming.tick)
}

// ofPresentStream reports whether the incoming packet belongs to the newest stream that the host has begun.
func (c *Client) ofPresentStream(seq link.Seq) bool {
	const longAgo = 1024 // packets; streamFrom follows at that distance, so that the numbers never wrap past it
	since := int16(seq - c.streamFrom)
	if c.streaming && since > longAgo {
		c.streamFrom = seq - longAgo
	}
	switch {
	case !c.incoming.named:
		return c.streaming && since > 0
	case c.streaming && c.incoming.name == c.stream:
		return true
	case c.streaming && since < 0:
		return false
	}
	c.streaming, c.stream, c.streamFrom = true, c.incoming.name, seq
	return true
}

// fitReceiver reports whether there is a receiver for the present stream, after making one if that is due.
func (c *Client) fitReceiver() bool {
	if c.next != nil && c.stream.epoch == c.setupEpoch {
		c.useReceiver(c.next)
		c.next, c.reading, c.config = nil, c.stream, c.setup.Config
	}
	if c.receiver == nil || c.stream.epoch != c.reading.epoch {
		return false // overtaken by a newer epoch
	}
	if c.reading != c.stream {
		// After an outage, things are placed outright: there is nothing on the screen worth converging from.
		receiver, _ := reckon.NewReceiver(c.config) // it has made one before
		c.useReceiver(receiver)
		c.reading = c.stream
	}
	return true
}
