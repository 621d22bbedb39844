package reckon

import "math/bits"

// The kinds of a Foresight record, in unary, the commonest first. A change of level or of cruising speed comes before a manoeuvre.
const (
	fixSwerve = iota
	fixTurn
	fixWhole
	fixSteer
	fixRelevel
	fixHalt
	fixRecruise
	fixIntro
	fixRemove
)

var manoeuvreCodes = [...]int{swerve: fixSwerve, turn: fixTurn, steer: fixSteer, halt: fixHalt}

// The orders of Exp-Golomb codes.
const (
	wayOrder    = 4
	nudgeOrder  = 2
	levelOrder  = 4
	cruiseOrder = 7
)

// golombBits returns the length of a number's Exp-Golomb code.
func golombBits(n, order int) int { return 2*bits.Len(uint(n+1<<order)) - 1 - order }

func nudgeBits(nudge int) int {
	if nudge == 0 {
		return 1
	}
	return 1 + golombBits(nudge-1, nudgeOrder)
}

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
	w.Unary(manoeuvreCodes[fix.manoeuvre])
	switch fix.manoeuvre {
	case swerve:
		w.Golomb(uint32(fix.way), wayOrder)
		if w.Flag(fix.side > 0) {
			w.Flag(fix.side > 1)
		}
		return
	case steer:
		w.Golomb(uint32(fix.way), wayOrder)
	case turn:
		w.heading(fix.way)
	}
	if w.Rice(fix.lag, lagShift(fix.manoeuvre)); w.Flag(fix.nudge > 0) {
		w.Golomb(uint32(fix.nudge-1), nudgeOrder)
	}
}

// wholeOrders returns the orders of the codes of a whole line's position and velocity.
func (s scale) wholeOrders() (pos, vel int) {
	coarser := int(s.level >> 2)
	return max(0, posOrder-coarser), max(0, velOrder-2-coarser)
}

// whole writes a line that lies on its scale's lattices. Only a turn can leave out the cruising speed.
func (w *bitWriter) whole(rec *record) {
	fix, s := &rec.fix, rec.fix.scale
	posBits, velBits := s.wholeOrders()
	w.Golomb(uint32(s.level), levelOrder)
	w.point(rec.line.pos.over(s.posStep()), posBits)
	if w.Flag(fix.recruise) && w.Flag(s.cruise > 0) {
		w.Golomb(uint32(s.cruise), cruiseOrder)
	}
	if !fix.recruise || w.Flag(fix.manoeuvre == turn) {
		w.heading(fix.way)
	} else {
		w.optional(rec.line.vel.over(s.velStep()), velBits)
	}
}

func (correctionFormat) read(r *bitReader, rec *record) {
	switch code := r.Unary(fixRemove); code {
	case fixRemove:
		rec.kind = kindRemove
	case fixIntro:
		rec.kind, rec.who = kindIntro, r.identity()
		r.whole(rec)
	case fixWhole:
		r.whole(rec)
	default:
		rec.kind = kindDelta
		r.correction(&rec.fix, code)
	}
}

func (r *bitReader) correction(fix *correction, code int) {
	if code == fixRecruise {
		fix.recruise, fix.scale.cruise = true, int32(r.Golomb(cruiseOrder, maxCruise))
		code = r.Unary(fixHalt)
	}
	if code == fixRelevel {
		fix.relevel = r.Signed(2)
		code = r.Unary(fixHalt)
	}
	switch code {
	case fixSwerve:
		if fix.manoeuvre, fix.way = swerve, int(r.Golomb(wayOrder, maxSpiral)); r.Flag() {
			fix.side = 1 + int(r.Get(1))
		}
		return
	case fixSteer:
		fix.manoeuvre, fix.way = steer, int(r.Golomb(wayOrder, maxSpiral))
	case fixTurn:
		fix.manoeuvre, fix.way = turn, r.heading()
	default:
		fix.manoeuvre = halt
		r.Require(code == fixHalt)
	}
	if fix.lag = r.Rice(lagShift(fix.manoeuvre), len(lags)-1); r.Flag() {
		fix.nudge = 1 + int(r.Golomb(nudgeOrder, maxSpiral-1))
	}
}

func (r *bitReader) whole(rec *record) {
	fix, s := &rec.fix, &rec.fix.scale
	s.level = uint8(r.Golomb(levelOrder, maxLevel))
	posBits, velBits := s.wholeOrders()
	rec.line.pos = r.point(posBits).times(s.posStep())
	if fix.recruise = r.Flag(); fix.recruise && r.Flag() {
		s.cruise = int32(r.Golomb(cruiseOrder, maxCruise))
	}
	if !fix.recruise || r.Flag() {
		fix.manoeuvre, fix.way = turn, r.heading()
	} else {
		rec.line.vel = r.optional(velBits).times(s.velStep())
	}
}
