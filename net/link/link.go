// Package link turns a pipe that loses, doubles and reorders datagrams into
// what a game needs: numbered packets whose fate the sender learns, reliable
// ordered messages riding in the same packets, and the peer's clock.
//
// It does no I/O and reads no clock. The caller begins a packet with
// [Conn.Begin], appends its unreliable payload and sends it; the peer hands the
// datagram to [Conn.Open]. Every packet acknowledges the recent packets of the
// other direction, so both sides must keep sending, five times a second or more.
//
// The header is 4 bytes while nothing is lost. Its numbers are short, so neither
// end may send 1,000 packets in a row that all go missing. A sender
// that reports its packets' sizes with [Conn.Sent] learns from [Conn.Room] or
// [Conn.Spacing] how to stay within a narrow path. docs/protocol.md has the design.
package link

import (
	"errors"
	"time"
)

const (
	// MaxDatagram is the most that a packet may hold, header included. It
	// leaves room for encryption and the IP headers inside 1,200 bytes.
	MaxDatagram = 1100
	// MinPayload is the room that Begin always leaves for the caller.
	MinPayload = 400
	// MaxMessage is the size of the largest reliable message: 64 KiB, and room for the caller's own framing.
	MaxMessage = 65 << 10
	// MaxBacklog is how many bytes of reliable messages may wait for their ack.
	MaxBacklog = 256 << 10
)

// The reasons for which Open refuses a datagram. They are returned unwrapped.
var (
	ErrMalformed = errors.New("malformed")
	ErrOversized = errors.New("oversized")
	ErrDuplicate = errors.New("duplicate")
	ErrTooOld    = errors.New("too old")
	ErrOverrun   = errors.New("messages unread")
)

// The reasons for which Queue refuses a message.
var (
	ErrMessageSize = errors.New("a reliable message is limited to 65 KiB")
	ErrBacklog     = errors.New("the peer is 256 KiB of reliable messages behind")
)

// Seq is a packet's number as it travels. It wraps.
type Seq uint16

// serial is a packet's or a segment's number, counted without wrapping.
type serial int64

// nearest returns the serial closest to s whose low 16 bits are wire.
func (s serial) nearest(wire uint16) serial { return s + serial(int16(wire-uint16(s))) }

// maxLeap is the furthest that a believable number lies from the last one seen.
const maxLeap = 8192

// Stats describes the path as the sender has measured it.
type Stats struct {
	RTT    time.Duration // smoothed round trip, less the time the peer held its ack; 0 until measured
	Jitter time.Duration // mean deviation of the round trip
	Loss   float64       // the fraction of recently sent packets found lost
}

// Conn is one end of a link. It is not safe for concurrent use.
type Conn struct {
	sent     sentLog
	received receivedLog
	outbox   outbox
	inbox    inbox

	reliableSent, reliableReceived int // bytes of reliable data in the latest packet each way
}

// New returns one end of a fresh link.
func New() *Conn { return &Conn{received: newReceivedLog()} }

// Queue copies a message, to be delivered once and in order.
func (c *Conn) Queue(message []byte) error { return c.outbox.queue(message) }

// Message returns the next reliable message, valid until the next call.
func (c *Conn) Message() ([]byte, bool) { return c.inbox.message() }

// Backlog returns how many bytes of reliable messages the peer has yet to acknowledge.
func (c *Conn) Backlog() int { return c.outbox.backlog() }

// Due reports whether reliable data wants sending or resending now. It turns
// false after a short burst, so a caller may send for as long as it holds.
func (c *Conn) Due(now time.Duration) bool { return c.outbox.due(now, c.sent.resendAfter()) }

// Begin appends the header of a new packet to buf, with any reliable data that
// is due. The caller appends its payload, up to MaxDatagram in all, and sends it.
func (c *Conn) Begin(now time.Duration, buf []byte) ([]byte, Seq) {
	start := len(buf)
	packet := c.sent.add(now)
	buf = appendHeader(buf, Seq(packet.number), c.received.report(now))
	header := len(buf)
	buf = c.outbox.appendDue(buf, MaxDatagram-MinPayload-(len(buf)-start), now, c.sent.resendAfter(), &packet.segments)
	if c.reliableSent = len(buf) - header; c.reliableSent > 0 {
		buf[start] |= flagReliable
	}
	return buf, Seq(packet.number)
}

// Open takes in a datagram and returns its number and the payload, which is a
// part of datagram. Late packets are delivered. A refused datagram changes nothing.
func (c *Conn) Open(now time.Duration, datagram []byte) (Seq, []byte, error) {
	p, number, err := c.check(datagram)
	if err != nil {
		return 0, nil, err
	}
	c.received.add(now, number)
	c.sent.acknowledge(now, p.ack, &c.outbox)
	c.inbox.store(p.segments)
	c.reliableReceived = len(p.segments)
	return p.seq, p.payload, nil
}

// Peek is Open without any effect. A caller that finds fault with the payload
// can then leave the packet unopened, and the peer will learn that it was lost.
func (c *Conn) Peek(datagram []byte) (Seq, []byte, error) {
	p, _, err := c.check(datagram)
	if err != nil {
		return 0, nil, err
	}
	return p.seq, p.payload, nil
}

func (c *Conn) check(datagram []byte) (p packet, number serial, err error) {
	if len(datagram) > MaxDatagram {
		return p, 0, ErrOversized
	}
	p, ok := parsePacket(datagram, c.received.newest, c.sent.next-1)
	if !ok || c.inbox.broken {
		return p, 0, ErrMalformed
	}
	switch number, err = c.received.admit(p.seq); {
	case err != nil:
	case !c.sent.plausible(p.ack):
		err = ErrMalformed
	case !c.inbox.fits(p.segments):
		err = ErrOverrun
	}
	return p, number, err
}

// Sent reports what the packet last begun took on the wire, with the headers of the layers below.
func (c *Conn) Sent(now time.Duration, bytes int) {
	if packet := c.sent.find(c.sent.next - 1); packet != nil {
		c.sent.pacer.spend(now, packet, bytes)
		c.sent.spacing.spend(now, packet, bytes)
	}
}

// Room returns how large a packet may leave now without building a queue on the
// path, or 0 if the caller should wait. It is MaxDatagram until a queue has been seen.
func (c *Conn) Room(now time.Duration) int { return c.sent.pacer.room(now) }

// Spacing returns how long the last packet occupies a narrow path, or 0 on a wide one. A packet
// that follows it sooner only waits in a queue. It serves a sender of small packets in place of Room.
func (c *Conn) Spacing() time.Duration {
	if takes := c.sent.spacing.takes(); takes >= minSpacing {
		return takes
	}
	return 0
}

// ShortestRTT returns the shortest round trip that the path is known to allow, or 0 until one is measured.
func (c *Conn) ShortestRTT() time.Duration { return c.sent.pacer.shortest }

// Unanswered returns how long ago the oldest packet left that is newer than every acked one, or 0 if there is none.
func (c *Conn) Unanswered(now time.Duration) time.Duration {
	if packet := c.sent.find(max(c.sent.beyondAcked, c.sent.oldest)); packet != nil {
		return now - packet.at
	}
	return 0
}

// ReliableBytesSent returns how many bytes of the packet last begun are reliable data, with its framing.
func (c *Conn) ReliableBytesSent() int { return c.reliableSent }

// ReliableBytesReceived is the same for the packet last opened.
func (c *Conn) ReliableBytesReceived() int { return c.reliableReceived }

// Fate reports what became of the oldest packet not yet reported; call it until
// ok is false. Each packet is reported once, in sending order. An acked packet
// certainly arrived. One reported lost may have arrived, or may yet.
func (c *Conn) Fate(now time.Duration) (seq Seq, acked, ok bool) { return c.sent.fate(now) }

// Stats returns the current measurements.
func (c *Conn) Stats() Stats { return c.sent.stats }
