package reckon

import (
	"errors"
	"math"
)

// Forecast gives a predictor's lines for the things of a Scene. The built-in
// Senders have their own; it is for a Spec's NewSender, and to score a predictor.
type Forecast struct {
	tracker *tracker
	scene   *Scene
	ahead   bool
	run     *predictorRun // nil for a built-in predictor
}

// NewForecast returns the Forecast of c's predictor, in c's units.
func NewForecast(c Config, scene *Scene) (*Forecast, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if scene == nil {
		return nil, errors.New("a forecast needs a scene")
	}
	return newForecast(c.Predictor(), c.units(), scene.without(c.Hidden)), nil
}

func newForecast(name Predictor, u units, scene *Scene) *Forecast {
	f := &Forecast{tracker: scene.tracker(u), scene: scene, ahead: name == PredictAhead}
	if p, _ := lookupPredictor(name); p.newStates != nil {
		f.run = f.tracker.run(name, p.newStates)
	}
	return f
}

// Line returns the line to send on this tick, to an observer who will begin to
// show it in lead seconds. It is false for a thing that is absent or hidden.
func (f *Forecast) Line(id ID, lead float64) (Line, bool) {
	if _, present := f.scene.Thing(id); !present {
		return Line{}, false
	}
	k := f.tracker
	c := f.course(&k.tracks[id], k.units.ticks(lead)+slack)
	return k.units.line(Line{At: k.now, Pos: c.pos, Vel: c.vel}), true
}

// course is the straight line that a thing is expected to be on when a packet sent now is shown.
type course struct{ pos, vel Vec }

// fitsWire is false for NaN.
func (c course) fitsWire() bool {
	const most = maxGrain / grain
	return math.Abs(c.pos.X) < most && math.Abs(c.pos.Y) < most && math.Abs(c.vel.X) < most && math.Abs(c.vel.Y) < most
}

// course returns a thing's, for a packet that is shown in lead ticks.
func (f *Forecast) course(t *track, lead float64) course {
	switch {
	case f.run != nil:
		return f.run.course(t, lead)
	case !f.ahead:
		return course{t.Pos, t.Vel}
	case t.nextIn > 0 && float64(t.nextIn-1) <= lead:
		next := f.tracker.velocity(f.tracker.thing(t).Next)
		if c := (course{t.Pos.Add(t.Vel.Sub(next).Scale(float64(t.nextIn-1) / TickRate)), next}); c.fitsWire() {
			return c
		}
	}
	return course{t.Pos, t.profile.aim}
}

// expected returns a thing's track as the predictor has it, in scratch space. A
// rule judges this in place of the truth. Otherwise a line that rightly leaves
// the truth, such as one for a queued turn, would be sent again on every tick.
func (s *sender) expected(t *track, p *pair) *track {
	c, e := s.forecast.course(t, s.path.oneWay()), &s.predicted
	*e = *t
	e.Pos, e.Vel, e.predicted = c.pos, c.vel, true
	if e.heading, e.speed = s.units.direction(c.vel); e.speed == 0 {
		e.Vel = Vec{}
	}
	e.wirePos, e.wireVel = quantise(e.Pos), quantise(e.Vel)
	e.toggled = (e.wireVel == point{}) != (p.line.vel == point{}) // a start or stop that was told early is no news
	if t.nextIn > 0 {
		e.still = 0
	}
	return e
}

// judged returns a track's Thing, with the predictor's position and velocity if the track has those.
func (k *tracker) judged(t *track) Thing {
	thing := *k.thing(t)
	if t.predicted {
		thing.Pos, thing.Vel = t.Pos.Scale(k.units.cell), t.Vel.Scale(k.units.speed())
	}
	return thing
}
