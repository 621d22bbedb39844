package replicate

import (
	"cmp"
	"errors"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Client keeps copies of a [Host]'s things, as they are at the host's present time. Set its fields before its first step.
// Its hooks run within Poll and Step.
type Client struct {
	// Hello, if set, returns up to 1,000 bytes for [Host.Admit]. They are sent ten times a second until the host answers.
	Hello func() []byte
	// Timeout is the silence after which the host counts as gone, once it has answered; 0 is 15 seconds.
	Timeout time.Duration
	// OnSetup, if set, sees each Setup first, and may give its Config the Move of a new level. An error ends the connection.
	OnSetup func(*Setup) error
	// OnMessage, if set, takes each message in place of Receive, and so in order with the Setups.
	OnMessage func(message []byte)
	// OnPost, if set, takes what [Peer.Post] sends. The bytes are valid during the call.
	OnPost func(data []byte)
	// FreePost, if set, says which posts are left off the bill, since the game's own pipe took them round the network.
	FreePost func(data []byte) bool
	// OnCopy, if set, is told on every tick where each copy is on that tick, and how it will be on the next.
	OnCopy func(tick reckon.Tick, at reckon.Vec, next *reckon.Copy)
	// Dropped counts the datagrams that were ignored, by reason.
	Dropped map[string]int

	channels
	inputs  []inputWriter
	news    []newsReader
	moves   predictor // nil without Predict
	onScene []func()

	pipe      transport.Pipe
	link      *link.Conn
	rate      tickRate
	move      reckon.Mover
	now       time.Duration
	steppedAt time.Duration
	heard     time.Duration // or when it was first polled
	answered  bool          // a packet has come
	ready     bool          // and so has a Setup
	err       error
	stats     Stats
	spare     itemizer
	messages  inbox
	post      postPieces

	setup      Setup // the newest
	setupEpoch epoch
	shift      reckon.Tick // the game's tick, less the wire's

	receiving
	showing
	clock
	sending
}

// Stats are a client's running totals, and its path as it is now.
type Stats struct {
	Path
	Bill    measure.Bill  // the packets and posts, as sent and as received
	Ticks   int           // shown so far
	Silence time.Duration // since the host was last heard
}

// NewClient starts to join the host at the other end of a pipe. Of the Config it uses only TickRate and Move; the host sends the rest.
func NewClient(config reckon.Config, pipe transport.Pipe) (*Client, error) {
	if pipe == nil {
		return nil, errors.New("a client needs a pipe: dial one")
	}
	if _, err := reckon.NewReceiver(config); err != nil {
		return nil, err
	}
	return newClient(config, pipe), nil
}

func newClient(config reckon.Config, pipe transport.Pipe) *Client {
	return &Client{Dropped: map[string]int{}, pipe: pipe, link: link.New(), rate: rateOf(config), move: config.Move, setup: Setup{Self: reckon.Nobody}}
}

// Step reads what has arrived, moves the copies and the own body to now, and sends the inputs. Call it
// on every frame; now is the time by any steady clock. An error ends the connection.
func (c *Client) Step(now time.Duration) error {
	if err := c.Poll(now); err != nil {
		return err
	}
	if c.ready {
		c.advance()
	}
	if c.moves != nil {
		c.moves.smooth(min(now-c.steppedAt, time.Second))
	}
	c.urgent = c.urgent || now-c.steppedAt > longFrame
	if c.steppedAt = now; c.answered {
		c.send()
	}
	return c.check()
}

// Joined reports whether the host has admitted the client and sent its first Setup.
func (c *Client) Joined() bool { return c.ready }

// Streaming reports whether the stream of the newest Setup has begun.
func (c *Client) Streaming() bool { return c.ready && c.next == nil }

// Self returns the ID of the player's own body, or Nobody.
func (c *Client) Self() reckon.ID { return c.setup.Self }

// Paused reports whether the host is paused.
func (c *Client) Paused() bool { return c.paused }

// Tick returns the host's present tick, and the part of a tick that has passed since.
func (c *Client) Tick() (tick reckon.Tick, fraction float64) { return c.tick + c.shift, c.fraction }

// Send queues a message of up to 64 KiB for the host, to arrive once and in order.
func (c *Client) Send(message []byte) error {
	if len(message) > MaxMessage {
		return errMessageSize
	}
	return c.link.Queue(message)
}

// Receive returns the host's next message, valid until the next call or step.
func (c *Client) Receive() ([]byte, bool) { return c.messages.pop() }

// Hurry makes the next Step send a packet, or on a narrow link the first Step that finds it free.
func (c *Client) Hurry() { c.urgent = true }

// RTT returns the round trip, or 0 until it has been measured.
func (c *Client) RTT() time.Duration { return c.link.Stats().RTT }

// Stats returns the totals so far.
func (c *Client) Stats() Stats {
	stats := c.stats
	stats.Path, stats.Silence, stats.Bill = c.link.Stats(), c.now-c.heard, withUpkeep(stats.Bill, c.pipe)
	return stats
}

// Close tells the host that the player has left.
func (c *Client) Close() error {
	c.err = cmp.Or(c.err, transport.ErrClosed)
	return hangUp(c.now, c.pipe, Refusal{Reason: reasonLeft})
}

// check ends the connection after a wrong use, and returns what has ended it.
func (c *Client) check() error {
	if err := cmp.Or(c.broken, c.misuse); c.err == nil && err != nil {
		c.err = err
		c.Close()
	}
	return c.err
}

// inbox is the messages that wait for Receive, end to end.
type inbox struct {
	data  queue[byte]
	sizes queue[int]
	out   int // the size of the last to be returned, which is still in data
}

func (in *inbox) push(message []byte) {
	in.data.all = append(in.data.all, message...)
	in.sizes.push(len(message))
}

func (in *inbox) full() bool { return len(in.data.items())+len(in.sizes.items()) > link.MaxBacklog }

func (in *inbox) pop() ([]byte, bool) {
	in.data.drop(in.out)
	if in.out = 0; len(in.sizes.items()) == 0 {
		return nil, false
	}
	in.out = in.sizes.items()[0]
	in.sizes.drop(1)
	return in.data.items()[:in.out:in.out], true
}
