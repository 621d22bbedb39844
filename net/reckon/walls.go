package reckon

// A follower shows a copy where its line says, which may be inside or beyond a
// wall. This file moves it there as a body would go: along walls and round them.

const (
	reached     = 1.0 / grain // cells; this near is there
	catchUp     = 10          // widths a second, above its own speed, at which a held copy makes up ground
	catchUpTime = 0.3         // seconds; a copy that is far off goes fast enough to get there in this time
	longestHold = 1           // seconds that a copy may spend cut off before it is placed outright
)

// hold is how a wall is keeping a copy from where it should be shown.
type hold struct {
	held   bool
	cutOff uint16 // ticks for which there has been no way there
}

// keepOutOfWalls replaces c.Shown with the place that a body gets to from
// before, in some ticks. With ticks below 0 it may get anywhere at once.
func (r *receiver) keepOutOfWalls(c *replica, before Vec, ticks int) {
	if ticks == 0 {
		c.Shown = before
		return
	}
	wanted := c.Shown
	toward := func(from, to Vec) Vec { return r.move(from, to.Sub(from), c.Width) }
	goal := toward(before, wanted)
	if c.Converging && (c.hold.cutOff > 0 || goal.Dist(wanted) >= reached) {
		// Each convergence starts from where the copy is, so a run of them would keep it behind a wall that its line has passed.
		if home := toward(c.Line.Pos, c.Line.PosAt(c.shownAt)); toward(before, home).Dist(home) > c.Width {
			c.blend.ticks, c.hold.held = 0, true
			r.follower.show(c, c.shownAt)
			wanted, goal = c.Shown, toward(before, c.Shown)
		}
	}
	short, wrongSide := goal.Dist(wanted), false
	if short >= reached {
		// The line's start is a place where the thing truly was.
		if other := toward(c.Line.Pos, wanted); other.Dist(wanted) < short-reached {
			goal, wrongSide = other, true
		}
	}
	stride := (c.Vel.Len() + max(catchUp*c.Width, goal.Dist(before)/catchUpTime)/r.units.span(1)) * float64(ticks) / TickRate
	if ticks < 0 || !c.hold.held && short < reached || goal.Dist(before) <= stride || float64(c.hold.cutOff) > r.units.ticks(longestHold) {
		c.Shown, c.hold = goal, hold{held: goal.Dist(wanted) >= reached}
		return
	}
	via := wanted
	if wrongSide {
		via = wayRound(toward, before, goal, c.Line.Pos, c.Width)
		c.hold.cutOff += uint16(min(ticks, 1000))
	}
	step := via.Sub(before)
	c.Shown, c.hold.held = r.move(before, step.Scale(min(1, stride/max(reached, step.Len()))), c.Width), true
	if c.Shown.Dist(before) < stride/4 && !wrongSide { // head on to a wall that it will slide off
		c.Shown = toward(before, before.Add(goal.Sub(before).Unit().Scale(stride)))
		c.hold.cutOff += uint16(min(ticks, 1000))
	}
}

// wayRound returns a place to head for from which the goal can be reached, or the
// goal if it finds none. The goal can be reached from start, so a way there will do.
func wayRound(toward func(from, to Vec) Vec, from, goal, start Vec, width float64) Vec {
	open := func(from, to Vec) bool { return toward(from, to).Dist(to) < reached }
	if open(from, goal) {
		return goal
	}
	if open(from, start) {
		return start
	}
	for _, widths := range [...]float64{0.5, 1, 2, 4, 8} {
		for way := 0; way < headings; way += headings / 8 {
			aside := from.Add(heading(way).steps().Scale(widths * width / sineOne))
			if got := toward(from, aside); open(got, goal) || open(got, start) {
				return aside
			}
		}
	}
	return goal
}
