package lab

import (
	"encoding/binary"
	"fmt"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// channel takes one tick's packets from a sender to its receiver, and their fates back.
type channel interface {
	carry(now reckon.Tick, from reckon.Sender, to reckon.Receiver, count *traffic) error
}

// traffic counts payloads. Each is a whole number of bytes, and an empty one is free.
type traffic struct{ bytes, packets int }

func (t *traffic) add(payload int) {
	t.bytes += payload
	t.packets += min(payload, 1)
}

func newChannel(network transport.Conditions, seed uint64) channel {
	if network == (transport.Conditions{}) {
		return &perfectChannel{}
	}
	hostEnd, clientEnd := transport.Loopback()
	return &networkChannel{hostPipe: hostEnd, clientPipe: transport.Impair(clientEnd, network, seed), host: link.New(), client: link.New()}
}

func deliver(to reckon.Receiver, packet reckon.Packet, sent reckon.Tick, payload []byte) error {
	if err := to.Read(packet, sent, payload); err != nil {
		return fmt.Errorf("the receiver refused what was sent on tick %d: %w", sent, err)
	}
	return nil
}

// perfectChannel delivers and acknowledges within the tick.
type perfectChannel struct {
	packet reckon.Packet
	buf    []byte
}

func (c *perfectChannel) carry(now reckon.Tick, from reckon.Sender, to reckon.Receiver, count *traffic) error {
	for from.Pending() {
		c.packet++
		c.buf = from.Append(c.buf[:0], c.packet, link.MaxDatagram)
		count.add(len(c.buf))
		if err := deliver(to, c.packet, now, c.buf); err != nil {
			return err
		}
		from.Acked(c.packet)
		if len(c.buf) == 0 {
			break
		}
	}
	return nil
}

// networkChannel is the game's own link over the simulated network. The
// observer knows the host's clock exactly.
type networkChannel struct {
	hostPipe, clientPipe transport.Pipe
	host, client         *link.Conn
	quiet                int // ticks since the host last sent
	buf                  []byte
}

const (
	longestQuiet = 6 // ticks; the link needs ten packets a second
	ackInterval  = 2 // ticks between the observer's packets
	stampSize    = 4 // a packet's tick is the header's, not the payload's
)

func (c *networkChannel) carry(now reckon.Tick, from reckon.Sender, to reckon.Receiver, count *traffic) error {
	clock := duration(int(now))
	for datagram, ok := c.hostPipe.Receive(clock); ok; datagram, ok = c.hostPipe.Receive(clock) {
		c.host.Open(clock, datagram) // it refuses duplicates, which is no error here
	}
	for seq, acked, ok := c.host.Fate(clock); ok; seq, acked, ok = c.host.Fate(clock) {
		if acked {
			from.Acked(reckon.Packet(seq))
		} else {
			from.Lost(reckon.Packet(seq))
		}
	}
	for c.quiet++; from.Pending() || c.quiet >= longestQuiet; {
		size := c.send(clock, now, from)
		if count.add(size); size == 0 {
			break
		}
	}
	return c.receive(clock, now, to)
}

func (c *networkChannel) send(clock time.Duration, now reckon.Tick, from reckon.Sender) (payloadSize int) {
	header, seq := c.host.Begin(clock, c.buf[:0])
	header = binary.BigEndian.AppendUint32(header, uint32(now))
	c.buf, c.quiet = from.Append(header, reckon.Packet(seq), link.MaxDatagram-len(header)), 0
	c.hostPipe.Send(clock, c.buf)
	return len(c.buf) - len(header)
}

func (c *networkChannel) receive(clock time.Duration, now reckon.Tick, to reckon.Receiver) error {
	for datagram, ok := c.clientPipe.Receive(clock); ok; datagram, ok = c.clientPipe.Receive(clock) {
		if seq, body, err := c.client.Open(clock, datagram); err == nil {
			if err := deliver(to, reckon.Packet(seq), reckon.Tick(binary.BigEndian.Uint32(body)), body[stampSize:]); err != nil {
				return err
			}
		}
	}
	if now%ackInterval == 0 {
		c.buf, _ = c.client.Begin(clock, c.buf[:0])
		c.clientPipe.Send(clock, c.buf)
	}
	for ok := true; ok; {
		_, _, ok = c.client.Fate(clock)
	}
	return nil
}
