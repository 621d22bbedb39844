package reckon

import (
	"math"
	"time"
)

// Situation is what Spec.Send knows about one thing and one observer. Under a
// predictor other than none, the truth's position and velocity are the predicted ones.
type Situation struct {
	Thing     Thing         // the truth
	Line      Line          // the newest update sent
	Age       time.Duration // since then
	Believed  Vec           // where that line is now
	Error     float64       // from there to the truth
	Distance  float64       // from the observer to the truth
	Threshold float64       // the error at which SDR would send
	Config    *Config       // for the algorithm's own parameters; do not change it
}

// Blend is what Spec.Converge knows about a copy on its way to a new line.
type Blend struct {
	From, FromVel Vec     // how the copy was shown when the update came
	Offset        Vec     // From, less where the new line was at that moment
	Target, Vel   Vec     // where the new line is now, and its velocity
	Done          float64 // the share of T that has passed, from 0 to below 1
	Elapsed       time.Duration
	Width         float64
	Config        *Config // as in Situation
}

func sendFuncSender(send func(Situation) bool) func(Config, *Scene) (Sender, error) {
	return func(c Config, scene *Scene) (Sender, error) {
		s := newSender(c, scene, lineFormat{})
		if s.rule, s.screened = (&lineRule{s.tracker}), send == nil; send != nil {
			s.rule = &sendFuncRule{lineRule{s.tracker}, send, c}
		}
		return s, nil
	}
}

// sendFuncRule asks a Spec's Send.
type sendFuncRule struct {
	lineRule
	send   func(Situation) bool
	config Config
}

func (r *sendFuncRule) review(s *subject) (Cause, float64) {
	line, u := &s.pair.line, r.units
	believed, threshold := line.straightAt(r.now), s.zone.threshold(s.Width)
	miss := math.Hypot(s.Pos.Dist(believed), s.heightMiss)
	if !r.send(Situation{
		Thing: r.judged(s.track), Line: u.line(line.line()), Age: seconds(float64(r.now.Since(line.at)) / float64(u.rate)),
		Believed: believed.Scale(u.cell), Error: miss * u.cell, Distance: math.Sqrt(s.distanceSq) * u.cell,
		Threshold: threshold * u.cell, Config: &r.config,
	}) {
		return noCause, 0
	}
	s.pair.pending = Deviation // Send may be true for one tick only, and the next packet may be later
	return Deviation, miss / threshold
}

func convergeFuncReceiver(converge func(Blend) Vec) func(Config) (Receiver, error) {
	return func(config Config) (Receiver, error) {
		v, u := newConverger(config), config.units()
		if converge != nil {
			v.curve = func(c *replica, elapsed float64, now Tick) {
				at := func(elapsed float64) Vec {
					begun := float64(c.blend.start.Since(c.Line.At))
					target := c.Line.after(begun + elapsed)
					shown := converge(Blend{
						From: c.From.Scale(u.cell), FromVel: c.blend.fromVel.Scale(u.speed()), Offset: c.From.Sub(c.Line.after(begun)).Scale(u.cell),
						Target: target.Scale(u.cell), Vel: c.Line.Vel.Scale(u.speed()), Width: c.Width * u.cell,
						Done: elapsed / c.blend.ticks, Elapsed: seconds(elapsed / float64(u.rate)), Config: &config,
					}).Scale(1 / u.cell)
					if !(shown.Len() < math.Inf(1)) {
						return target
					}
					return shown
				}
				soon := min(0.5, (c.blend.ticks-elapsed)/2)
				c.Shown = at(elapsed)
				c.Vel = at(elapsed + soon).Sub(c.Shown).Scale(TickRate / soon)
			}
		}
		return newReceiver(config, lineFormat{}, v), nil
	}
}
