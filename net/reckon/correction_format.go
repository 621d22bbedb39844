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
	w.rice(fix.lag, lagShift(fix.manoeuvre))
	w.unary(fix.nudge)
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
		fix.recruise, fix.scale.cruise = true, int32(r.golomb(cruiseOrder, maxCruise))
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
	fix.lag, fix.nudge = r.rice(lagShift(fix.manoeuvre), len(lags)-1), r.unary(maxSpiral)
}

func (r *bitReader) whole(rec *record) {
	s := &rec.fix.scale
	s.level = uint8(r.golomb(levelOrder, maxLevel))
	if r.flag() {
		s.cruise = int32(r.golomb(cruiseOrder, maxCruise))
	}
	posStep, velStep, posBits, velBits := s.wholeGrid()
	rec.line.pos = r.point(posBits).times(posStep)
	rec.line.vel = r.optional(velBits).times(velStep)
}
