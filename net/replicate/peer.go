package replicate

import (
	"cmp"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Path is a connection's round trip, jitter and loss.
type Path = link.Stats

// Peer is the host's end of one client. Set its fields at any time between two steps.
type Peer struct {
	// Self is the client's own body, of which it gets no copy. It starts as Nobody.
	Self reckon.ID
	// Eye is where the client looks from. It goes with Follow, or if that is Nobody with Self, while that is in the scene.
	Eye    reckon.Vec
	Follow reckon.ID
	// Hidden, if set, says which things this client must not know of: not their places, their states or their events. In a pause, copies stay as they are.
	Hidden func(reckon.ID) bool
	// MessagesOnly keeps the stream from starting, as in a lobby. It does not stop one that has begun.
	MessagesOnly bool
	// Watch, if set, is told of each update of a position as it is sent, and again if it is found lost.
	Watch func(reckon.Update)

	host       *Host
	pipe       transport.Pipe
	overhead   int // the transport's bytes on each datagram
	link       *link.Conn
	admitted   bool
	timed      bool // heard is set
	heard      time.Duration
	gap, gapAt time.Duration // the longest between its datagrams in about the last second; when that ended
	err        error
	parts      []any // by channel; see partOf
	bill       measure.Bill
	spare      itemizer

	// Of the newest Setup.
	epoch    epoch
	revision int
	toldSelf reckon.ID
	inScene  bool
	note     []byte

	// What comes in.
	inputs   inputBuffer
	newest   link.Seq // of its packets
	launched []launched
	held     int // while their hits are judged: how many ticks old the host may have let one grow

	// What goes out.
	stream     *stream // nil until it has echoed this scene's first Setup
	acks       Acks
	own        ownFeed
	sent       sentLines
	visible    []newest // by ID: the last tick on which Hidden let it be known
	outage     outage
	lastSent   int // step
	toldPaused bool
	carried    int // packets with positions
	posts      uint8
}

// Send queues a message of up to 64 KiB for the client, to arrive once and in order.
// It leaves within 140 ms, with other news if there is any. It fails if the client is 256 KiB behind.
func (p *Peer) Send(message []byte) error {
	if len(message) > MaxMessage {
		return errMessageSize
	}
	if h := p.host; len(message) > 0 && message[0] >= escapedMessage {
		h.buffer = append(append(h.buffer[:0], escapedMessage), message...)
		message = h.buffer
	}
	return p.conn().Queue(message)
}

// Receive returns the client's next message, valid until the next call.
func (p *Peer) Receive() ([]byte, bool) {
	if p.link == nil {
		return nil, false
	}
	return p.link.Message()
}

// Bill returns the bytes sent to the client, and those that have arrived from it.
func (p *Peer) Bill() measure.Bill { return withUpkeep(p.bill, p.pipe) }

// withUpkeep adds what a pipe has spent on itself to the bill for its packets.
func withUpkeep(bill measure.Bill, pipe transport.Pipe) measure.Bill {
	upkeep := pipe.Info().Upkeep
	bill.Down.Add(measure.Headers, upkeep.Down)
	bill.Up.Add(measure.Headers, upkeep.Up)
	return bill
}

// Stats returns the round trip and the loss.
func (p *Peer) Stats() Path { return p.conn().Stats() }

// LastHeard returns the time of the client's last sound datagram.
func (p *Peer) LastHeard() time.Duration { return p.heard }

// Streaming reports whether the client is being sent news. It is not while it joins, or while its link is out.
func (p *Peer) Streaming() bool { return p.live() != nil }

// Narrow reports whether the link has begun to queue, so that the host paces its packets.
func (p *Peer) Narrow() bool { return p.conn().Room(p.host.now) < link.MaxDatagram }

// Congested reports whether a narrow link has held packets back for so long that only near news is worth sending.
func (p *Peer) Congested() bool { return p.stream != nil && p.stream.surcharge > congestedAbove }

// Line returns the newest line that the client has been sent for a thing.
func (p *Peer) Line(id reckon.ID) (reckon.Line, bool) {
	if p.stream == nil {
		return reckon.Line{}, false
	}
	line, ok := p.stream.positions.Line(id)
	line.At += p.host.shift
	return line, ok
}

// Err returns why the client was dropped, or nil.
func (p *Peer) Err() error { return p.err }

// Dismiss ends the connection, and tells the client why.
func (p *Peer) Dismiss(why Refusal) {
	if why.Reason = cmp.Or(why.Reason, ReasonClosed); p.err == nil {
		p.err = why
		_ = hangUp(p.host.now, p.pipe, why) // it is closed either way
	}
}

// Close is Dismiss with no particular reason.
func (p *Peer) Close() error {
	p.Dismiss(Refusal{Text: "the host ended the connection"})
	return nil
}

// end is Dismiss without a word.
func (p *Peer) end(err error) {
	p.err = err
	p.pipe.Close()
}

// secrets returns Hidden, or else the Config's.
func (p *Peer) secrets() func(reckon.ID) bool {
	if p.Hidden != nil {
		return p.Hidden
	}
	return p.host.config.Hidden
}

func (p *Peer) hides(id reckon.ID) bool {
	hidden := p.secrets()
	return hidden != nil && id != p.Self && hidden(id)
}

// startClock counts a newcomer's silence from the first poll, since Join is not told the time.
func (p *Peer) startClock() {
	if !p.timed {
		p.timed, p.heard = true, p.host.now
	}
}
