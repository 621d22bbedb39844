package reckon

// belief is Foresight's state for one thing, the same on both sides. Only
// integers go into it.
type belief struct {
	line wireLine
	scale
}

// scale says how to read corrections.
type scale struct {
	level  uint8 // the coarseness of the lattices
	cruise int32 // the speed after a turn, in cells a second; 0 if unknown
}

const (
	maxLevel  = 95
	maxCruise = 1 << 20
	velPerPos = 5 // a step of velocity covers this many steps of position in a second
	sides     = 3
)

// posStep is the spacing of the lattice of positions: it doubles every four levels.
func (s scale) posStep() int64 { return int64(4+s.level&3) << (s.level >> 2) >> 2 }

// velStep is the spacing of the lattice of velocities.
// A slow thing's is finer, or the lattice would be as coarse as its speed.
func (s scale) velStep() int64 {
	if s.cruise == 0 {
		return s.posStep() * velPerPos
	}
	return max(s.posStep()/2+1, min(s.posStep()*velPerPos, int64(s.cruise)*grain/2))
}

// stretched lengthens a lag by as much as velStep is finer than usual.
func (s scale) stretched(lag int64) int64 { return lag * s.posStep() * velPerPos / s.velStep() }

// manoeuvre is how a correction gives the new velocity.
type manoeuvre uint8

const (
	swerve manoeuvre = iota // a steer whose lag is implied, and whose nudge is to one side at most
	turn                    // the cruising speed, in one of 128 directions
	steer                   // the old one, plus a point of the lattice
	halt                    // zero
)

// correction says that a thing changed its velocity some ticks ago, and nudges
// the position that follows from that.
type correction struct {
	manoeuvre manoeuvre
	way       int   // swerve and steer: a spiral number; turn: an index into headings
	lag       int   // an index into lags
	nudge     int   // a spiral number
	side      int   // a swerve has this in place of the two: 0 for no nudge, 1 and 2 for the sides
	relevel   int32 // added to the level first
	recruise  bool  // take scale.cruise first; without it, a whole line keeps the cruising speed too
	scale     scale // in force after the record; the wire has it only for a whole line
}

var lags = [...]int64{1, 2, 3, 4, 6, 9, 13, 20}

// lag returns the ticks that an index into lags stands for. The short ones
// are for sudden turns, which take no longer to notice in a slow thing.
func (s scale) lag(i int) int64 {
	if i < len(lags)/2 {
		return lags[i]
	}
	return s.stretched(lags[i])
}

// rescaled returns the scale in which a correction is to be read.
func (s scale) rescaled(fix *correction) scale {
	s.level = uint8(max(0, min(maxLevel, int64(s.level)+int64(fix.relevel))))
	if fix.recruise {
		s.cruise = fix.scale.cruise
	}
	return s
}

// corrected returns the belief after a correction made on a tick.
func (b belief) corrected(fix *correction, at Tick) belief {
	s := b.rescaled(fix)
	vel := s.velocity(fix.manoeuvre, fix.way, b.line.vel)
	pos := b.line.pos.add(travel(b.line.vel, int64(at.Since(b.line.at))))
	lag, nudge := s.lag(fix.lag), spiral(fix.nudge)
	if way := spiral(fix.way); fix.manoeuvre == swerve {
		lag, nudge = s.stretched(swerveLag(way)), swerveNudge(way, fix.side)
	}
	pos = pos.add(travel(vel.sub(b.line.vel), lag)).add(nudge.times(s.posStep()))
	return belief{wireLine{at: at, pos: pos, vel: vel}, s}
}

// swerveLag tells a swerve's lag from its size: the sharper it is, the sooner it was reported.
func swerveLag(way point) int64 {
	x, y := max(way.x, -way.x), max(way.y, -way.y)
	return int64(max(1, 44/max(1, max(x, y)+x+y)-4))
}

// swerveNudge returns one step at about a right angle to a swerve, or none for side 0.
func swerveNudge(way point, side int) point {
	ring := max(way.x, -way.x, way.y, -way.y)
	if side == 0 || ring == 0 {
		return point{}
	}
	return point{way.x / ring, way.y / ring}.turned(2*side - 1)
}

func (s scale) velocity(m manoeuvre, way int, old point) point {
	switch m {
	case swerve, steer:
		return old.add(spiral(way).times(s.velStep()))
	case turn:
		h := heading(way)
		return point{int32(int64(h.x) * int64(s.cruise) * grain / sineOne), int32(int64(h.y) * int64(s.cruise) * grain / sineOne)}
	}
	return point{}
}

func travel(vel point, ticks int64) point {
	return point{clampGrain(int64(vel.x) * ticks / TickRate), clampGrain(int64(vel.y) * ticks / TickRate)}
}
