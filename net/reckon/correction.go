package reckon

import "math"

// belief is Foresight's state for one thing, the same on both sides. Only
// integers go into it.
type belief struct {
	line wireLine
	scale
}

// scale says how to read corrections.
type scale struct {
	level  uint8 // the coarseness of the lattices
	cruise int32 // the speed after a turn, in the wire's grain
}

const maxLevel = 95

// posStep is the spacing of the lattice of positions: it doubles every four levels.
func (s scale) posStep() int64 { return int64(4+s.level&3) << (s.level >> 2) >> 2 }

// velStep is the spacing of the lattice of velocities.
func (s scale) velStep() int64 { return s.posStep() * velPerPos }

var velPerPos int64 = 5

// manoeuvre is how a correction gives the new velocity.
type manoeuvre uint8

const (
	swerve manoeuvre = iota // a steer whose lag is implied, and whose nudge is to one side at most
	turn                    // the cruising speed, in one of 64 directions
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
	recruise  bool  // take scale.cruise first
	scale     scale // a whole line's
}

var lags = [...]int64{1, 2, 3, 4, 6, 9, 13, 20}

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
	lag, nudge := fix.aside()
	pos = pos.add(travel(vel.sub(b.line.vel), lag)).add(nudge.times(s.posStep()))
	return belief{wireLine{at: at, pos: pos, vel: vel}, s}
}

const sides = 3

var kL0, kL1 = 44.0, 4.0

// aside returns a correction's lag in ticks and its nudge in steps. The sharper
// a swerve is, the sooner it was reported, so its size tells its lag.
func (fix *correction) aside() (lag int64, nudge point) {
	if fix.manoeuvre != swerve || fix.way == 0 {
		return lags[fix.lag], spiral(fix.nudge)
	}
	way := spiral(fix.way)
	x, y := max(way.x, -way.x), max(way.y, -way.y)
	ring := max(x, y)
	if fix.side > 0 {
		nudge = point{way.x / ring, way.y / ring}.turned(2*fix.side - 1)
	}
	return int64(max(1, int32(kL0)/(ring+x+y)-int32(kL1))), nudge
}

func (s scale) velocity(m manoeuvre, way int, old point) point {
	switch m {
	case swerve, steer:
		return old.add(spiral(way).times(s.velStep()))
	case turn:
		h := heading(way)
		return point{int32(int64(h.x) * int64(s.cruise) / sineOne), int32(int64(h.y) * int64(s.cruise) / sineOne)}
	}
	return point{}
}

func travel(vel point, ticks int64) point {
	return point{clampGrain(int64(vel.x) * ticks / TickRate), clampGrain(int64(vel.y) * ticks / TickRate)}
}

func (p point) times(k int64) point {
	return point{clampGrain(int64(p.x) * k), clampGrain(int64(p.y) * k)}
}

// The kinds of a Foresight record, in unary, after the manoeuvres.
const (
	fixRelevel = iota + int(halt) + 1
	fixWhole
	fixIntro
	fixRemove
	fixRecruise
)

var (
	steerShift = 4
	nudgeShift = 0
)

const (
	headingOrder = 3
	levelOrder   = 5
	cruiseOrder  = 10
	lagBits      = 3
	maxSpiral    = 31*31 - 1
)

// correctionFormat is Foresight's.
type correctionFormat struct{ headless }

func (correctionFormat) write(w *bitWriter, rec *record) {
	switch rec.kind {
	case kindDelta:
		w.correction(&rec.fix)
	case kindRemove:
		w.unary(fixRemove)
	case kindIntro:
		w.unary(fixIntro)
		w.identity(rec.who)
		w.whole(rec)
	default:
		w.unary(fixWhole)
		w.whole(rec)
	}
}

func (w *bitWriter) correction(fix *correction) {
	if fix.recruise {
		w.unary(fixRecruise)
		w.golomb(uint32(fix.scale.cruise), cruiseOrder)
	}
	if fix.relevel != 0 {
		w.unary(fixRelevel)
		w.signed(fix.relevel, 2)
	}
	w.unary(int(fix.manoeuvre))
	switch fix.manoeuvre {
	case swerve:
		w.rice(fix.way, steerShift)
		w.flag(fix.side > 0)
		if fix.side > 0 {
			w.flag(fix.side > 1)
		}
		return
	case steer:
		w.rice(fix.way, steerShift)
	case turn:
		w.heading(fix.way)
	}
	w.put(uint64(fix.lag), lagBits)
	w.rice(fix.nudge, nudgeShift)
}

// wholeGrid returns the spacings of a whole line's position and velocity,
// half a correction's, and the orders of their codes.
func (s scale) wholeGrid() (posStep, velStep int64, posBits, velBits int) {
	s.level -= min(s.level, 4)
	coarser := int(s.level >> 2)
	return s.posStep(), s.velStep(), max(0, posOrder-coarser), max(0, velOrder-2-coarser)
}

// whole writes a line that lies on its scale's wholeGrid.
func (w *bitWriter) whole(rec *record) {
	s := rec.fix.scale
	w.golomb(uint32(s.level), levelOrder)
	w.flag(s.cruise > 0)
	if s.cruise > 0 {
		w.golomb(uint32(s.cruise), cruiseOrder)
	}
	posStep, velStep, posBits, velBits := s.wholeGrid()
	w.point(rec.line.pos.over(posStep), posBits)
	w.optional(rec.line.vel.over(velStep), velBits)
}

func (correctionFormat) read(r *bitReader, rec *record) {
	fix, code := &rec.fix, r.unary(fixRecruise)
	switch code {
	case fixRemove:
		rec.kind = kindRemove
		return
	case fixIntro:
		rec.kind, rec.who = kindIntro, r.identity()
		r.whole(rec)
		return
	case fixWhole:
		r.whole(rec)
		return
	case fixRecruise:
		fix.recruise, fix.scale.cruise = true, int32(r.golomb(cruiseOrder, maxGrain))
		code = r.unary(fixRelevel)
	}
	if code == fixRelevel {
		fix.relevel = r.signed(2)
		code = r.unary(int(halt))
	}
	rec.kind, fix.manoeuvre = kindDelta, manoeuvre(code)
	switch fix.manoeuvre {
	case swerve:
		fix.way = r.rice(steerShift, maxSpiral)
		if r.flag() {
			fix.side = 1 + int(r.get(1))
		}
		return
	case steer:
		fix.way = r.rice(steerShift, maxSpiral)
	case turn:
		fix.way = r.heading()
	}
	fix.lag, fix.nudge = int(r.get(lagBits)), r.rice(nudgeShift, maxSpiral)
}

func (r *bitReader) whole(rec *record) {
	s := &rec.fix.scale
	s.level = uint8(r.golomb(levelOrder, maxLevel))
	if r.flag() {
		s.cruise = int32(r.golomb(cruiseOrder, maxGrain))
	}
	posStep, velStep, posBits, velBits := s.wholeGrid()
	rec.line.pos = r.point(posBits).times(posStep)
	rec.line.vel = r.optional(velBits).times(velStep)
}

// over divides a point, to the nearest whole numbers whose multiples are in range.
func (p point) over(step int64) point {
	limit := float64(maxGrain / step)
	divide := func(n int32) int32 { return int32(max(-limit, min(limit, math.Round(float64(n)/float64(step))))) }
	return point{divide(p.x), divide(p.y)}
}
