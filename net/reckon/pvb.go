package reckon

func init() {
	Register(Spec{Name: PVB, Summary: "standard dead reckoning that blends velocities",
		NewReceiver: func(c Config) (Receiver, error) {
			v := newConverger(c)
			v.curve = projectiveBlend
			return newReceiver(c, lineFormat{}, v), nil
		}})
}

// projectiveBlend carries the copy on with a velocity that blends from the old
// to the new, and fades from that path to the new line.
func projectiveBlend(c *replica, elapsed float64, now Tick) {
	done := elapsed / c.blend.ticks
	c.Vel = c.blend.fromVel.Lerp(c.Line.Vel, done)
	c.Shown = c.From.Add(c.Vel.Scale(elapsed/TickRate)).Lerp(c.Line.PosAt(now), done)
}
