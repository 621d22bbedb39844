package reckon

import "time"

// Exact follows Teeworlds: the state goes with the input that drives it, both
// sides run the movement code on, and any difference sends, as do 3 s of silence.
func init() {
	Register(Spec{Name: Exact, Summary: "an update at the slightest difference", NeedsMove: true,
		Params: standard("threshold", "converge", "heartbeat"), Causes: lineCauses(Deviation, TopUp), Predict: PredictNone,
		Defaults: func(c *Config) { c.Heartbeat = 3 * time.Second },
		grains:   2, // just clear of what rounding to the wire's grain can cause
		NewSender: func(c Config, scene *Scene) (Sender, error) {
			s := newSender(c, scene, lineFormat{})
			s.rule = &exactRule{lineRule: lineRule{s.tracker}, move: c.inCells().Move, path: &s.path}
			return s, nil
		},
		NewReceiver: func(c Config) (Receiver, error) {
			v := newConverger(c)
			v.move = c.inCells().Move
			return newReceiver(c, lineFormat{}, v), nil
		}})
}

// repeatAbove is the loss above which news is repeated in every packet until it is
// acknowledged. Teeworlds always does that; on a better link it costs more than it gains.
const repeatAbove = 0.05

// exactRule is Exact: both sides run the game's movement code along the line.
type exactRule struct {
	lineRule
	move  Mover
	path  *path
	walks []exactPair // by ID
}

type exactPair struct {
	walked  Vec  // where the line has got to
	at      Tick // and when
	changed Tick // when the truth last left it
	unacked bool // no update since then has been acknowledged
}

func (r *exactRule) step() { r.walks = grown(r.walks, len(r.tracks)) }

func (r *exactRule) review(s *subject) (Cause, float64) {
	w := &r.walks[s.ID]
	if w.at != r.now {
		w.at, w.walked = r.now, walk(r.move, w.walked, s.pair.line.vel.cells(), s.Width)
	}
	cause, urgency := s.deviation(w.walked)
	if cause != noCause {
		w.changed, w.unacked = r.now, true
	} else if w.unacked && r.path.loss > repeatAbove {
		return TopUp, 0
	}
	return cause, urgency
}

func (r *exactRule) resolved(note receipt, sent Tick, acked bool, p *pair) bool {
	w := &r.walks[note.id]
	w.unacked = w.unacked && !(acked && sent.Since(w.changed) >= 0)
	return r.lineRule.resolved(note, sent, acked, p)
}

func (r *exactRule) compose(rec *record, s *subject) {
	rec.line = wireLine{at: r.now, pos: s.wirePos, vel: quantise(r.drive(r.move, s.track))}
}

func (r *exactRule) sent(rec *record, _ *pair) { r.walks[rec.id].walked = rec.line.pos.cells() }

// drive returns the velocity to run the movement code with: the thing's intent, if
// that explains its last step, or else its velocity. A thing at rest is left at rest.
func (k *tracker) drive(move Mover, t *track) Vec {
	intent := k.velocity(k.thing(t).Intent)
	if move == nil || t.speed == 0 || intent == (Vec{}) || !(intent.Dist(t.Vel) > 1.0/grain) {
		return t.Vel
	}
	if walk(move, t.Pos.Sub(t.Vel.Scale(1.0/TickRate)), intent, t.Width).Dist(t.Pos) < 0.1 {
		return intent
	}
	return t.Vel
}

// walk moves a body for one tick.
func walk(move Mover, from, vel Vec, width float64) Vec {
	step := vel.Scale(1.0 / TickRate)
	if move == nil || step == (Vec{}) {
		return from.Add(step)
	}
	return move(from, step, width)
}
