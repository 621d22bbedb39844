package reckon

// The kinds of a Foresight record, in unary, after the manoeuvres.
const (
	fixRelevel = iota + int(halt) + 1
	fixWhole
	fixIntro
	fixRemove
	fixRecruise
)

const (
	steerShift  = 4
	levelOrder  = 5
	cruiseOrder = 7
	maxSpiral   = (2*maxRing+1)*(2*maxRing+1) - 1
)

// lagShift favours short lags for turns and halts, which are noticed at once.
func lagShift(m manoeuvre) int {
	if m == steer {
		return 2
	}
	return 1
}

// correctionFormat is Foresight's.
type correctionFormat struct{ headless }

func (correctionFormat) write(w *bitWriter, rec *record) {
	switch rec.kind {
	case kindDelta:
		w.correction(&rec.fix)
	case kindRemove:
		w.Unary(fixRemove)
	case kindIntro:
		w.Unary(fixIntro)
		w.identity(rec.who)
		w.whole(rec)
	default:
		w.Unary(fixWhole)
		w.whole(rec)
	}
}

func (w *bitWriter) correction(fix *correction) {
	if fix.recruise {
		w.Unary(fixRecruise)
		w.Golomb(uint32(fix.scale.cruise), cruiseOrder)
	}
	if fix.relevel != 0 {
		w.Unary(fixRelevel)
		w.Signed(fix.relevel, 2)
	}
	w.Unary(int(fix.manoeuvre))
	switch fix.manoeuvre {
	case swerve:
		w.Rice(fix.way, steerShift)
		w.Flag(fix.side > 0)
		if fix.side > 0 {
			w.Flag(fix.side > 1)
		}
		return
	case steer:
		w.Rice(fix.way, steerShift)
	case turn:
		w.heading(fix.way)
	}
	w.Rice(fix.lag, lagShift(fix.manoeuvre))
	w.Unary(fix.nudge)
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
	w.Golomb(uint32(s.level), levelOrder)
	w.Flag(s.cruise > 0)
	if s.cruise > 0 {
		w.Golomb(uint32(s.cruise), cruiseOrder)
	}
	posStep, velStep, posBits, velBits := s.wholeGrid()
	w.point(rec.line.pos.over(posStep), posBits)
	w.optional(rec.line.vel.over(velStep), velBits)
}

func (correctionFormat) read(r *bitReader, rec *record) {
	fix, code := &rec.fix, r.Unary(fixRecruise)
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
		fix.recruise, fix.scale.cruise = true, int32(r.Golomb(cruiseOrder, maxCruise))
		code = r.Unary(fixRelevel)
	}
	if code == fixRelevel {
		fix.relevel = r.Signed(2)
		code = r.Unary(int(halt))
	}
	rec.kind, fix.manoeuvre = kindDelta, manoeuvre(code)
	switch fix.manoeuvre {
	case swerve:
		fix.way = r.Rice(steerShift, maxSpiral)
		if r.Flag() {
			fix.side = 1 + int(r.Get(1))
		}
		return
	case steer:
		fix.way = r.Rice(steerShift, maxSpiral)
	case turn:
		fix.way = r.heading()
	}
	fix.lag, fix.nudge = r.Rice(lagShift(fix.manoeuvre), len(lags)-1), r.Unary(maxSpiral)
}

func (r *bitReader) whole(rec *record) {
	s := &rec.fix.scale
	s.level = uint8(r.Golomb(levelOrder, maxLevel))
	if r.Flag() {
		s.cruise = int32(r.Golomb(cruiseOrder, maxCruise))
	}
	posStep, velStep, posBits, velBits := s.wholeGrid()
	rec.line.pos = r.point(posBits).times(posStep)
	rec.line.vel = r.optional(velBits).times(velStep)
}
