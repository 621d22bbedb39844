package reckon

import "errors"

// Sender is the host's half of one observer's stream of positions.
type Sender interface {
	// Step decides what the observer at eye needs to hear. Call it every tick,
	// after Scene.Step. The observer's own body, self, is not replicated.
	Step(eye Vec, self ID)
	// Pending reports whether something is worth a packet of its own.
	Pending() bool
	// Append adds at most room bytes to packet p, the most urgent news first,
	// and perhaps none. Call it for every packet that leaves, on the tick that
	// the packet is stamped with; again for another packet while Pending.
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
	review(p *pair, t *track, z *zone) (cause Cause, urgency float64)
	// compose fills in the line of a record, and may turn it into a delta.
	compose(rec *record, p *pair, t *track, z *zone)
	// sent follows compose if the record found room, before the pair takes its line.
	sent(rec *record, p *pair)
	// line returns the newest line sent.
	line(id ID, p *pair) Line
	// landed gives the fate of an update, and returns whether to send a repair.
	landed(note receipt, sent Tick, acked bool, p *pair) (repair bool)
}

// pair is all that a Sender keeps about one thing.
type pair struct {
	line    wireLine // the newest sent
	birth   uint32   // of the appearance being replicated; 0 for none
	since   Tick     // when that appearance, or the removal, was first due
	waited  uint16   // ticks for which something has been due
	flying  uint16   // updates about this appearance whose fate is unknown
	owed    Cause    // what is due; it stays so until it is sent
	told    bool     // line belongs to this appearance
	known   bool     // the observer has acknowledged an intro to it
	class   uint8    // EPADR: the motion on the last tick
	settled uint16   // EPADR: ticks since the motion's timer restarted
}

type sender struct {
	scene     *Scene
	policy    policy
	rule      rule
	format    format
	heartbeat int    // ticks; 0 for never
	pacer     *pacer // Foresight's; nil sends whatever is due
	watch     func(Update)

	pairs    []pair // by ID
	stepped  Tick
	claims   []claim // this tick's, still unsent
	sorted   bool    // claims are in order
	pressing int     // how many of the claims are worth a packet
	flights  flights

	draft draft
}

// NewSender returns the Sender for one observer of a scene. Senders may run on
// separate goroutines between two calls of Scene.Step, if the Mover allows it.
func NewSender(c Config, scene *Scene) (Sender, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if scene == nil {
		return nil, errors.New("a sender needs a scene")
	}
	s := &sender{scene: scene, policy: newPolicy(c), format: formatOf(c.Algorithm), heartbeat: wholeTicks(c.Heartbeat)}
	base := lineRule{scene}
	switch c.Algorithm {
	case EPADR:
		s.rule = newEPADR(c, base)
	case SDR2:
		s.rule = &secondOrderRule{lineRule: base}
	case Fixed:
		s.rule, s.heartbeat = &fixedRule{base, Tick(wholeTicks(c.Interval))}, 0
	case Snapshot:
		rule := newSnapshotRule(c, base)
		s.rule, s.format, s.heartbeat = rule, &rule.format, 0
	case Foresight:
		s.rule, s.pacer = newForesightRule(c, base), newPacer(c)
	case Exact:
		s.rule = &exactRule{lineRule: base, move: c.Move}
	default:
		s.rule = &base
	}
	return s, nil
}

func (s *sender) Step(eye Vec, self ID) {
	tracks := s.scene.tracks
	s.pairs = grown(s.pairs, len(tracks))
	s.stepped, s.claims, s.sorted, s.pressing = s.scene.now, s.claims[:0], false, 0
	s.rule.step()
	if s.pacer != nil {
		s.pacer.step(s.stepped, s.scene.count > crowdSize)
	}
	for id := range tracks {
		t, p := &tracks[id], &s.pairs[id]
		birth := t.birth
		if !t.present || ID(id) == self {
			birth = 0
		}
		if p.birth != birth {
			p.begin(birth, s.stepped)
		}
		offset := t.Pos.Sub(eye)
		band := s.policy.band(offset.Dot(offset))
		cause, urgency := p.owed, float64(presenceUrgency)
		if p.told {
			cause, urgency = s.rule.review(p, t, &s.policy.zones[band])
			if p.owed != noCause {
				cause, urgency = p.owed, max(urgency, owedUrgency)
			} else if (cause == noCause || cause == TopUp) && s.heartbeat > 0 && s.stepped.Since(p.line.at) >= s.heartbeat {
				cause = Heartbeat
			}
		}
		if cause != noCause {
			s.bid(p, ID(id), cause, band, urgency)
		} else {
			p.waited = 0
		}
	}
}

// begin starts a pair afresh, on a thing's appearance or, for birth 0, its removal.
func (p *pair) begin(birth uint32, now Tick) {
	*p = pair{birth: birth, since: now, owed: FirstSight, waited: p.waited}
	if birth == 0 {
		p.owed = removal
	}
}

func (s *sender) Pending() bool {
	return s.pressing > 0 && s.stepped == s.scene.now && (s.pacer == nil || s.pacer.ready())
}

func (s *sender) Line(id ID) (Line, bool) {
	if int(id) >= len(s.pairs) || !s.pairs[id].told {
		return Line{}, false
	}
	return s.rule.line(id, &s.pairs[id]), true
}

func (s *sender) Watch(watch func(Update)) { s.watch = watch }

func (s *sender) report(note receipt, lost bool) {
	if s.watch != nil && note.cause != removal {
		s.watch(Update{note.id, note.pos.cells(), note.cause, int(note.band), lost})
	}
}
