package reckon

import "math"

// lineRule is SDR: send the true line when the believed one is off by more than
// the threshold. The other rules build on it.
type lineRule struct{ scene *Scene }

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
	rec.line = wireLine{at: r.scene.now, pos: quantise(t.Pos), vel: quantise(t.Vel)}
}

func (r *lineRule) sent(*record, *pair) {}

// secondOrderRule is SDR2.
type secondOrderRule struct{ lineRule }

func (r *secondOrderRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	return deviation(p.line.line().PosAt(r.scene.now), t, z)
}

func (r *secondOrderRule) compose(rec *record, p *pair, t *track, z *zone) {
	r.lineRule.compose(rec, p, t, z)
	rec.line.accel = quantise(r.scene.acceleration(rec.id))
}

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
	move Mover
}

func (r *exactRule) review(p *pair, t *track, z *zone) (Cause, float64) {
	p.walked = walk(r.move, p.walked, p.line.vel.cells(), t.Width)
	return deviation(p.walked, t, z)
}

func (r *exactRule) sent(_ *record, p *pair) { p.walked = p.line.pos.cells() }

// walk moves a body for one tick.
func walk(move Mover, from, vel Vec, width float64) Vec {
	step := vel.Scale(1.0 / TickRate)
	if move == nil || step == (Vec{}) {
		return from.Add(step)
	}
	return move(from, step, width)
}
