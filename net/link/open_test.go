package link_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// header returns a packet whose rest begins with the ack's own byte.
func header(seq int, reliable bool, rest ...byte) []byte {
	first := byte(0xA0 | seq>>6)
	if reliable {
		first |= 0x40
	}
	return append([]byte{first, byte(seq << 2), 0, 0}, rest...)
}

func TestOpenSaysWhyItRefuses(t *testing.T) {
	sender, receiver := link.New(), link.New()
	var packets [][]byte
	for range 300 {
		packet, _ := sender.Begin(0, nil)
		packets = append(packets, packet)
	}
	for _, c := range []struct {
		name     string
		datagram []byte
		want     error
	}{
		{"the newest", packets[299], nil},
		{"a late one", packets[44], nil},
		{"replayed", packets[44], link.ErrDuplicate},
		{"beyond the window", packets[43], link.ErrTooOld},
		{"empty", nil, link.ErrMalformed},
		{"truncated", packets[200][:2], link.ErrMalformed},
		{"oversized", append(packets[200], make([]byte, link.MaxDatagram)...), link.ErrOversized},
		{"from before the first", header(1900, false, 0), link.ErrMalformed},
		{"acks what was never sent", header(200, false, 0x61), link.ErrMalformed},
		{"a segment cut short", header(200, true, 0, 0, 5, 0, 0, 1), link.ErrMalformed},
		{"a segment beyond the window", header(200, true, 0, 0, 1, 1, 0, 1), link.ErrOverrun},
		{"the number that all those misused", packets[200], nil},
	} {
		if _, _, err := receiver.Open(0, c.datagram); !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", c.name, err, c.want)
		}
	}
}

func TestAnImpossibleMessageEndsTheLink(t *testing.T) {
	c := link.New()
	if _, _, err := c.Open(0, header(0, true, 0, 0, 3, 0, 0, 0xff, 0xff, 0x7f)); err != nil {
		t.Fatal(err)
	}
	_, ok := c.Message()
	if _, _, err := c.Open(0, header(1, false, 0)); ok || !errors.Is(err, link.ErrMalformed) {
		t.Errorf("message %v, then %v", ok, err)
	}
}

func TestQueueIsBounded(t *testing.T) {
	c := link.New()
	if err := c.Queue(make([]byte, link.MaxMessage+1)); !errors.Is(err, link.ErrMessageSize) {
		t.Errorf("an oversized message: %v", err)
	}
	var err error
	for i := 0; err == nil && i < 1000; i++ {
		err = c.Queue(make([]byte, 1000))
	}
	if !errors.Is(err, link.ErrBacklog) || c.Backlog() > link.MaxBacklog+3 {
		t.Errorf("%v with a backlog of %d", err, c.Backlog())
	}
}

// FuzzOpen feeds a link in mid-conversation any datagrams, split at 0xff 0xff 0xff.
func FuzzOpen(f *testing.F) {
	f.Add(header(40, true, 0x61, 0x80, 2, 0, 0, 1, 'a', 0, 1, 0, 1, 0, 'x'))
	f.Add(append(header(41, false, 0x42, 0xaa, 0x55, 0xff, 0xff, 0xff), header(41, false, 0)...))
	f.Fuzz(func(t *testing.T, input []byte) {
		p := newPair(t, transport.Conditions{RTT: 100 * ms, Loss: 0.2}, 1)
		p.host.say(make([]byte, 5000))
		p.run(12 * tick)
		c, now := p.host.Conn, time.Second
		for datagram := range bytes.SplitSeq(input, []byte{0xff, 0xff, 0xff}) {
			now += tick
			if _, payload, err := c.Open(now, datagram); err == nil && !bytes.HasSuffix(datagram, payload) {
				t.Fatalf("payload %x is not the end of %x", payload, datagram)
			}
			for message, ok := c.Message(); ok; message, ok = c.Message() {
				if len(message) > len(input) {
					t.Fatalf("a message of %d bytes from %d", len(message), len(input))
				}
			}
			for _, _, ok := c.Fate(now); ok; _, _, ok = c.Fate(now) {
			}
			if packet, _ := c.Begin(now, nil); len(packet) > link.MaxDatagram-link.MinPayload || c.Backlog() < 0 || c.Stats().RTT < 0 {
				t.Fatalf("%d bytes begun, backlog %d, %+v", len(packet), c.Backlog(), c.Stats())
			}
		}
	})
}
