package client

import "deadreckon/game/internal/world"

// count adds what the connection has counted since the last call to the totals, which outlast it.
func (c *Client) count() {
	now, was := c.conn.wire.Stats(), &c.conn.counted
	c.Stats.Bill = c.Stats.Bill.Plus(now.Bill.Since(was.Bill))
	c.Stats.Ticks += now.Ticks - was.Ticks
	*was = now
}

// timeEffects notes how late the near ones of the host's effects are in this frame.
func (c *Client) timeEffects(told []world.Event) {
	_, eye := c.observer()
	for _, e := range told {
		if e.At.Dist(eye) <= c.Setup.Reckon.Radius && !c.conn.wire.Paused() {
			c.Stats.EffectDelay.Add(milliseconds(max(float64(c.Tick.Since(e.Tick))+c.Fraction, 0)))
		}
	}
}

func milliseconds(ticks float64) float64 { return ticks * 1000 / world.TickRate }
