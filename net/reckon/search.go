package reckon

import "math"

const wholeBits = 48 // about what a whole line costs

// search looks for the correction with the least sum of error and bits.
type search struct {
	scale      scale
	oldVel     point
	miss, vel  Vec     // the truth: its offset from the old line, and its velocity
	perSquared float64 // the cost of a squared cell of error, in bits
	trial      correction
	terse      bool
	lead       int

	best correction
	cost float64
}

// bestCorrection fills in fix, and reports whether it beats a whole line.
func bestCorrection(old belief, fix correction, t *track, aim Vec, now Tick, tolerance float64, lead int) (correction, bool) {
	s := search{
		scale: old.rescaled(&fix), oldVel: old.line.vel, trial: fix, lead: lead, terse: lead > 0 && t.ID < terseIDs, cost: wholeBits,
		miss: t.Pos.Sub(old.line.straightAt(now)), vel: aim, perSquared: 1 / (kBit * (1 - kPow*t.habit.steady) * tolerance * tolerance),
	}
	if t.speed == 0 { // nothing else will do: a thing at rest must not creep
		s.try(halt, 0)
		return s.best, s.cost < wholeBits
	}
	q := quantise(aim).sub(s.oldVel).over(s.scale.velStep())
	for i := range int(kTight) {
		if way, ok := spiralNumber(q.add(spiral(i))); ok {
			s.try(steer, way)
		}
	}
	if s.scale.cruise > 0 {
		exact, tried := bearing(aim)+headings, -1
		for spacing := 8; spacing > 0; spacing /= 2 {
			if way := int(exact/float64(spacing)+0.5) * spacing % headings; way != tried && way >= 0 {
				s.try(turn, way)
				tried = way
			}
		}
	}
	return s.best, s.cost < wholeBits
}

// try weighs one new velocity, with the lags and nudges that suit it.
func (s *search) try(m manoeuvre, way int) {
	vel := s.scale.velocity(m, way, s.oldVel)
	drift := s.vel.Sub(vel.cells()).Scale(kHor)
	// Over the horizon, the mean squared error is |error midway|² + |drift|²/12.
	floor := drift.Dot(drift) / 12 * s.perSquared
	if floor >= s.cost {
		return
	}
	s.trial.manoeuvre, s.trial.way = m, way
	midway, perTick := s.miss.Add(drift.Scale(0.5)), vel.sub(s.oldVel).cells().Scale(1.0/TickRate)
	step := float64(s.scale.posStep()) / grain
	if m == steer && way > 0 {
		s.trial.manoeuvre, s.trial.lag = swerve, 0
		for s.trial.side = range sides {
			lag, nudge := s.trial.aside()
			rest := midway.Sub(perTick.Scale(float64(lag))).Sub(nudge.times(s.scale.posStep()).cells())
			s.weigh(0, floor+rest.Dot(rest)*s.perSquared)
		}
		s.trial.manoeuvre, s.trial.side = steer, 0
	}
	for lag, ticks := range lags {
		rest := midway.Sub(perTick.Scale(float64(ticks)))
		s.trial.lag = lag
		s.weigh(0, floor+rest.Dot(rest)*s.perSquared)
		nudge := point{int32(math.Round(rest.X / step)), int32(math.Round(rest.Y / step))}
		if n, ok := spiralNumber(nudge); ok && n > 0 {
			rest = rest.Sub(Vec{float64(nudge.x), float64(nudge.y)}.Scale(step))
			s.weigh(n, floor+rest.Dot(rest)*s.perSquared)
		}
	}
}

func (s *search) weigh(nudge int, cost float64) {
	if cost >= s.cost {
		return
	}
	s.trial.nudge = nudge
	w := bitWriter{measuring: true}
	w.correction(&s.trial)
	if s.terse && s.trial.terse() {
		w.count = 8 - s.lead
	} else if s.lead > 0 {
		w.count += -(s.lead + w.count) & 7
	}
	if cost += float64(w.count); cost < s.cost {
		s.best, s.cost = s.trial, cost
	}
}
