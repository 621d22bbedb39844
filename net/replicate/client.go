package replicate

import (
	"iter"
	"math"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// Client keeps copies of a [Host]'s things, as they are on the host's present tick.
type Client struct {
	end  clientEnd
	rate int

	clock link.Clock
	// The clock counts from the first stamp, so that it survives the ticks' wrapping.
	first, newest reckon.Tick
	elapsed       int // ticks from first to newest
	tick          reckon.Tick
	fraction      float64
	stepped       bool
}

// NewClient starts listening to a pipe whose other end has joined a Host with the same Config.
func NewClient(config reckon.Config, pipe transport.Pipe) (*Client, error) {
	receiver, err := reckon.NewReceiver(config)
	if err != nil {
		return nil, err
	}
	return &Client{end: newClientEnd(pipe, receiver), rate: tickRate(config)}, nil
}

// Step reads what has arrived, answers, and moves the copies. Call it on every
// frame; now is the time by any steady clock. An error ends the connection.
func (c *Client) Step(now time.Duration) error {
	err := c.end.read(now, func(stamp reckon.Tick, arrived time.Duration) {
		if !c.clock.Ready() {
			c.first, c.newest = stamp, stamp
		}
		c.elapsed, c.newest = c.elapsed+stamp.Since(c.newest), stamp
		c.clock.Sample(arrived, tickTime(c.elapsed, c.rate), c.end.conn.Stats().RTT)
	})
	if err != nil {
		return err
	}
	c.end.write(now)
	if c.clock.Ready() {
		ticks := c.clock.Now(now).Seconds() * float64(c.rate)
		whole := math.Floor(ticks + 1e-6)
		if tick := c.first.Add(int(whole)); tick != c.tick || !c.stepped {
			c.tick, c.stepped = tick, true
			c.end.receiver.Step(tick)
		}
		c.fraction = max(ticks-whole, 0)
	}
	return c.end.err(now)
}

// Tick returns the host's tick that the copies stand at, and the part of a tick
// that has passed since. A game that draws between ticks adds that much of each copy's Vel.
func (c *Client) Tick() (tick reckon.Tick, fraction float64) { return c.tick, c.fraction }

// Copy returns the copy of one thing.
func (c *Client) Copy(id reckon.ID) (reckon.Copy, bool) { return c.end.receiver.Copy(id) }

// Copies yields every copy, by rising ID.
func (c *Client) Copies() iter.Seq[reckon.Copy] { return c.end.receiver.Copies() }

// Send queues a message for the host, to arrive once and in order.
func (c *Client) Send(message []byte) error { return c.end.conn.Queue(message) }

// Receive returns the host's next message, valid until the next call.
func (c *Client) Receive() ([]byte, bool) { return c.end.conn.Message() }

// RTT returns the round trip, or 0 until it has been measured.
func (c *Client) RTT() time.Duration { return c.end.conn.Stats().RTT }

// Close ends the connection.
func (c *Client) Close() error { return c.end.pipe.Close() }
