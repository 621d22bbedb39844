package reckon

import "time"

func init() {
	Register(Spec{Name: Fixed, Summary: "position and velocity at a fixed interval",
		Params: standard("interval", "converge"), Causes: []Cause{Periodic, Repair, FirstSight}, Predict: PredictNone,
		Defaults: func(c *Config) { c.Interval = time.Second },
		NewSender: func(c Config, scene *Scene) (Sender, error) {
			s := newSender(c, scene, lineFormat{})
			s.rule, s.heartbeat = &fixedRule{lineRule{s.tracker}, Tick(c.wholeTicks(c.Interval))}, 0
			return s, nil
		}})
}

// fixedRule is Fixed. All things fall due together, so that they share packets.
type fixedRule struct {
	lineRule
	interval Tick
}

func (r *fixedRule) review(s *subject) (Cause, float64) {
	if r.now/r.interval != s.pair.line.at/r.interval {
		return Periodic, pendingUrgency
	}
	return noCause, 0
}
