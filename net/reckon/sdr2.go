package reckon

func init() {
	Register(Spec{Name: SDR2, Summary: "standard dead reckoning with acceleration",
		Params: standard("threshold", "converge", "heartbeat"), Causes: lineCauses(Deviation), Predict: PredictNone,
		NewSender: func(c Config, scene *Scene) (Sender, error) {
			s := newSender(c, scene, lineFormat{accel: true})
			s.rule = &secondOrderRule{lineRule: lineRule{s.tracker}}
			return s, nil
		},
		NewReceiver: func(c Config) (Receiver, error) {
			return newReceiver(c, lineFormat{accel: true}, newConverger(c)), nil
		}})
}

// secondOrderRule is SDR2.
type secondOrderRule struct {
	lineRule
	accels []point // by ID
}

func (r *secondOrderRule) step() { r.accels = grown(r.accels, len(r.tracks)) }

func (r *secondOrderRule) line(id ID, p *pair) Line {
	line := p.line.line()
	line.Accel = r.accels[id].cells()
	return line
}

func (r *secondOrderRule) review(s *subject) (Cause, float64) {
	age := float64(r.now.Since(s.pair.line.at)) / TickRate
	return s.deviation(s.pair.line.straightAt(r.now).Add(r.accels[s.ID].cells().Scale(age * age / 2)))
}

func (r *secondOrderRule) compose(rec *record, s *subject) {
	r.lineRule.compose(rec, s)
	rec.accel = quantise(r.acceleration(rec.id, 1.0/15))
}

func (r *secondOrderRule) sent(rec *record, _ *pair) { r.accels[rec.id] = rec.accel }
