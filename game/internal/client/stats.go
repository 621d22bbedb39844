package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/measure"
)

// Stats are running totals since New, and the path as it is now.
type Stats struct {
	link.Stats
	Transport string // loopback, udp, webrtc or websocket

	Ticks        int          // shown so far
	Bill         measure.Bill // the game's datagrams, as sent and as received
	Packets      int          // game packets received
	WireBytes    int          // of those, with UDP, IP and encryption
	PayloadBytes int          // of those, others' positions
	DebugBytes   int          // what overlays asked for, counted apart
	Updates      int          // new lines for reckoned things

	// The delays are in milliseconds, by this client's estimate of the host's clock.
	EffectDelay measure.Mean // from the host's tick to this screen, for effects within R
	InputDelay  measure.Mean // from a command to the host's playing it
	Corrected   float64      // cells by which the own avatar was corrected, respawns aside

	HitsShown   int                     // instant hits on this screen
	HitsCounted int                     // instant hits that the host has confirmed
	HitsRefused [world.VerdictCount]int // by cause
	Disconnects int
	Dropped     map[string]int // by reason; the client's own map
}

// Since returns the totals added after an earlier copy of them. The path and Dropped stay as they are.
func (s Stats) Since(earlier Stats) Stats {
	s.Ticks -= earlier.Ticks
	s.Bill = s.Bill.Since(earlier.Bill)
	s.Packets -= earlier.Packets
	s.WireBytes -= earlier.WireBytes
	s.PayloadBytes -= earlier.PayloadBytes
	s.DebugBytes -= earlier.DebugBytes
	s.Updates -= earlier.Updates
	s.EffectDelay, s.InputDelay = s.EffectDelay.Since(earlier.EffectDelay), s.InputDelay.Since(earlier.InputDelay)
	s.Corrected -= earlier.Corrected
	s.HitsShown -= earlier.HitsShown
	s.HitsCounted -= earlier.HitsCounted
	for cause, count := range earlier.HitsRefused {
		s.HitsRefused[cause] -= count
	}
	s.Disconnects -= earlier.Disconnects
	return s
}

// Stats returns the totals.
func (c *Client) Stats() Stats {
	stats := c.stats
	if c.conn != nil {
		stats.Stats, stats.Transport = c.conn.link.Stats(), c.conn.pipe.Info().Kind
	}
	return stats
}

// RoundStats returns the totals of the present round. They stand still once it is over.
func (c *Client) RoundStats() Stats {
	if c.meter.ended {
		return c.meter.atEnd.Since(c.meter.atStart)
	}
	return c.Stats().Since(c.meter.atStart)
}

// meter is what keeping the Stats takes.
type meter struct {
	round          int
	ended          bool
	atStart, atEnd Stats
	spare          protocol.Bits // not yet billed, since they make no whole byte
}

// startRound follows a Setup with a level, which a reconnection brings too.
func (m *meter) startRound(round int, now Stats) {
	if round != m.round {
		m.round, m.ended, m.atStart = round, false, now
	}
}

func (m *meter) watchRound(over bool, now *Stats) {
	if over && !m.ended {
		m.ended, m.atEnd = true, *now
	}
}

func (c *Client) billState(s *protocol.State) {
	bill, spare := &c.stats.Bill.Down, &c.meter.spare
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
	bill := &c.stats.Bill.Up
	bill.Packet(size, c.conn.pipe.Info().UpOverhead())
	bill.Itemize(measure.Messages, c.conn.link.ReliableBytesSent())
	bill.Itemize(measure.Inputs, input)
}

func (c *Client) timeEffect(e world.Event) {
	if _, eye := c.Observer(); e.At.Dist(eye) <= c.setup.Reckon.Radius && c.conn.clock.Ready() && !c.conn.paused {
		clock := c.conn.clock // a copy, since reading it moves it
		now := clock.Now(c.now) - world.Duration(e.Tick.Since(c.conn.base))
		c.stats.EffectDelay.Add(max(now.Seconds(), 0) * 1000)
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
