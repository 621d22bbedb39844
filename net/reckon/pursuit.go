package reckon

import "cmp"

// In each T a copy gains glideCells on its thing, which lets an avatar's go at nearly twice its speed. It gains faster while
// it is over twice that behind. A gap of four times that comes of a stall, and is closed within T, or hits on the copy would be refused.
const glideCells = 27

// pursuer is how Foresight shows a copy. It runs straight at where the thing should be, at the thing's speed and
// a little more. Of all ways to close a gap with no larger steps, that leaves about the least error.
type pursuer struct {
	ticks float64 // T
}

func (v *pursuer) lag() float64 { return 0 }

// follow gives a copy a new line.
func (v *pursuer) follow(c *replica, line Line, fresh bool, now Tick) {
	rush := 0.0
	if c.Converging {
		rush = c.blend.rush
	}
	if gap := c.Shown.Dist(line.PosAt(now)); gap > 4*glideCells {
		rush = max(rush, gap)
	}
	c.blend = blend{start: now, ticks: v.ticks, fromVel: c.Line.Vel, rush: rush}
	if c.Line, c.From = line, c.Shown; fresh {
		c.blend.ticks = 0
	}
}

// pursue moves a copy toward a goal. It goes on from c.From, which unlike c.Shown may be inside a wall.
func (v *pursuer) pursue(c *replica, goal Vec, now Tick) {
	b, way := &c.blend, goal.Sub(c.From)
	elapsed, gap := float64(now.Since(b.start)), way.Len()
	speed := max(c.Line.Vel.Len(), b.fromVel.Len())/TickRate + cmp.Or(b.rush, glideCells+3*max(0, gap-2*glideCells))/v.ticks
	if c.Converging = b.ticks > 0 && elapsed >= 0 && gap > speed*elapsed; c.Converging {
		c.From, c.Vel = c.From.Add(way.Scale(speed*elapsed/gap)), c.Line.Vel
		if gap > speed {
			c.Vel = way.Scale(speed / gap * TickRate)
		}
	} else {
		c.From, c.Vel = goal, c.Line.Vel
	}
	c.Shown, c.To, b.start, b.ticks = c.From, goal, now, v.ticks
}
