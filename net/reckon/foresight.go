package reckon

import "math"

const (
	levelSlack  = 3    // levels by which the lattices may be off before they are changed
	cruiseSlack = 0.05 // likewise for the cruising speed, as a fraction
)

// foresightRule sends corrections where and when they buy the most accuracy.
type foresightRule struct {
	lineRule
	move Mover
	ends []chainEnd // by ID
}

// chainEnd is what Foresight adds to a pair.
type chainEnd struct {
	scale
	anchor Tick // of the newest whole line
}

func newForesightRule(c Config, base lineRule) *foresightRule {
	return &foresightRule{lineRule: base, move: c.Move}
}

func (r *foresightRule) step() { r.ends = grown(r.ends, len(r.scene.tracks)) }

func tolerance(t *track, z *zone) float64 { return z.threshold(t.Width) * t.habit.care }

// review tests the deviation as it will soon be, not as it is.
func (r *foresightRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	limit, look := tolerance(t, z), t.habit.look
	miss := t.Pos.Sub(p.line.straightAt(r.scene.now))
	soon := miss.Add(t.habit.aim.Sub(p.line.vel.cells()).Scale(look))
	if soon.Dot(soon) <= topUpShare*topUpShare*limit*limit {
		return noCause, 0
	}
	if r.move != nil && kWall > 0 {
		ahead := float64(r.scene.now.Since(p.line.at))/TickRate + look
		believed := r.move(p.line.pos.cells(), p.line.vel.cells().Scale(ahead), t.Width)
		soon = r.move(t.Pos, t.habit.aim.Scale(look), t.Width).Sub(believed)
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

// compose sends a correction if the observer can be relied on to have, or to
// get, the line that it corrects, and a whole line if not.
func (r *foresightRule) compose(rec *record, p *pair, t *track, z *zone) {
	limit := tolerance(t, z)
	want := scale{level: levelFor(stepShare * limit)}
	if t.habit.steady > 0.75 {
		want.cruise = toGrain(float64(t.habit.cruise))
	}
	if rec.kind == kindUpdate && p.flying < chainWindow {
		old := belief{p.line, r.ends[rec.id].scale}
		if fix, ok := bestCorrection(&old, old.toward(want), t, r.scene.now, limit, rec.lead); ok {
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

// levelFor returns the level whose posStep is nearest to a length in cells.
func levelFor(cells float64) uint8 {
	if !(cells*grain > 1) {
		return 0
	}
	fraction, exponent := math.Frexp(min(cells*grain, maxGrain))
	return uint8(min(maxLevel, 4*exponent-8+int(8*fraction+0.5)))
}

// toward begins a correction with whatever change of scale is worth its bits.
func (s scale) toward(want scale) (fix correction) {
	if change := int32(want.level) - int32(s.level); max(change, -change) > levelSlack {
		fix.relevel = change
	}
	if change := want.cruise - s.cruise; want.cruise > 0 && float64(max(change, -change)) > cruiseSlack*float64(want.cruise) {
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
