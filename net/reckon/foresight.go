package reckon

import "math"

var (
	kTight = 9.0
	kFar   = 0.8
	kTop   = 0.7
	kLook0 = 0.09
	kLook1 = 0.2
	kStep  = 0.48
	kBit   = 0.015
	kHor   = 0.25
	kHyst  = 3.5
	kWall  = 1.0
	kDamp  = 1.0
	kAcc   = 0.4
	kSpan  = 4.0
	kPow   = 0.7
)

// foresightRule sends corrections where and when they buy the most accuracy.
type foresightRule struct {
	lineRule
	move  Mover
	links []chainEnd // by ID
}

// chainEnd is what Foresight adds to a pair.
type chainEnd struct {
	scale
	anchor Tick // of the newest whole line
}

func newForesightRule(c Config, base lineRule) *foresightRule {
	return &foresightRule{lineRule: base, move: c.Move}
}

func (r *foresightRule) step() { r.links = grown(r.links, len(r.scene.tracks)) }

func (r *foresightRule) tolerance(t *track, z *zone) float64 {
	return z.threshold(t.Width) * t.habit.care
}

func (r *foresightRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	tolerance := r.tolerance(t, z)
	look := t.habit.look
	miss := t.Pos.Sub(p.line.straightAt(r.scene.now))
	soon := miss.Add(r.aim(t).Sub(p.line.vel.cells()).Scale(look))
	if soon.Dot(soon) <= kTop*kTop*tolerance*tolerance {
		return noCause, 0
	}
	if r.move != nil && kWall > 0 {
		from := p.line.pos.cells()
		believed := r.move(from, p.line.vel.cells().Scale(float64(r.scene.now.Since(p.line.at))/TickRate+look), t.Width)
		soon = r.move(t.Pos, t.Vel.Scale(look), t.Width).Sub(believed)
	}
	switch urgency := soon.Len() / tolerance; {
	case !(urgency > kTop):
		return noCause, 0
	case urgency <= 1:
		return TopUp, urgency
	case miss.Len() > tolerance:
		return Deviation, urgency
	default:
		return Foreseen, urgency
	}
}

func (r *foresightRule) compose(rec *record, p *pair, t *track, z *zone) {
	end, tolerance := &r.links[rec.id], r.tolerance(t, z)
	ideal := max(0, min(maxLevel, 4*math.Log2(kStep*tolerance*grain)))
	if math.IsNaN(ideal) {
		ideal = 0
	}
	want := scale{level: uint8(math.Round(ideal))}
	if t.habit.steadiness > float32(kFar) {
		want.cruise = toGrain(float64(t.habit.cruise))
	}
	if rec.kind == kindUpdate && p.flying < chainWindow {
		var fix correction
		if math.Abs(ideal-float64(end.level)) > kHyst {
			fix.relevel = int32(want.level) - int32(end.level)
		}
		if cruise := float64(want.cruise); cruise > 0 && math.Abs(cruise-float64(end.cruise)) > 5*sameSpeed*cruise {
			fix.recruise, fix.scale.cruise = true, want.cruise
		}
		old := belief{p.line, end.scale}
		if fix, ok := bestCorrection(old, fix, t, r.aim(t), r.scene.now, tolerance, rec.lead); ok {
			next := old.corrected(&fix, r.scene.now)
			fix.scale = next.scale
			rec.kind, rec.line, rec.fix = kindDelta, next.line, fix
			return
		}
	}
	posStep, velStep, _, _ := want.wholeGrid()
	rec.fix.scale = want
	rec.line = wireLine{at: r.scene.now, pos: quantise(t.Pos).over(posStep).times(posStep), vel: quantise(t.Vel).over(velStep).times(velStep)}
}

func (r *foresightRule) sent(rec *record, _ *pair) {
	end := &r.links[rec.id]
	end.scale = rec.fix.scale
	if rec.kind != kindDelta {
		end.anchor = rec.line.at
	}
}

// landed repairs the loss of any record that the newest line is built on.
func (r *foresightRule) landed(note receipt, sent Tick, acked bool, _ *pair) bool {
	return !acked && sent.Since(r.links[note.id].anchor) >= 0
}

func (r *foresightRule) aim(t *track) Vec {
	if t.speed == 0 {
		return Vec{}
	}
	return t.Vel.Scale(kDamp).Add(t.Vel.Sub(*r.scene.pasts[t.ID].at(r.scene.now.Add(-int(kSpan)))).Scale(kAcc * (1 - t.habit.steady)))
}

var kB = [4]float64{0.75, 1.0, 1.65, 2.05}
