package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
)

// RoundStats returns the totals of the present round. They stand still once it is over.
func (c *Client) RoundStats() display.Stats {
	if c.meter.ended {
		return c.meter.atEnd.Since(c.meter.atStart)
	}
	return c.Stats.Since(c.meter.atStart)
}

// meter is what keeping the Stats takes.
type meter struct {
	round          int
	ended          bool
	atStart, atEnd display.Stats
	spare          protocol.Bits // not yet billed, since they make no whole byte
}

// startRound follows a Setup with a level, which a reconnection brings too.
func (m *meter) startRound(round int, now display.Stats) {
	if round != m.round {
		m.round, m.ended, m.atStart = round, false, now
	}
}

func (m *meter) watchRound(over bool, now *display.Stats) {
	if over && !m.ended {
		m.ended, m.atEnd = true, *now
	}
}

func (c *Client) billState(s *protocol.State) {
	bill, spare := &c.Stats.Bill.Down, &c.meter.spare
	itemize := func(item measure.Item, spare *int, bits int) {
		bill.Itemize(item, (*spare+bits)/8)
		*spare = (*spare + bits) % 8
	}
	itemize(measure.OwnState, &spare.Own, s.Bits.Own)
	itemize(measure.Looks, &spare.Looks, s.Bits.Looks)
	itemize(measure.Effects, &spare.Effects, s.Bits.Effects)
	bill.Itemize(measure.Positions, len(s.Positions))
}

func (c *Client) billSent(size, input int) {
	bill := &c.Stats.Bill.Up
	bill.Packet(size, c.conn.pipe.Info().UpOverhead())
	bill.Itemize(measure.Messages, c.conn.link.ReliableBytesSent())
	bill.Itemize(measure.Inputs, input)
}

func (c *Client) timeEffect(e world.Event) {
	if _, eye := c.observer(); e.At.Dist(eye) <= c.Setup.Reckon.Radius && c.conn.clock.Ready() && !c.conn.paused {
		clock := c.conn.clock // a copy, since reading it moves it
		now := clock.Now(c.now) - world.Duration(e.Tick.Since(c.conn.base))
		c.Stats.EffectDelay.Add(max(now.Seconds(), 0) * 1000)
	}
}

func milliseconds(ticks float64) float64 { return ticks * 1000 / world.TickRate }

// Move returns the steering of the newest command.
func (c *Client) Move() world.Vec {
	if c.conn == nil {
		return world.Vec{}
	}
	return c.conn.moves[uint8(c.conn.command)].Steer()
}
