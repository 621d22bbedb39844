package reckon

import "math"

// SDR is what a Spec inherits when it gives no functions.
func init() {
	Register(Spec{Name: SDR, Summary: "standard dead reckoning, with one threshold"})
}

// lineRule is SDR: send the true line when the believed one is off by more than
// the threshold. The other rules build on it.
type lineRule struct{ *tracker }

func (r *lineRule) step() {}

func (r *lineRule) review(s *subject) (Cause, float64) {
	return s.deviation(s.pair.line.straightAt(r.now))
}

// deviation is the test of every algorithm that has a threshold.
func (s *subject) deviation(believed Vec) (Cause, float64) {
	miss, threshold := s.Pos.Sub(believed), s.zone.threshold(s.Width)
	if missSq := miss.Dot(miss) + s.heightMiss*s.heightMiss; missSq > threshold*threshold {
		return Deviation, math.Sqrt(missSq) / threshold
	}
	return noCause, 0
}

func (r *lineRule) compose(rec *record, s *subject) {
	rec.line = wireLine{at: r.now, pos: s.wirePos, vel: s.wireVel}
}

func (r *lineRule) line(_ ID, p *pair) Line { return p.line.line() }

func (r *lineRule) sent(*record, *pair) {}

// resolved repairs the newest update even if an older line would be near enough:
// Lost may be wrong, so there is no telling which of them the observer holds.
func (r *lineRule) resolved(_ receipt, sent Tick, acked bool, p *pair) bool {
	return !acked && sent == p.line.at
}
