package reckon

import "math"

// Foresight prices packets. Each thing's error, as it will be when a packet sent
// now has arrived, is worth a share of a packet; a packet leaves when the shares
// add up to one, and takes every correction that is worth its own few bits.
// The observer's copies pursue their lines at a limited speed.
// docs/algorithms.md has the whole method.
func init() {
	Register(Spec{Name: Foresight, Summary: "sends a packet when it is worth its price, and fills it",
		Params: standard("price", "scale", "threshold", "radius", "converge", "bandwidth"),
		Causes: lineCauses(Deviation, Foreseen, TopUp), Predict: PredictAhead,
		Defaults: func(c *Config) {
			c.Price, c.Budget, c.Heartbeat = 1, 16000, 0
			for i, widths := range foresightBands {
				c.Bands[i].Widths = widths
			}
		},
		NewSender: newPricedSender,
		NewReceiver: func(c Config) (Receiver, error) {
			return newReceiver(c, correctionFormat{}, &corrector{pursuer: pursuer{c.inTicks(c.Converge)}, units: c.units()}), nil
		}})
}

// foresightBands are the thresholds of a lone thing, in widths, at the outer edge of each band. Between the edges they rise smoothly.
var foresightBands = [...]float64{0.16, 0.26, 1.8, 1.8}

// Foresight's tuned constants.
const (
	crowding   = 4             // thresholds are in proportion to this plus the number of things
	recordCost = 1.3           // bytes of a packet's price that a correction must be worth
	repeatCost = 2.0           // tolerances that the risk of a loss must reach for a whole line to be sent
	stepShare  = 0.8           // of a tolerance: the spacing of the lattice of positions
	extraLook  = 0.1           // seconds past a packet's arrival at which errors are judged
	horizon    = 2 * extraLook // seconds for which a correction should last; longer for a slow thing
	bitWorth   = 0.015         // squared tolerances of error that a bit of a correction must remove
)

const (
	usualOverhead = 50
	longestWait   = 0.25 // seconds for which news that must be sent waits for a packet
	wallCheck     = 0.5  // seconds between the costly tests of whether a wall holds a copy back
	longestChain  = 20   // seconds after which a whole line replaces a correction
	levelSlack    = 2    // levels by which the lattices may be off before they are changed
	restLevel     = 8    // the coarsest level whose whole lines are within a cell of the truth
	loosest       = 3    // widths: no crowd makes a tolerance larger, at a price of 1
	unseenWidths  = 3    // the error that a missing or a lingering copy counts as
)

// foresightRule says what each thing's error is worth, and composes corrections.
type foresightRule struct {
	lineRule
	forecast    Forecast
	move        Mover
	wallTicks   int     // wallCheck, in ticks
	price       float64 // with any surcharge
	shared      bool    // thresholds widen with the number of things
	share       float64 // of a packet's price that a correction costs
	path        *path
	ends        []chainEnd // by ID
	priceFactor float64    // this tick's factor on every threshold
	lead        float64    // ticks until a packet sent now is shown
	look        float64    // the time ahead at which errors are judged
}

// chainEnd is what Foresight adds to a pair.
type chainEnd struct {
	scale
	forked      bool    // two records share a tick, and the observer may hold either
	cruiseKnown bool    // the observer has the cruising speed, whatever becomes of the records in flight
	recruised   Tick    // when that last changed
	anchor      Tick    // of the newest whole line
	worth       float32 // in packets, of an update now
	// If the records in flight are lost, the copy is off by this much on the tick
	// of the newest, and drifts at this speed. A repeated record counts for less.
	lossError, lossDrift float32
}

func (r *foresightRule) step() {
	r.ends = grown(r.ends, len(r.tracks))
	if r.priceFactor = r.price; r.shared {
		r.priceFactor *= (float64(r.scene.count) + crowding) / (1 + crowding)
	}
	r.lead = r.path.oneWay()
	r.look = r.lead/TickRate + r.units.span(extraLook)
}

// limits returns the error at which a thing pays for a packet alone, and the
// error at which it pays for a correction in a packet that leaves anyway.
func (r *foresightRule) limits(s *subject) (threshold, tolerance float64) {
	threshold = s.zone.ramp(s.Width, s.distanceSq) * r.priceFactor
	if tolerance = threshold * r.share; r.shared && tolerance > loosest*s.Width*r.price {
		tolerance = loosest * s.Width * r.price
	}
	return threshold, tolerance
}

// risk returns the error to expect from the loss of the records in flight.
func (r *foresightRule) risk(p *pair, end *chainEnd) float64 {
	chance := r.path.loss
	if p.pending == Repair {
		chance = 1
	}
	return chance * (float64(end.lossError) + float64(end.lossDrift)*(float64(r.now.Since(p.line.at))/TickRate+r.look))
}

func (r *foresightRule) review(s *subject) (Cause, float64) {
	p, end, truth := s.pair, &r.ends[s.ID], r.forecast.course(s.track, r.lead)
	threshold, tolerance := r.limits(s)
	miss := truth.pos.Sub(p.line.straightAt(r.now))
	soon := miss.Add(truth.vel.Sub(p.line.vel.cells()).Scale(r.look))
	soonSq, risk := soon.Dot(soon)+s.heightMiss*s.heightMiss, r.risk(p, end)
	end.worth = 0
	if soonSq <= tolerance*tolerance && risk <= repeatCost*tolerance {
		if r.move != nil && p.pending == noCause && r.now.Since(p.line.at)%r.wallTicks == 0 && r.wallHolds(s, tolerance) {
			p.pending = Deviation
		}
		return noCause, 0
	}
	off := math.Sqrt(soonSq)
	if off > tolerance && r.move != nil && s.heightMiss == 0 && r.wallExplains(s, tolerance) {
		off = 0
	}
	gain := off - tolerance + max(0, risk-(repeatCost-1)*tolerance)
	if !(gain > 0) {
		return noCause, 0
	}
	end.worth = float32(min(gain/threshold, 1000))
	switch urgency := math.Sqrt(1 + gain/tolerance); {
	case gain < threshold:
		return TopUp, urgency
	case miss.Dot(miss) > threshold*threshold:
		return Deviation, urgency
	default:
		return Foreseen, urgency
	}
}

// wallExplains reports whether a thing has only run into a wall, and the copy,
// which the receiver keeps out of walls, is sliding along with it.
func (r *foresightRule) wallExplains(s *subject, tolerance float64) bool {
	vel := s.pair.line.vel.cells()
	// A wall takes away the part of a velocity that goes into it and leaves the
	// rest, which rules out most turns before the costly Mover is asked.
	if taken := vel.Sub(s.Vel); !s.blocked || math.Abs(taken.Dot(s.heading)) > taken.Len()/4 {
		return false
	}
	ahead := float64(r.now.Since(s.pair.line.at))/TickRate + r.look
	if ahead > r.units.span(restTime) {
		return false
	}
	believed := r.move(s.pair.line.pos.cells(), vel.Scale(ahead), s.Width)
	return believed.Dist(s.Pos.Add(s.Vel.Scale(r.look))) < tolerance
}

// wallHolds reports whether a thing has gone round a wall that its line runs
// through. The line is then right, but the copy is held on the near side.
func (r *foresightRule) wallHolds(s *subject, tolerance float64) bool {
	line := &s.pair.line
	way := line.straightAt(r.now).Sub(line.pos.cells())
	return way.Len() > s.Width && r.move(line.pos.cells(), way, s.Width).Dist(s.Pos) > tolerance+s.Width
}

// compose sends a correction if the observer can be relied on to have, or to
// get, the line that it corrects, and a whole line if not.
func (r *foresightRule) compose(rec *record, s *subject) {
	p, end, truth := s.pair, &r.ends[rec.id], r.forecast.course(s.track, r.lead)
	_, tolerance := r.limits(s)
	want, slack := suitableScale(s.track, tolerance, end.scale)
	switch {
	case float64(s.still) >= r.units.ticks(restTime) && truth.vel == (Vec{}):
		want.level = min(want.level, restLevel)
	case rec.kind == kindUpdate && !end.forked && p.inFlight < chainWindow && r.risk(p, end) <= (repeatCost-1)*tolerance &&
		float64(r.now.Since(end.anchor)) < r.units.ticks(longestChain):
		old := belief{p.line, end.scale}
		if fix, ok := bestCorrection(&old, old.toward(want, slack), truth, r.now, tolerance, r.units); ok {
			next := old.corrected(&fix, r.now)
			fix.scale = next.scale
			rec.kind, rec.line, rec.fix = kindDelta, next.line, fix
			return
		}
	}
	rec.fix = correction{scale: want, recruise: true}
	posStep, velStep := want.posStep(), want.velStep()
	rec.line = wireLine{at: r.now, pos: quantise(truth.pos).over(posStep).times(posStep), vel: quantise(truth.vel).over(velStep).times(velStep)}
	if want.cruise == 0 || truth.vel == (Vec{}) {
		return
	}
	for _, way := range nearestHeadings(truth.vel) {
		if vel := want.velocity(turn, way, point{}); vel.cells().Dist(truth.vel) <= float64(velStep)/grain {
			rec.line.vel, rec.fix.manoeuvre, rec.fix.way = vel, turn, way
			rec.fix.recruise = rec.kind != kindUpdate || !end.cruiseKnown || want.cruise != end.cruise
			return
		}
	}
}

// suitableScale returns the scale for a thing, and the fraction by which the
// cruising speed in force may differ from it before a change is worth its bits.
func suitableScale(t *track, tolerance float64, current scale) (want scale, slack float64) {
	want.level = levelFor(stepShare * tolerance)
	h := &t.profile
	switch {
	case h.cruise > 0 && h.cruise == h.leader:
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

func (r *foresightRule) sent(rec *record, p *pair) {
	end := &r.ends[rec.id]
	if !p.told || rec.fix.scale.cruise != end.cruise {
		end.cruiseKnown, end.recruised = false, r.now
	}
	end.scale, end.worth, end.forked = rec.fix.scale, 0, p.told && p.line.at == r.now
	end.lossError += end.lossDrift * float32(r.now.Since(p.line.at)) / TickRate
	if rec.kind != kindDelta {
		end.anchor = rec.line.at
		if p.pending != Repair {
			end.lossError, end.lossDrift = end.lossError*float32(r.path.loss), end.lossDrift*float32(r.path.loss)
		}
	}
	if !p.told { // the observer would see nothing at all
		end.lossError, end.lossDrift = float32(unseenWidths*r.tracks[rec.id].Width), 0
		return
	}
	end.lossError += float32(rec.line.pos.cells().Dist(p.line.straightAt(r.now)))
	end.lossDrift += float32(rec.line.vel.cells().Dist(p.line.vel.cells()))
}

// resolved repairs the loss of any record that the newest line is built on.
func (r *foresightRule) resolved(note receipt, sent Tick, acked bool, p *pair) bool {
	end := &r.ends[note.id]
	if acked && sent == p.line.at && p.pending != Repair {
		end.lossError, end.lossDrift = 0, 0
	}
	if acked && !end.forked && (sent == end.recruised || sent == end.anchor && sent.Since(end.recruised) > 0) {
		end.cruiseKnown = true
	}
	return !acked && sent.Since(end.anchor) >= 0
}
