package reckon

import (
	"cmp"
	"math"
)

// Sender is the host's half of one observer's stream of positions.
type Sender interface {
	// Step decides what the observer at eye needs to hear. Call it every tick,
	// after Scene.Step; in a pause it may be called again on the same tick. The
	// observer's own body, self, is not replicated.
	Step(eye Vec, self ID)
	// Bid returns what a packet that leaves now is worth, in packets. Call it after Step.
	// Add the bids of whatever else waits to be sent, and send a packet when they reach 1.
	// An algorithm with no price bids 1 while it has news that cannot wait, and else 0.
	Bid() float64
	// Surcharge multiplies the price from the next Step on, for a link that has narrowed.
	// An algorithm with no price ignores it.
	Surcharge(factor float64)
	// Append adds at most room bytes to packet p, the most urgent news first,
	// and perhaps none. Call it for every packet that leaves, on the tick that
	// the packet is stamped with; again for another packet while Bid is 1 or more.
	Append(buf []byte, p Packet, room int) []byte
	// Acked says that the Receiver has read p. Every packet gets one Acked or
	// one Lost, in sending order.
	Acked(p Packet)
	// Lost says that p seems lost. It may be wrong.
	Lost(p Packet)
	// Line returns the newest line sent for a thing.
	Line(ID) (Line, bool)
	// Watch has each update reported as it is sent, and again if it is found lost.
	Watch(func(Update))
}

// rule is the part of a Sender that differs between algorithms.
type rule interface {
	// step opens a tick.
	step()
	// review says whether a pair that the observer knows needs an update, and
	// how badly: 1 is an error of one threshold. It is called once a tick.
	review(s *subject) (cause Cause, urgency float64)
	// compose fills in the line of a record, and may turn it into a delta.
	compose(rec *record, s *subject)
	// sent follows compose if the record found room, before the pair takes its line.
	sent(rec *record, p *pair)
	// line returns the newest line sent.
	line(id ID, p *pair) Line
	// resolved gives the fate of an update, and returns whether to send a repair.
	resolved(note receipt, sent Tick, acked bool, p *pair) (repair bool)
}

// pair is all that a Sender keeps about one thing.
type pair struct {
	line     wireLine // the newest sent
	birth    uint32   // of the appearance being replicated; 0 for none
	since    Tick     // when that appearance, or the removal, was first due
	waited   uint16   // ticks for which something has been due
	inFlight uint16   // updates about this appearance whose fate is unknown
	pending  Cause    // what is due; it stays so until it is sent
	told     bool     // line belongs to this appearance
	known    bool     // the observer has acknowledged an intro to it
	class    uint8    // EPADR: the motion on the last tick
	settled  uint16   // EPADR: ticks since the motion's timer restarted
}

// subject is one thing as one observer's rule sees it on this tick.
type subject struct {
	*track
	pair       *pair
	zone       *zone
	distanceSq float64 // from the observer

	heightMiss  float64 // the true height less the believed
	poseChanged bool    // the pose sent last is not exactly the true one, or is moving
}

type sender struct {
	*tracker
	hidden    func(ID) bool
	poses     *poseSender // nil if none are sent
	forecast  *Forecast   // nil if the rule is given the truth
	policy    policy
	rule      rule
	format    format
	restTicks int
	heartbeat int // ticks; 0 for never
	watch     func(Update)

	// screened says that the rule wants nothing of a pair that is within its
	// threshold of the straight line and, if there are motions, smooth.
	screened bool
	motions  *motionTable

	pairs    []pair // by ID
	stepped  Tick
	eye      Vec
	requests []request // this tick's, still unsent
	sorted   bool      // requests are in order
	urgent   int       // how many of the requests are worth a packet
	turned   bool      // a heading has passed its threshold on this tick
	flights  flights
	path     path

	subject   subject // scratch
	predicted track
	draft     draft
}

// newSender returns a sender that lacks only its rule.
func newSender(c Config, scene *Scene, f format) *sender {
	s := &sender{tracker: scene.tracker(c.units()), hidden: scene.hidden, policy: newPolicy(c).inCells(c.units()), heartbeat: c.wholeTicks(c.Heartbeat)}
	s.restTicks = restTime * s.units.rate
	if name := c.Predictor(); name != "" && name != PredictNone {
		s.forecast = newForecast(name, s.units, scene)
	}
	var posed bool
	if s.format, posed = withPoses(c, f); posed {
		s.poses = &poseSender{tracker: s.tracker, height: c.Height, threshold: c.Heading}
	}
	return s
}

func (s *sender) Step(eye Vec, self ID) {
	s.pairs = grown(s.pairs, len(s.tracks))
	s.stepped, s.requests, s.sorted, s.urgent, s.turned = s.now, s.requests[:0], false, 0, false
	s.eye = eye.Scale(1 / s.units.cell)
	s.rule.step()
	if s.poses != nil {
		s.poses.sent = grown(s.poses.sent, len(s.tracks))
	}
	tracks, pairs, now, eye := s.tracks, s.pairs[:len(s.tracks)], s.now, s.eye
	screened, motions, policy := s.screened && s.poses == nil && s.forecast == nil, s.motions, &s.policy
	silence := cmp.Or(s.heartbeat, math.MaxInt)
	for id := range tracks {
		t, p := &tracks[id], &pairs[id]
		birth := t.birth
		if !t.present || ID(id) == self || s.hidden != nil && s.hidden(ID(id)) {
			birth = 0
		}
		if p.birth != birth {
			p.begin(birth, now)
		}
		offset := t.Pos.Sub(eye)
		distanceSq := offset.Dot(offset)
		band := policy.band(distanceSq)
		// Most pairs need nothing, and this finds that out without asking the rule.
		if screened && p.told && p.pending == noCause && t.still == 0 && now.Since(p.line.at) < silence {
			miss, threshold := t.Pos.Sub(p.line.straightAt(now)), policy.zones[band].threshold(t.Width)
			if miss.Dot(miss) <= threshold*threshold && (motions == nil || motions.surelySmooth(t, p.line.vel.cells())) {
				p.class, p.waited = smooth, 0
				continue
			}
		}
		s.review(ID(id), band, distanceSq)
	}
}

// review requests room for a pair, if it needs any.
func (s *sender) review(id ID, band int, distanceSq float64) {
	t, p, subject := &s.tracks[id], &s.pairs[id], &s.subject
	cause, urgency := p.pending, presenceUrgency-float64(band)/maxRows // the nearest first
	if p.told && p.line.at != s.now {                                  // a paused host steps again on one tick
		if s.forecast != nil {
			t = s.expected(t, p)
		}
		subject.track, subject.pair, subject.zone, subject.distanceSq = t, p, &s.policy.zones[band], distanceSq
		turned := s.poses != nil && s.poses.compare(subject)
		s.turned = s.turned || turned
		cause, urgency = s.rule.review(subject)
		switch {
		case p.pending != noCause:
			cause, urgency = p.pending, max(urgency, pendingUrgency)
		case cause != noCause && cause != TopUp:
		case turned:
			cause, urgency = Deviation, max(urgency, pendingUrgency)
		case s.heartbeat > 0 && s.now.Since(p.line.at) >= s.heartbeat:
			cause = Heartbeat
		case int(t.still) >= s.restTicks && s.misplacedAtRest(subject):
			cause = Heartbeat
		}
	}
	if cause != noCause {
		s.ask(p, id, cause, band, urgency)
	} else {
		p.waited = 0
	}
}

// restTime is the seconds after which a thing at rest is put exactly right,
// whatever the rule, the threshold and the heartbeat.
const restTime = 2

// misplacedAtRest reports whether a resting thing's line is moving, or off by over a cell.
func (s *sender) misplacedAtRest(subject *subject) bool {
	line := &subject.pair.line
	if subject.poseChanged {
		return s.now.Since(line.at) >= s.restTicks
	}
	return line.vel != (point{}) || line.pos.cells().Dist(subject.wirePos.cells()) > 1
}

// begin starts a pair afresh, on a thing's appearance or, for birth 0, its removal.
func (p *pair) begin(birth uint32, now Tick) {
	*p = pair{birth: birth, since: now, pending: FirstSight, waited: p.waited}
	if birth == 0 {
		p.pending = removal
	}
}

func (s *sender) Bid() float64 {
	if s.urgent > 0 && s.stepped == s.now {
		return 1
	}
	return 0
}

func (s *sender) Surcharge(float64) {}

func (s *sender) Line(id ID) (Line, bool) {
	if int(id) >= len(s.pairs) || !s.pairs[id].told {
		return Line{}, false
	}
	return s.units.line(s.rule.line(id, &s.pairs[id])), true
}

func (s *sender) Watch(watch func(Update)) { s.watch = watch }

func (s *sender) report(note receipt, lost bool) {
	if s.watch != nil && note.cause != removal {
		s.watch(Update{note.id, note.pos.cells().Scale(s.units.cell), note.cause, int(note.band), lost})
	}
}
