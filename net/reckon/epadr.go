package reckon

import (
	"math"
	"slices"
)

// epadrRule is SDR with error prediction: a motion that is bound to cause an
// error is reported before the error has grown.
type epadrRule struct {
	lineRule
	motions motionTable
	regions []Region
	settle  uint16 // a turn counts once its timer is above this
}

func newEPADR(c Config, base lineRule) *epadrRule {
	return &epadrRule{base, newMotionTable(c.Motions), slices.Clone(c.Regions), uint16(inTicks(c.Settle))}
}

func (r *epadrRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	cause, urgency := deviation(p.line.straightAt(r.scene.now), t, z)
	if r.motions.surelySmooth(t, p.line.vel.cells()) {
		p.class = smooth
		return cause, urgency
	}
	if row := r.predict(p, t); row != nil && r.matters(row.EPFactor, t, z) {
		return row.Cause, max(urgency, owedUrgency)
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
	if row := &r.motions.rows[class-1]; p.settled > r.settle || row.Measure == Toggle || row.Measure == Custom {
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
