package reckon

import "math"

// lineRule is SDR: send the true line when the believed one is off by more than
// the threshold. The other rules build on it.
type lineRule struct{ scene *Scene }

func (r *lineRule) step() {}

func (r *lineRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	return deviation(p.line.straightAt(r.scene.now), t, z)
}

func deviation(believed Vec, t *track, z *zone) (Cause, float64) {
	miss, threshold := t.Pos.Sub(believed), z.threshold(t.Width)
	if missSq := miss.Dot(miss); missSq > threshold*threshold {
		return Deviation, math.Sqrt(missSq) / threshold
	}
	return noCause, 0
}

func (r *lineRule) compose(rec *record, _ *pair, t *track, _ *zone) {
	rec.line = wireLine{at: r.scene.now, pos: t.wirePos, vel: t.wireVel}
}

func (r *lineRule) line(_ ID, p *pair) Line { return p.line.line() }

func (r *lineRule) sent(*record, *pair) {}

// landed repairs the newest update even if an older line would be near enough:
// Lost may be wrong, so there is no telling which of them the observer holds.
func (r *lineRule) landed(_ receipt, sent Tick, acked bool, p *pair) bool {
	return !acked && sent == p.line.at
}

// secondOrderRule is SDR2.
type secondOrderRule struct {
	lineRule
	accels []point // by ID
}

func (r *secondOrderRule) step() { r.accels = grown(r.accels, len(r.scene.tracks)) }

func (r *secondOrderRule) line(id ID, p *pair) Line {
	return Line{p.line.at, p.line.pos.cells(), p.line.vel.cells(), r.accels[id].cells()}
}

func (r *secondOrderRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	age := float64(r.scene.now.Since(p.line.at)) / TickRate
	return deviation(p.line.straightAt(r.scene.now).Add(r.accels[t.ID].cells().Scale(age*age/2)), t, z)
}

func (r *secondOrderRule) compose(rec *record, p *pair, t *track, z *zone) {
	r.lineRule.compose(rec, p, t, z)
	rec.accel = quantise(r.scene.acceleration(rec.id))
}

func (r *secondOrderRule) sent(rec *record, _ *pair) { r.accels[rec.id] = rec.accel }

// fixedRule is Fixed. All things fall due together, so that they share packets.
type fixedRule struct {
	lineRule
	interval Tick
}

func (r *fixedRule) review(p *pair, _ *track, _ *zone) (Cause, float64) {
	if r.scene.now/r.interval != p.line.at/r.interval {
		return Periodic, owedUrgency
	}
	return noCause, 0
}

// exactRule is Exact: both sides run the game's movement code along the line.
type exactRule struct {
	lineRule
	move   Mover
	walked []Vec // by ID: where the line has got to
}

func (r *exactRule) step() { r.walked = grown(r.walked, len(r.scene.tracks)) }

func (r *exactRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	r.walked[t.ID] = walk(r.move, r.walked[t.ID], p.line.vel.cells(), t.Width)
	return deviation(r.walked[t.ID], t, z)
}

func (r *exactRule) sent(rec *record, _ *pair) { r.walked[rec.id] = rec.line.pos.cells() }

// walk moves a body for one tick.
func walk(move Mover, from, vel Vec, width float64) Vec {
	step := vel.Scale(1.0 / TickRate)
	if move == nil || step == (Vec{}) {
		return from.Add(step)
	}
	return move(from, step, width)
}
