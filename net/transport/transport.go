// Package transport carries datagrams between a host and a client.
//
// Everything is a [Pipe]: the in-memory [Loopback] of solo play, the bad network
// that [Impair] simulates around any other pipe, and the real networks in the
// packages below this one. A pipe never blocks and its queues are bounded, so a
// game loop polls it once a tick and no peer can hold that loop up. It promises
// neither delivery nor order; package link builds those on top.
package transport

import (
	"errors"
	"time"
)

// MaxDatagram is the most that a pipe carries at once. Real networks drop more.
// It holds a link's largest packet behind a short prefix, and fits in 1,200 bytes
// with DTLS, UDP and IPv6.
const MaxDatagram = 1104

// Pipe is one end of a connection. Time is an argument so that simulated pipes
// can run faster than the clock; real ones ignore it.
type Pipe interface {
	// Send copies a datagram on its way, or drops it. It never blocks.
	Send(now time.Duration, datagram []byte)
	// Receive returns a datagram that has arrived, valid until the next call. It never blocks.
	Receive(now time.Duration) ([]byte, bool)
	// Waited returns how long the datagram that Receive last returned had been waiting
	// to be polled, or 0 if the pipe cannot tell. A round trip leaves that time out.
	Waited() time.Duration
	// Err says why the pipe is dead, once all that arrived has been received.
	Err() error
	// Close ends the pipe. What was sent before still leaves, if it can: a host's
	// end does not wait for that, and a dialled one at most a tenth of a second.
	Close() error
	// Info describes the pipe. It may change while the pipe connects.
	Info() Info
}

// Info describes a pipe.
type Info struct {
	Kind     string // loopback, udp, webrtc or websocket
	Remote   string // the peer's address, without the port
	Overhead int    // the bytes that IP, UDP and encryption add to each datagram
	// Fingerprint is that of the key which the host has proved, at both ends of a UDP pipe. Signing
	// it along with a challenge makes a proof that someone in the middle cannot pass on.
	Fingerprint string
	// Upkeep is what the pipe has cost so far beyond its datagrams and their overhead. The host
	// counts it and tells the client, whose figure is a few seconds behind.
	Upkeep Upkeep
}

// Upkeep is the bytes of a transport's own acks, padding and checks. Down is towards the client.
type Upkeep struct{ Down, Up int }

// PacketCost is what one more datagram from the host adds to the bill, besides its own bytes.
func (i Info) PacketCost() int {
	switch i.Kind {
	case "webrtc": // SCTP acknowledges every second one, in a packet as large as those headers
		return i.Overhead * 3 / 2
	case "websocket": // TCP acknowledges each, unless they come close together
		return i.Overhead * 2
	}
	return i.Overhead
}

// UpOverhead is Overhead, which is a host's, for a datagram that a client sends.
func (i Info) UpOverhead() int {
	switch i.Kind {
	case "udp", "loopback":
		return i.Overhead + 8 + 1 // the connection ID, and the inner content type
	case "websocket":
		return i.Overhead + 4 // the mask
	}
	return i.Overhead
}

// The ordinary ends of a pipe.
var (
	ErrClosed     = errors.New("the connection is closed")
	ErrPeerClosed = errors.New("the other side closed the connection")
)

// ErrNoHost is wrapped by the error of a dial that nobody answered.
var ErrNoHost = errors.New("no host answers")

// ErrWrongHost is wrapped by the error of a dial that was answered with another key than the one expected.
var ErrWrongHost = errors.New("the host's key does not match the link's fingerprint")
