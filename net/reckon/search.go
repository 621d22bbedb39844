package reckon

import "math"

const wholeBits = 40 // about what a whole line costs

// search looks for the correction with the least cost: its bits, plus the mean
// squared error that it leaves over the horizon, counted in bits too.
type search struct {
	scale      scale
	step       float64 // of the lattice of positions, in cells
	horizon    float64
	oldVel     Vec
	miss, aim  Vec     // the truth: its offset from the old line, and its velocity
	perSquared float64 // the cost of a squared cell of error

	cost float64
	best correction
}

// bestCorrection completes fix, and reports whether it beats a whole line.
func bestCorrection(old *belief, fix correction, truth course, now Tick, tolerance float64, u units) (correction, bool) {
	s := search{
		scale: old.rescaled(&fix), oldVel: old.line.vel.cells(), miss: truth.pos.Sub(old.line.straightAt(now)), aim: truth.vel,
		perSquared: 1 / (bitWorth * tolerance * tolerance), cost: wholeBits, best: fix,
	}
	s.step = float64(s.scale.posStep()) / grain
	s.horizon = u.span(horizon) * s.step * velPerPos * grain / float64(s.scale.velStep())
	if truth.vel == (Vec{}) { // nothing else will do: a thing at rest must not creep
		s.tryLags(halt, 0, Vec{}, 0)
	} else {
		s.tryTurns()
		s.trySteers()
	}
	return s.best, s.cost < wholeBits
}

func (s *search) tryTurns() {
	if s.scale.cruise == 0 {
		return
	}
	tried := -1
	for _, way := range nearestHeadings(s.aim) {
		if way != tried {
			s.tryLags(turn, way, s.scale.velocity(turn, way, point{}).cells(), headingBits(way))
			tried = way
		}
	}
}

// trySteers weighs the four points of the lattice around the change of velocity.
func (s *search) trySteers() {
	step := float64(s.scale.velStep()) / grain
	change := s.aim.Sub(s.oldVel).Scale(1 / step)
	if !(change.Dot(change) < maxRing*maxRing) {
		return
	}
	nearest := nearestPoint(change)
	toward := point{int32(math.Copysign(1, change.X-float64(nearest.x))), int32(math.Copysign(1, change.Y-float64(nearest.y)))}
	for corner := range int32(4) {
		p := point{nearest.x + corner&1*toward.x, nearest.y + corner>>1*toward.y}
		if way, ok := spiralNumber(p); ok {
			vel, bits := s.oldVel.Add(p.steps().Scale(step)), golombBits(way, wayOrder)
			if way > 0 {
				s.trySwerves(way, p, vel, bits)
			}
			s.tryLags(steer, way, vel, bits)
		}
	}
}

// outlook splits the error that a new velocity leaves: its offset midway
// through the horizon, which lag and nudge can cancel, and the cost of the rest.
func (s *search) outlook(vel Vec) (midway Vec, cost float64) {
	drift := s.aim.Sub(vel).Scale(s.horizon)
	return s.miss.Add(drift.Scale(0.5)), drift.Dot(drift) / 12 * s.perSquared
}

func (s *search) trySwerves(way int, p point, vel Vec, wayBits int) {
	midway, floor := s.outlook(vel)
	midway = midway.Sub(vel.Sub(s.oldVel).Scale(float64(s.scale.stretched(swerveLag(p))) / TickRate))
	for side := range sides {
		bits := fixSwerve + 1 + wayBits + 1 + min(side, 1)
		if s.improves(floor, midway.Sub(swerveNudge(p, side).steps().Scale(s.step)), bits) {
			s.best.manoeuvre, s.best.way, s.best.side = swerve, way, side
		}
	}
}

// tryLags weighs a velocity with the two lags that best explain the offset.
func (s *search) tryLags(m manoeuvre, way int, vel Vec, wayBits int) {
	midway, floor := s.outlook(vel)
	fewest := manoeuvreCodes[m] + 1 + wayBits + lagShift(m) + 1
	if floor+float64(fewest+nudgeBits(0)) >= s.cost {
		return
	}
	perTick, above := vel.Sub(s.oldVel).Scale(1.0/TickRate), 1
	for along, size := midway.Dot(perTick), perTick.Dot(perTick); above < len(lags)-1 && float64(s.scale.lag(above))*size < along; {
		above++
	}
	for lag := above - 1; lag <= above; lag++ {
		bits := fewest + lag>>lagShift(m)
		rest := midway.Sub(perTick.Scale(float64(s.scale.lag(lag))))
		if s.improves(floor, rest, bits+nudgeBits(0)) {
			s.best.manoeuvre, s.best.way, s.best.lag, s.best.nudge = m, way, lag, 0
		}
		steps := rest.Scale(1 / s.step)
		if !within(steps.Dot(steps), 0.25, maxRing*maxRing) {
			continue
		}
		nudge := nearestPoint(steps)
		if n, _ := spiralNumber(nudge); s.improves(floor, rest.Sub(nudge.steps().Scale(s.step)), bits+nudgeBits(n)) {
			s.best.manoeuvre, s.best.way, s.best.lag, s.best.nudge = m, way, lag, n
		}
	}
}

// improves takes a candidate's cost, if it is the least so far.
func (s *search) improves(floor float64, offset Vec, bits int) bool {
	cost := floor + offset.Dot(offset)*s.perSquared + float64(bits)
	if !(cost < s.cost) {
		return false
	}
	s.cost = cost
	return true
}

// nearestPoint rounds a small vector.
func nearestPoint(v Vec) point {
	return point{int32(math.Floor(v.X + 0.5)), int32(math.Floor(v.Y + 0.5))}
}

func (p point) steps() Vec { return Vec{float64(p.x), float64(p.y)} }
