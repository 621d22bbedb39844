package reckon

import "math"

// blend is a copy's way from where it was shown to its new line.
type blend struct {
	start   Tick
	ticks   float64 // how long it takes; 0 for none
	next    int     // the level of an update that interrupts it
	fromVel Vec     // for curves, and for a pursuer
	rush    float64 // a gap that a pursuer is to close within T, or 0
}

// converger follows lines, and hides the jump from one to the next.
type converger struct {
	ticks  float64 // T
	levels int     // K
	rate   int     // ticks a second
	graded bool
	move   Mover // set if lines follow walls
	// curve, if set, shows a converging copy in place of a straight segment.
	curve func(c *replica, elapsed float64, now Tick)
}

func newConverger(c Config) *converger {
	return &converger{ticks: c.inTicks(c.Converge), levels: c.Levels, rate: c.units().rate}
}

func (v *converger) lag() float64 { return 0 }

func (v *converger) take(c *replica, rec *record, fresh bool, now Tick) {
	if fresh || rec.line.at.Since(c.Line.At) > 0 {
		line := rec.line.line()
		line.Accel = rec.accel.cells()
		v.follow(c, line, rec.kind, fresh, now)
	}
}

// follow puts a copy on its way to a new line.
func (v *converger) follow(c *replica, line Line, k kind, fresh bool, now Tick) {
	c.Line, c.walker = line, walker{line.At, line.Pos, line.Vel}
	if fresh {
		return
	}
	ticks := v.pace(c, k, now)
	c.blend.start, c.blend.ticks, c.blend.fromVel = now, ticks, c.Vel
	c.From, c.To = c.Shown, c.Line.after(float64(now.Since(c.Line.At))+ticks)
	if v.move != nil {
		here := c.walker.advance(v.move, c, now)
		c.To = v.move(here, c.Line.Vel.Scale(ticks/TickRate), c.Width)
	}
}

// pace sets the level of a new convergence and returns how long it takes.
func (v *converger) pace(c *replica, k kind, now Tick) float64 {
	if !c.Converging {
		c.Level, c.blend.next = 0, 0
	} else if k == kindHeartbeat {
		return c.blend.ticks - float64(now.Since(c.blend.start))
	}
	if !v.graded {
		return v.ticks
	}
	if k != kindHeartbeat && k != kindRepair {
		c.Level = c.blend.next
	}
	if k != kindHeartbeat {
		c.blend.next = c.Level + 1
	}
	if c.Level >= v.levels {
		return 0
	}
	return math.Ldexp(v.ticks, -c.Level)
}

func (v *converger) show(c *replica, now Tick) {
	elapsed := float64(max(0, now.Since(c.blend.start)))
	// A start far ahead is from before the clock was put back.
	c.Converging = elapsed < c.blend.ticks && c.blend.start.Since(now) <= v.rate
	switch {
	case c.Converging && v.curve != nil:
		v.curve(c, elapsed, now)
	case c.Converging:
		c.Shown, c.Vel = c.From.Lerp(c.To, elapsed/c.blend.ticks), c.To.Sub(c.From).Scale(TickRate/c.blend.ticks)
	case v.move != nil:
		c.blend.ticks = 0
		c.Shown, c.Vel = c.walker.advance(v.move, c, now), c.walker.vel
	default:
		c.blend.ticks = 0
		c.Shown, c.Vel = c.Line.PosAt(now), c.Line.velAt(now)
	}
}

// walker runs the game's movement code along a line, a tick at a time.
type walker struct {
	at       Tick
	pos, vel Vec // vel is what the walls left of the last step
}

func (w *walker) advance(move Mover, c *replica, now Tick) Vec {
	const longestWalk = 10 * TickRate // bounds the work after a jump of the clock
	if now.Since(w.at) < 0 {
		w.at, w.pos = c.Line.At, c.Line.Pos
	}
	for range min(now.Since(w.at), longestWalk) {
		next := walk(move, w.pos, c.Line.Vel, c.Width)
		w.pos, w.vel = next, next.Sub(w.pos).Scale(TickRate)
	}
	w.at = now
	return w.pos
}
