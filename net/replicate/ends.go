// Package replicate wires package reckon to a network: the scene, the link, the
// acks and the clock, for games that want them as they come.
//
// A [Host] takes the truth once a tick and streams it to each [Peer]. At the
// other end of each pipe a [Client] keeps the copies to draw. Both also carry
// the game's own reliable messages. A [Pair] is the same two ends joined by a
// simulated network, for measuring. A game with packets of its own needs only
// [Acks]. docs/library.md has a complete program.
//
// Nothing here blocks, reads a clock or starts a goroutine, and nothing is safe
// for concurrent use.
package replicate

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

const (
	// ackEvery is the least time between two packets that only acknowledge, and
	// the most that the link lets an ack wait.
	ackEvery = 100 * time.Millisecond
	// keepAlive is the longest silence of a healthy end. It keeps the clock set.
	keepAlive = 500 * time.Millisecond
	// timeout is the silence after which the other end counts as gone.
	timeout = 15 * time.Second

	maxBurst   = 24 // packets to one observer in one tick
	stampSize  = 4  // the host's tick, which follows the link's header
	headerSize = 6  // the link's, while nothing is lost
)

// ErrSilent is the error of an end that has heard nothing for 15 seconds.
var ErrSilent = errors.New("the other side has stopped answering")

func tickRate(config reckon.Config) int { return cmp.Or(config.TickRate, reckon.TickRate) }

func tickTime(ticks, rate int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(rate)
}

// cadence times one end's packets.
type cadence struct {
	sentAt, heardAt time.Duration
	started         bool
	owesAck         bool
}

func (c *cadence) start(now time.Duration) {
	if !c.started {
		c.started, c.sentAt, c.heardAt = true, now-keepAlive, now
	}
}

// quietFor allows for the rounding of tick times to nanoseconds.
func (c *cadence) quietFor(now, length time.Duration) bool {
	return now-c.sentAt >= length-time.Microsecond
}

// hostDue reports whether the host sends now, at most rate times a second if that is not 0.
func (c *cadence) hostDue(now time.Duration, news bool, rate int) bool {
	return (news || c.quietFor(now, keepAlive)) && (rate <= 0 || c.quietFor(now, time.Second/time.Duration(rate)))
}

func (c *cadence) ackDue(now time.Duration) bool { return c.owesAck && c.quietFor(now, ackEvery) }

// end is what the host's and the client's ends have in common.
type end struct {
	cadence
	pipe transport.Pipe
	conn *link.Conn
	acks Acks
	buf  []byte
}

func newHostEnd(pipe transport.Pipe, sender reckon.Sender) hostEnd {
	return hostEnd{end: end{pipe: pipe, conn: link.New()}, sender: sender}
}

func newClientEnd(pipe transport.Pipe, receiver reckon.Receiver) clientEnd {
	return clientEnd{end: end{pipe: pipe, conn: link.New()}, receiver: receiver}
}

func (e *end) err(now time.Duration) error {
	if err := e.pipe.Err(); err != nil || now-e.heardAt <= timeout {
		return err
	}
	return ErrSilent
}

// begin starts a packet in e.buf.
func (e *end) begin(now time.Duration, sent *measure.Traffic) (seq link.Seq) {
	e.buf, seq = e.conn.Begin(now, e.buf[:0])
	sent.Itemize(measure.Messages, e.conn.ReliableBytesSent())
	return seq
}

func (e *end) send(now time.Duration, sent *measure.Traffic, overhead int) {
	sent.Packet(len(e.buf), overhead)
	e.pipe.Send(now, e.buf)
	e.conn.Sent(now, len(e.buf)+overhead)
	e.sentAt, e.owesAck = now, false
}

// hostEnd sends one observer's positions.
type hostEnd struct {
	end
	sender reckon.Sender
	bill   measure.Bill
	prompt int // how many more of the client's packets are answered at once
}

func newSender(config reckon.Config, scene *reckon.Scene, pipe transport.Pipe) (reckon.Sender, error) {
	config.Overhead = cmp.Or(config.Overhead, pipe.Info().Overhead+headerSize+stampSize)
	return reckon.NewSender(config, scene)
}

// read takes in the client's packets, and tells the sender the fate of its own.
func (h *hostEnd) read(now time.Duration) {
	h.start(now)
	for datagram, ok := h.pipe.Receive(now); ok; datagram, ok = h.pipe.Receive(now) {
		h.bill.Up.Packet(len(datagram), h.pipe.Info().UpOverhead())
		if _, _, err := h.conn.Open(now-h.pipe.Waited(), datagram); err == nil {
			h.heardAt, h.owesAck = now, h.owesAck || h.conn.ReliableBytesReceived() > 0 || h.prompt > 0
			h.prompt = max(h.prompt-1, 0)
		}
	}
	h.acks.Pump(h.conn, now)
}

// write sends this tick's packets, after the sender has stepped. It returns how many carried positions.
func (h *hostEnd) write(now time.Duration, tick reckon.Tick, rate int) (carried int) {
	due := h.hostDue(now, h.sender.Bid() >= 1 || h.conn.Due(now) || h.ackDue(now), rate)
	for n := 0; due && n < maxBurst; n++ {
		room := h.conn.Room(now) // less than a datagram, or none, on a path that has begun to queue
		if room == 0 {
			break
		}
		seq := h.begin(now, &h.bill.Down)
		h.buf = binary.BigEndian.AppendUint32(h.buf, uint32(tick))
		head := len(h.buf)
		h.buf = h.sender.Append(h.buf, reckon.Packet(seq), max(room-head, 0))
		h.acks.Expect(seq, h.sender)
		h.bill.Down.Itemize(measure.Positions, len(h.buf)-head)
		h.send(now, &h.bill.Down, h.pipe.Info().Overhead)
		carried += min(len(h.buf)-head, 1)
		due = len(h.buf) > head && h.sender.Bid() >= 1 || h.conn.Due(now)
	}
	return carried
}

// clientEnd receives them.
type clientEnd struct {
	end
	receiver reckon.Receiver
	up       measure.Traffic
}

// read takes in the host's packets, and passes the tick of each to stamped, if that is set.
func (c *clientEnd) read(now time.Duration, stamped func(tick reckon.Tick, arrived time.Duration)) error {
	c.start(now)
	for datagram, ok := c.pipe.Receive(now); ok; datagram, ok = c.pipe.Receive(now) {
		arrived := now - c.pipe.Waited()
		seq, body, err := c.conn.Open(arrived, datagram)
		if err != nil || len(body) < stampSize {
			continue // doubled, too old, or not the host's
		}
		c.heardAt, c.owesAck = now, true
		tick := reckon.Tick(binary.BigEndian.Uint32(body))
		if stamped != nil {
			stamped(tick, arrived)
		}
		if err := deliver(c.receiver, reckon.Packet(seq), tick, body[stampSize:]); err != nil {
			return err
		}
	}
	c.acks.Pump(c.conn, now) // nothing listens, but the link must be asked
	return nil
}

func (c *clientEnd) write(now time.Duration) {
	for due := c.ackDue(now) || c.quietFor(now, keepAlive); due || c.conn.Due(now); due = false {
		c.begin(now, &c.up)
		c.send(now, &c.up, c.pipe.Info().UpOverhead())
	}
}

func deliver(to reckon.Receiver, packet reckon.Packet, sent reckon.Tick, payload []byte) error {
	if len(payload) == 0 {
		return nil
	}
	if err := to.Read(packet, sent, payload); err != nil {
		return fmt.Errorf("the receiver refused what was sent on tick %d (do both ends have the same Config?): %w", sent, err)
	}
	return nil
}
