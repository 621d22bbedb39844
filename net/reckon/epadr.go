package reckon

import (
	"math"
	"slices"
)

func init() {
	Register(Spec{Name: EPADR, Summary: "predicts errors, and is strictest about what is near",
		Params: standard("scale", "threshold", "radius", "converge", "levels", "settle", "heartbeat"),
		Causes: lineCauses(Deviation, StartStop, SmallTurn, MediumTurn, LargeTurn), Predict: PredictNone,
		NewSender: func(c Config, scene *Scene) (Sender, error) {
			s := newSender(c, scene, lineFormat{})
			r := &epadrRule{lineRule{s.tracker}, newMotionTable(c.Motions, s.tracker), slices.Clone(c.inCells().Regions), uint16(c.inTicks(c.Settle))}
			s.rule, s.screened, s.motions = r, true, &r.motions
			return s, nil
		},
		NewReceiver: func(c Config) (Receiver, error) {
			v := newConverger(c)
			v.graded = true
			return newReceiver(c, lineFormat{}, v), nil
		}})
}

// epadrRule is SDR with error prediction: a motion that is bound to cause an
// error is reported before the error has grown.
type epadrRule struct {
	lineRule
	motions motionTable
	regions []Region
	settle  uint16 // a turn counts once its timer is above this
}

func (r *epadrRule) review(s *subject) (Cause, float64) {
	p, t, z := s.pair, s.track, s.zone
	cause, urgency := s.deviation(p.line.straightAt(r.now))
	if r.motions.surelySmooth(t, p.line.vel.cells()) {
		p.class = smooth
		return cause, urgency
	}
	if row := r.predict(p, t); row != nil && r.matters(row.EPFactor, t, z) {
		return row.Cause, max(urgency, pendingUrgency)
	}
	return cause, urgency
}

// predict runs the pair's timer, and returns the motion that counts on this tick, if any.
func (r *epadrRule) predict(p *pair, t *track) *motionRow {
	class := r.motions.classify(t, &p.line)
	if class != p.class || t.swerved {
		p.class, p.settled = class, 0
	} else if p.settled < math.MaxUint16 {
		p.settled++
	}
	if class == smooth {
		return nil
	}
	if row := &r.motions.rows[class-1]; p.settled > r.settle || row.instant {
		return row
	}
	return nil
}

func (r *epadrRule) matters(epFactor int, t *track, z *zone) bool {
	return epFactor >= z.epFactor || slices.ContainsFunc(r.regions, func(region Region) bool {
		return epFactor >= region.EPFactor && region.contains(t.Pos)
	})
}

func (r *epadrRule) sent(_ *record, p *pair) { p.settled = 0 }
