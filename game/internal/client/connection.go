package client

import (
	"errors"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/transport"
)

const (
	helloEvery  = 100 * time.Millisecond
	helloLimit  = 15 * time.Second // longer than any transport takes to report its own failure
	redialPause = 500 * time.Millisecond

	// silenceLimit is how long a connection may be quiet, or go unread, before a fresh one is the better bet.
	silenceLimit = 3 * time.Second
)

var errNoAnswer = errors.New("the host does not answer")

// Status is how a client's connection stands.
type Status uint8

// The statuses.
const (
	Connecting   Status = iota
	Playing             // there is a match to draw
	Reconnecting        // the last view stays, frozen
	Failed              // for good; Err says why
)

// connection is all that belongs to one pipe.
type connection struct {
	pipe      transport.Pipe
	link      *link.Conn
	debugLink *link.Conn
	heard     time.Duration // or when it was dialled
	answered  bool          // a game packet has come
	ready     bool          // and so has a Setup
	helloAt   time.Duration
	sentAt    time.Duration
	debugOwed bool // the debug link has something to acknowledge
	debugAt   time.Duration

	clock  link.Clock
	base   world.Tick // the tick at which the clock reads zero
	newest world.Tick // of the packets so far
	paused bool

	commands
}

// Status returns how the connection stands.
func (c *Client) Status() Status { return c.status }

// Err returns why the client has failed, or why it is reconnecting.
func (c *Client) Err() error { return c.err }

// Close tells the host that the player has left.
func (c *Client) Close() {
	if c.conn != nil {
		goodbye := protocol.Goodbye{Reason: protocol.Left}.Datagram()
		for range 3 { // nothing acknowledges it
			c.conn.pipe.Send(c.now, goodbye)
		}
	}
	c.hangUp(errors.New("left the match"), true)
}

// connect dials when it is time to, and reports whether there is a pipe.
func (c *Client) connect(slept time.Duration) bool {
	if c.conn != nil && slept > silenceLimit {
		// A hidden tab or a closed laptop: whatever waits in the pipe is history.
		if c.conn.ready {
			c.hangUp(errors.New("the game was asleep"), false)
		} else {
			c.conn.pipe.Close()
			c.conn = nil
		}
		c.redialAt = c.now
	}
	if c.conn == nil {
		if c.now < c.redialAt {
			return false
		}
		c.conn = &connection{pipe: c.options.Dial(), link: link.New(), debugLink: link.New(), heard: c.now, helloAt: c.now}
		c.tell(&c.interest)
	}
	if conn := c.conn; !conn.answered && c.now >= conn.helloAt {
		conn.helloAt = c.now + helloEvery
		conn.pipe.Send(c.now, protocol.Hello{Version: protocol.Version, Name: c.options.Name,
			Password: c.options.Password, Token: c.options.Token, Spectate: c.interest.Spectate}.Datagram())
	}
	return true
}

// hangUp closes the pipe. A client that has once been in the match dials again, unless the cause is final.
func (c *Client) hangUp(cause error, final bool) {
	if c.conn != nil {
		c.conn.pipe.Close()
	}
	if c.status == Playing && !final {
		c.stats.Disconnects++
	}
	c.conn, c.err, c.redialAt = nil, cause, c.now+redialPause
	if final || c.status == Connecting {
		c.status = Failed
	} else {
		c.status = Reconnecting
	}
}

func (c *Client) tell(m protocol.Message) {
	if c.conn != nil && c.conn.link.Queue(protocol.Encode(m)) != nil {
		c.stats.Dropped["unsent message"]++
	}
}

func (c *Client) receive() {
	conn := c.conn
	newest := conn.newest
	for c.conn != nil {
		datagram, ok := conn.pipe.Receive(c.now)
		if !ok {
			break
		}
		if err := c.read(datagram); err != nil {
			c.stats.Dropped[err.Error()]++
		}
	}
	limit := silenceLimit
	if !conn.answered {
		limit = helloLimit
	}
	switch {
	case c.conn == nil:
	case conn.pipe.Err() != nil:
		c.hangUp(conn.pipe.Err(), false)
	case c.now-conn.heard > limit:
		c.hangUp(errNoAnswer, false)
	case conn.ready && !conn.paused && conn.newest != newest:
		// Only the newest packet is a fair sample: the rest may have waited for this frame.
		conn.clock.Sample(c.now, world.Duration(conn.newest.Since(conn.base)), conn.link.Stats().RTT)
	case conn.answered && !conn.ready:
		c.send() // acks for a Setup that comes in pieces
	}
}

func (c *Client) read(datagram []byte) error {
	if len(datagram) == 0 {
		return protocol.ErrMalformed
	}
	size := len(datagram) + c.conn.pipe.Info().Overhead
	switch channel, body := datagram[0], datagram[1:]; channel {
	case protocol.GameChannel:
		c.stats.WireBytes += size
		c.stats.Packets++
		return c.readGame(body)
	case protocol.DebugChannel:
		c.stats.DebugBytes += size
		return c.readDebug(body)
	case protocol.TruthChannel:
		c.stats.DebugBytes += size
		return c.readTruth(body)
	case protocol.GoodbyeChannel:
		goodbye, err := protocol.ParseGoodbye(body)
		if err == nil {
			c.hangUp(goodbye, goodbye.Final())
		}
		return err
	}
	return protocol.ErrMalformed
}
