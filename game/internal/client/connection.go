package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

const (
	helloEvery  = 100 * time.Millisecond
	helloLimit  = 15 * time.Second // longer than any transport takes to report its own failure
	redialPause = 500 * time.Millisecond

	// silenceLimit is how long a connection may be quiet, or go unread, before a fresh one is the better bet.
	silenceLimit = 3 * time.Second
)

var errNoAnswer = errors.New("the host does not answer: it has gone, or the network (real or simulated) is losing every packet")

// connection is all that belongs to one pipe.
type connection struct {
	pipe     transport.Pipe
	heard    time.Duration // or when it was dialled
	answered bool          // a game packet has come
	ready    bool          // and so has a Setup
	welcomed bool          // and a Welcome

	helloAt    time.Duration
	profile    room.Profile // in its first hello
	proofs     [][]byte     // of the password
	unplayable error        // why this program cannot play the host's match

	netcode
}

// Close tells the host that the player has left.
func (c *Client) Close() {
	c.leave(errors.New("left the match"))
	c.refresh()
}

func (c *Client) leave(cause error) {
	if c.conn != nil {
		goodbye := protocol.Goodbye{Reason: protocol.Left}.Datagram()
		for range 3 { // nothing acknowledges it
			c.conn.pipe.Send(c.now, goodbye)
		}
	}
	c.hangUp(cause, true)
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
		c.conn = &connection{pipe: c.options.Dial(), heard: c.now, helloAt: c.now, profile: c.profile(), netcode: newNetcode()}
		c.Tell(&c.Interest)
	}
	if conn := c.conn; !conn.answered && c.now >= conn.helloAt {
		conn.helloAt = c.now + helloEvery
		conn.pipe.Send(c.now, c.hello().Datagram())
	}
	return true
}

// hangUp closes the pipe. A client that has once been in the match dials again, unless the cause is final.
func (c *Client) hangUp(cause error, final bool) {
	if c.conn != nil {
		c.conn.pipe.Close()
	}
	if c.Status == display.Playing && !final {
		c.Stats.Disconnects++
	}
	c.abandonCommands()
	c.conn, c.Err, c.redialAt = nil, cause, c.now+redialPause
	if final || c.Status == display.Connecting {
		c.Status = display.Failed
	} else {
		c.Status = display.Reconnecting
	}
}

func (c *Client) receive() {
	conn := c.conn
	for c.conn != nil {
		datagram, ok := conn.pipe.Receive(c.now)
		if !ok {
			break
		}
		if err := c.read(datagram); err != nil {
			c.Stats.Dropped[err.Error()]++
		}
	}
	limit, silence, err := silenceLimit, c.now-conn.heard, conn.pipe.Err()
	if !conn.answered {
		limit = helloLimit
	} else if conn.ready {
		limit = protocol.Timeout // it recovers from an outage sooner than a new pipe would
	}
	switch {
	case c.conn == nil:
	case conn.unplayable != nil:
		c.leave(conn.unplayable)
	case silence > limit, silence > silenceLimit && errors.Is(err, transport.ErrPeerClosed): // the host gave up first
		c.hangUp(errNoAnswer, false)
	case err != nil:
		c.hangUp(err, errors.Is(err, transport.ErrWrongHost))
	case conn.ready:
		c.sampleClock()
	case conn.answered:
		c.send() // acks for a Setup that comes in pieces
	}
}

func (c *Client) read(datagram []byte) error {
	if len(datagram) == 0 {
		return protocol.ErrMalformed
	}
	switch datagram[0] {
	case protocol.ChallengeChannel:
		return c.readChallenge(datagram[1:])
	case protocol.GoodbyeChannel:
		return c.readGoodbye(datagram[1:])
	}
	return c.readStream(datagram)
}

// readChallenge proves the password. Stretching is slow, so it answers one challenge on a pipe, and keeps the keys for the next.
func (c *Client) readChallenge(body []byte) error {
	challenge, err := protocol.ParseChallenge(body)
	conn := c.conn
	if err != nil || conn.proofs != nil || conn.answered {
		return err
	}
	for i, password := range c.passwords() {
		if password == "" {
			break
		}
		if c.passwordKeys[i].Salt != challenge.Salt {
			c.passwordKeys[i] = room.Stretch(room.ForJoining, password, challenge.Salt)
		}
		conn.proofs = append(conn.proofs, c.passwordKeys[i].Prove(bind(conn.pipe, challenge), c.options.Token))
	}
	conn.helloAt = c.now
	return nil
}

func bind(pipe transport.Pipe, challenge room.Challenge) room.Binding {
	return room.Binding{Nonce: challenge.Nonce, Fingerprint: pipe.Info().Fingerprint}
}

func (c *Client) readGoodbye(body []byte) error {
	goodbye, err := protocol.ParseGoodbye(body)
	switch {
	case err != nil:
	case goodbye.Reason == protocol.Replaced:
		// A copy of this tab has taken the player over, so this one comes back as another.
		c.options.Token = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, c.options.Token, c.now)))
		c.hangUp(goodbye, false)
	default:
		c.hangUp(goodbye, goodbye.Final())
	}
	return err
}
