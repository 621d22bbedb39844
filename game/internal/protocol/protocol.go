// Package protocol is what host and client say to each other. docs/protocol.md
// explains the design.
//
// A datagram's first byte names its channel; one of 128 or more
// is itself the start of a game packet. Hello, Challenge and Goodbye stand alone.
// Game datagrams are link packets: their reliable messages are Messages, and
// their payload is a State from the host or an Input from the client. Debug
// datagrams are packets of a second link, so that overlays never delay play and
// are counted apart; Truth datagrams need no link at all.
//
// What is rare travels as JSON, and what is frequent as packed bits. Decoders
// check everything that the other side could use to index or divide.
package protocol

import (
	"errors"
	"time"

	"deadreckon/net/link"
)

// Channel is a datagram's first byte.
type Channel = byte

// The channels. So that any version can be told to update, Hello keeps its number and its version key, and Goodbye its number and JSON.
const (
	HelloChannel Channel = iota
	GoodbyeChannel
	ChallengeChannel
	DebugChannel
	TruthChannel
)

// NewLink returns either end of a game link.
func NewLink() *link.Conn {
	conn := link.New()
	conn.Compact()
	return conn
}

// Timeout is the silence after which a host drops a client: an outage of ten seconds, and the gaps between packets on either side of it.
const Timeout = 10*time.Second + 500*time.Millisecond

// ErrMalformed is what every decoder returns for bytes that it cannot accept.
var ErrMalformed = errors.New("malformed")

// Epoch numbers the Setups that one client has been sent. Packets carry it, so
// that none is read under the wrong level or algorithm.
type Epoch uint8
