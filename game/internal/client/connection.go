package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

const (
	redialPause = 500 * time.Millisecond

	// silenceLimit is how long a connection may be quiet, or go unread, before a fresh one is the better bet.
	silenceLimit = 3 * time.Second
)

var errNoAnswer = errors.New("the host does not answer: it has gone, or the network (real or simulated) is losing every packet")

// connection is all that belongs to one pipe.
type connection struct {
	pipe transport.Pipe
	wire *replicate.Client
	channels
	counted  replicate.Stats // as of the last time that they were added to the client's
	welcomed bool

	profile room.Profile // in its first hello
	proofs  [][]byte     // of the password

	using       bool
	uses        uint8
	readyAt     world.Tick
	shot        world.ShotNumber // the newest
	shotWeapons [256]world.Weapon
	handed      world.Weapon
	sampledAt   time.Duration
	samples     int

	cues      protocol.Cues
	obeyUntil time.Duration
}

// Close tells the host that the player has left.
func (c *Client) Close() {
	if c.conn != nil {
		c.conn.wire.Close()
	}
	c.hangUp(errors.New("left the match"), true)
	c.refresh()
}

// connect dials when it is time to, and reports whether there is a pipe.
func (c *Client) connect(slept time.Duration) bool {
	if c.conn != nil && slept > silenceLimit {
		// A hidden tab or a closed laptop: whatever waits in the pipe is history.
		if c.conn.wire.Joined() {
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
		c.conn = c.dial()
		c.Tell(&c.Interest)
	}
	return true
}

// hangUp closes the pipe. A client that has once been in the match dials again, unless the cause is final.
func (c *Client) hangUp(cause error, final bool) {
	if c.conn != nil {
		c.count()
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

// check takes what came of the wire's poll or step, and reports whether the connection stands.
func (c *Client) check(err error) bool {
	wire := c.conn.wire
	stats := wire.Stats()
	refusal, refused := errors.AsType[replicate.Refusal](err)
	// Once it has joined, it recovers from an outage sooner than a new pipe would.
	stuck := !wire.Joined() && stats.Bill.Down.Packets > 0
	switch {
	case refused:
		c.takeGoodbye(protocol.GoodbyeOf(refusal))
	case errors.Is(err, replicate.ErrSilent), stats.Silence > silenceLimit && (stuck || errors.Is(err, transport.ErrPeerClosed)): // the host gave up first
		c.hangUp(errNoAnswer, false)
	case err != nil:
		c.hangUp(err, errors.Is(err, transport.ErrWrongHost) || errors.Is(err, replicate.ErrMismatch))
	case wire.Streaming():
		c.Status, c.Err = display.Playing, nil
	}
	return c.conn != nil
}

// readChallenge proves the password. Stretching is slow, so it answers one challenge on a pipe, and keeps the keys for the next.
func (c *Client) readChallenge(body []byte) error {
	challenge, err := protocol.ParseChallenge(body)
	conn := c.conn
	if err != nil || conn.proofs != nil || conn.wire.Joined() {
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
	return nil
}

func bind(pipe transport.Pipe, challenge room.Challenge) room.Binding {
	return room.Binding{Nonce: challenge.Nonce, Fingerprint: pipe.Info().Fingerprint}
}

func (c *Client) takeGoodbye(goodbye protocol.Goodbye) {
	if goodbye.Reason == protocol.Replaced {
		// A copy of this tab has taken the player over, so this one comes back as another.
		c.options.Token = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, c.options.Token, c.now)))
	}
	c.hangUp(goodbye, goodbye.Final() && goodbye.Reason != protocol.Replaced)
}
