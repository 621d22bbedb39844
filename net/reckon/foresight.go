package reckon

import "math"

const (
	// nearLeeway widens the thresholds within R. They can afford it, since a
	// deviation that is tested ahead never grows that large.
	nearLeeway = 1.5
	// The more things there are, the more bytes count against accuracy:
	// thresholds widen in step with their number, by crowdLeeway at fullCrowd.
	fullCrowd, crowdLeeway = 300, 0.65
	// Broken lines take an update a corner whatever the threshold, so within R/2
	// it might as well be tighter; half as much so with a crowd to pay for.
	steadyTightening = 0.35
	curvedTightening = 0.1
	// Looking ahead pays most on broken lines, so beyond R/2 they can spare this much more; in a crowd, leeway takes it.
	steadyLoosening = 0.5

	topUpShare = 0.75 // of a threshold: an error worth sending in a packet that leaves anyway
	stepShare  = 0.45 // of a threshold: the spacing of the lattice of positions
	levelSlack = 3    // levels by which the lattices may be off before they are changed

	slideSlack   = 0.25 // of the believed speed: how far a slide may differ from a wall's doing
	slideShare   = 0.5  // of a threshold: how well the wall must explain it
	longestSlide = 2    // seconds of line that the Mover is asked about
)

// foresightRule sends corrections where and when they buy the most accuracy.
type foresightRule struct {
	lineRule
	move       Mover
	leeway     float64    // widens every threshold in a crowd
	tightening float64    // narrows those within R/2, for broken lines
	loosening  float64    // widens the rest, for broken lines
	ends       []chainEnd // by ID
}

// chainEnd is what Foresight adds to a pair.
type chainEnd struct {
	scale
	anchor Tick // of the newest whole line
}

func newForesightRule(c Config, base lineRule) *foresightRule {
	return &foresightRule{lineRule: base, move: c.Move}
}

func (r *foresightRule) step() {
	r.ends = grown(r.ends, len(r.scene.tracks))
	crowd := float64(min(r.scene.count, fullCrowd)) / fullCrowd
	r.leeway, r.tightening, r.loosening = 1+crowdLeeway*crowd, steadyTightening*(1-crowd/2), steadyLoosening*(1-crowd)
}

func (r *foresightRule) tolerance(t *track, z *zone) float64 {
	limit := z.threshold(t.Width) * t.habit.care * r.leeway
	if z.near {
		return limit * t.habit.between(1-curvedTightening, 1-r.tightening)
	}
	steady := float64(t.habit.steady) // to the fourth power, to spare what only sometimes goes straight
	return limit * (1 + r.loosening*steady*steady*steady*steady)
}

// review tests the deviation as it will soon be, not as it is.
func (r *foresightRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	limit, look := r.tolerance(t, z), t.habit.look
	miss := t.Pos.Sub(p.line.straightAt(r.scene.now))
	soon := miss.Add(t.habit.aim.Sub(p.line.vel.cells()).Scale(look))
	if soon.Dot(soon) <= topUpShare*topUpShare*limit*limit {
		return noCause, 0
	}
	if r.move != nil && r.wallExplains(p, t, limit) {
		return noCause, 0
	}
	switch urgency := soon.Len() / limit; {
	case !(urgency > topUpShare):
		return noCause, 0
	case urgency <= 1:
		return TopUp, urgency
	case miss.Dot(miss) > limit*limit:
		return Deviation, urgency
	default:
		return Foreseen, urgency
	}
}

// wallExplains reports whether a thing has only run into a wall, and the copy,
// which the receiver keeps out of walls, is sliding along with it.
func (r *foresightRule) wallExplains(p *pair, t *track, tolerance float64) bool {
	vel := p.line.vel.cells()
	// A wall takes away the part of a velocity that goes into it and leaves the
	// rest, which rules out most turns before the costly Mover is asked.
	if math.Abs(vel.Sub(t.Vel).Dot(t.heading)) > slideSlack*vel.Len() {
		return false
	}
	look := t.habit.look
	ahead := float64(r.scene.now.Since(p.line.at))/TickRate + look
	if ahead > longestSlide {
		return false
	}
	believed := r.move(p.line.pos.cells(), vel.Scale(ahead), t.Width)
	return believed.Dist(t.Pos.Add(t.Vel.Scale(look))) < slideShare*tolerance
}

// compose sends a correction if the observer can be relied on to have, or to
// get, the line that it corrects, and a whole line if not.
func (r *foresightRule) compose(rec *record, p *pair, t *track, z *zone) {
	limit := r.tolerance(t, z)
	want, slack := suitableScale(t, limit, r.ends[rec.id].scale)
	if rec.kind == kindUpdate && p.flying < chainWindow {
		old := belief{p.line, r.ends[rec.id].scale}
		if fix, ok := bestCorrection(&old, old.toward(want, slack), t, r.scene.now, limit, rec.lead); ok {
			next := old.corrected(&fix, r.scene.now)
			fix.scale = next.scale
			rec.kind, rec.line, rec.fix = kindDelta, next.line, fix
			return
		}
	}
	posStep, velStep, _, _ := want.wholeGrid()
	rec.fix.scale = want
	rec.line = wireLine{at: r.scene.now, pos: t.wirePos.over(posStep).times(posStep), vel: t.wireVel.over(velStep).times(velStep)}
}

// suitableScale returns the scale for a thing, and the fraction by which the
// cruising speed in force may differ from it before a change is worth its bits.
func suitableScale(t *track, tolerance float64, current scale) (want scale, slack float64) {
	want.level = levelFor(stepShare * tolerance)
	h := &t.habit
	switch {
	case h.steady > 0.75 && h.cruise > 0 && h.cruise == h.leader:
		want.cruise, slack = int32(h.cruise+0.5), 0.05
	case current.cruise > 0 || float64(h.pace) < stepShare*tolerance*velPerPos:
		want.cruise, slack = int32(h.pace+0.5), 0.7 // only to make the lattice of velocities finer
	}
	want.cruise = min(want.cruise, maxCruise)
	return want, slack
}

// levelFor returns the level whose posStep is nearest to a length in cells.
func levelFor(cells float64) uint8 {
	if !(cells*grain > 1) {
		return 0
	}
	fraction, exponent := math.Frexp(min(cells*grain, maxGrain))
	return uint8(min(maxLevel, 4*exponent-8+int(8*fraction+0.5)))
}

// toward begins a correction with whatever change of scale is worth its bits.
func (s scale) toward(want scale, slack float64) (fix correction) {
	if change := int32(want.level) - int32(s.level); max(change, -change) > levelSlack {
		fix.relevel = change
	}
	if change := want.cruise - s.cruise; want.cruise > 0 && float64(max(change, -change)) > slack*float64(want.cruise) {
		fix.recruise, fix.scale.cruise = true, want.cruise
	}
	return fix
}

func (r *foresightRule) sent(rec *record, _ *pair) {
	end := &r.ends[rec.id]
	end.scale = rec.fix.scale
	if rec.kind != kindDelta {
		end.anchor = rec.line.at
	}
}

// landed repairs the loss of any record that the newest line is built on.
func (r *foresightRule) landed(note receipt, sent Tick, acked bool, _ *pair) bool {
	return !acked && sent.Since(r.ends[note.id].anchor) >= 0
}
