package replicate

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// wireVersion must rise with any change to the bytes.
const wireVersion = 2

// A datagram is a packet of the link, or else begins with one of these bytes. So that
// any build can be told to update, hello and goodbye keep their numbers and forms.
const (
	helloDatagram byte = iota
	goodbyeDatagram
	postDatagram
	postPieceDatagram
)

// A host's reliable message is the game's, as it is, unless it begins with one of these.
const (
	escapedMessage byte = 0xFE // the game's, which itself begins with one
	setupMessage   byte = 0xFF
)

// MaxMessage is the size of the largest message or post.
const MaxMessage = 64 << 10

// usualTimeout is the silence after which the other end counts as gone.
const usualTimeout = 15 * time.Second

// The errors that end a connection, beside a [Refusal] and the pipe's own.
var (
	ErrSilent   = errors.New("the other side has stopped answering")
	ErrLeft     = fmt.Errorf("the player has left: %w", transport.ErrPeerClosed)
	ErrMismatch = errors.New("join with the host's own build")
)

var (
	errMalformed       = errors.New("malformed")
	errUnknownDatagram = errors.New("unknown channel")
	errMessageSize     = errors.New("a message is limited to 64 KiB")
	errExtraSize       = errors.New("an extra is limited to MaxExtra bytes")
)

// Refusal is why a host has turned a client away, or ended its connection.
type Refusal struct {
	Reason string `json:"reason"`         // a word for programs
	Text   string `json:"text,omitempty"` // for the person; it comes from the network, so clean it before it is shown
}

// The reasons that this package gives.
const (
	ReasonRefused = "refused" // [Host.Admit] returned an error that is no Refusal
	ReasonTimeout = "timeout"
	ReasonClosed  = "closed"
	reasonLeft    = "left"
)

func (r Refusal) Error() string { return r.Text }

// Is makes a Refusal match [transport.ErrPeerClosed].
func (r Refusal) Is(target error) bool { return target == transport.ErrPeerClosed }

// HelloIn returns the [Client.Hello] that a datagram holds, or nil. With it, a server of several hosts
// can choose one for a new pipe. A client repeats its hello until it is answered.
func HelloIn(datagram []byte) []byte {
	if len(datagram) == 0 || datagram[0] != helloDatagram {
		return nil
	}
	return datagram[1:]
}

// Refuse turns away a real network's pipe that no host has taken, and tells the client why.
func Refuse(pipe transport.Pipe, why Refusal) { _ = hangUp(0, pipe, why) }

// hangUp says goodbye several times, since nothing acknowledges it.
func hangUp(now time.Duration, pipe transport.Pipe, why Refusal) error {
	const longestText = 160 // runes, so that it fits a datagram even if all are escaped
	why.Text = fmt.Sprintf("%.*s", longestText, why.Text)
	body, _ := json.Marshal(why) // strings always encode
	for range 3 {
		pipe.Send(now, append([]byte{goodbyeDatagram}, body...))
	}
	return pipe.Close()
}

func parseGoodbye(body []byte) (why Refusal, err error) {
	if json.Unmarshal(body, &why) != nil || why.Reason == "" {
		return why, errMalformed
	}
	return why, nil
}

// epoch numbers the Setups that one client has been sent. Packets carry it, so that none is read under the wrong one.
type epoch uint8

const restartBits = 4

// streamName tells one stream from the last.
type streamName struct {
	epoch    epoch
	restarts uint8 // how often it has begun afresh within the epoch; it wraps at restartBits
}

// stamp begins the payload of a host's packet. The channels follow it, and then the positions.
type stamp struct {
	tick      reckon.Tick
	paused    bool
	streaming bool // without it, the packet holds nothing more
	named     bool // the name is left out once the client has acknowledged it
	name      streamName
}

func (s stamp) write(w *bitpack.Writer, rate tickRate) {
	if !w.Flag(s.streaming && !s.named && !s.paused) {
		w.Flag(s.paused)
		if w.Flag(s.streaming) && w.Flag(s.named) {
			w.Put(uint32(s.name.epoch), 8)
			w.Put(uint32(s.name.restarts), restartBits)
		}
	}
	w.Put(uint32(s.tick), rate.stampBits())
}

func readStamp(r *bitpack.Reader, rate tickRate, recent reckon.Tick) stamp {
	s := stamp{streaming: true}
	if !r.Flag() {
		s.paused, s.streaming = r.Flag(), r.Flag()
		if s.named = s.streaming && r.Flag(); s.named {
			s.name = streamName{epoch(r.Get(8)), uint8(r.Get(restartBits))}
		}
	}
	s.tick = bitpack.Widen(r.Get(rate.stampBits()), rate.stampBits(), recent)
	return s
}

// command numbers a client's ticks, and wraps.
type command uint32

func (c command) since(earlier command) int { return int(int32(c - earlier)) }

// backTiers code how many commands lie between a change or an action and its packet's newest.
var backTiers = []int{0, 3, 6, 16}

// more reads the flag that goes before each item of a list, which has count items so far.
func more(r *bitpack.Reader, count, limit int) bool { return r.Flag() && r.Require(count < limit) }
