package reckon

import (
	"math"
	"slices"
)

// claim is a pair's bid for room in a packet. It packs, from the top, urgency,
// ID, cause and band, so that the most urgent sorts last as a plain number.
type claim uint64

func (c claim) id() ID       { return ID(c >> 16) }
func (c claim) cause() Cause { return Cause(c >> 8) }
func (c claim) band() uint8  { return uint8(c) }

// Urgencies, in thresholds of error. Waiting adds to any claim without limit,
// while error adds only so much, so nothing starves.
const (
	presenceUrgency = 4
	owedUrgency     = 1
	maxUrgency      = 8
	urgencyPerTick  = 0.125
)

func (s *sender) bid(p *pair, id ID, cause Cause, band int, urgency float64) {
	if !(urgency < maxUrgency) {
		urgency = maxUrgency
	}
	urgency += float64(p.waited) * urgencyPerTick
	if cause.lingers() {
		p.owed = cause
	}
	if cause != TopUp {
		p.waited = min(p.waited, math.MaxUint16-1) + 1
		s.pressing++
	}
	s.claims = append(s.claims, claim(uint32(urgency*1024))<<32|claim(id)<<16|claim(cause)<<8|claim(band))
}

func (s *sender) Append(buf []byte, p Packet, room int) []byte {
	if s.stepped != s.scene.now {
		return buf
	}
	if s.pacer != nil {
		room = min(room, s.pacer.allowance())
	}
	before := len(buf)
	if count := s.fill(room); count > 0 {
		s.flights.launch(p, s.stepped, count)
		buf = s.draft.finish(buf)
	}
	if s.pacer != nil {
		s.pacer.spend(len(buf) - before)
	}
	return buf
}

// fill serves claims, the most urgent first, until one does not fit.
func (s *sender) fill(room int) (count int) {
	if !s.sorted {
		slices.Sort(s.claims)
		s.sorted = true
	}
	s.draft.begin(s.format, room)
	for rec := &s.draft.record; len(s.claims) > 0; count++ {
		c := s.claims[len(s.claims)-1]
		*rec = record{id: c.id()}
		if count == 0 && len(s.claims) == 1 {
			rec.lead = framingBits(1, rec.id)
		}
		s.compose(c, rec)
		if !s.draft.add() {
			break
		}
		s.commit(c, rec)
		s.claims = s.claims[:len(s.claims)-1]
	}
	return count
}

func (s *sender) compose(c claim, rec *record) {
	p, t := &s.pairs[rec.id], &s.scene.tracks[rec.id]
	switch {
	case c.cause() == removal:
		rec.kind = kindRemove
		return
	case !p.known:
		rec.kind, rec.who = kindIntro, identify(t)
	case p.owed == Repair: // a loss may have come to light since the claim was made
		rec.kind = kindRepair
	case c.cause() == Heartbeat:
		rec.kind = kindHeartbeat
	}
	s.rule.compose(rec, p, t, &s.policy.zones[c.band()])
}

func (s *sender) commit(c claim, rec *record) {
	p := &s.pairs[rec.id]
	p.owed, p.waited = noCause, 0
	note := receipt{id: rec.id, cause: c.cause(), band: c.band()}
	if note.cause != removal {
		s.rule.sent(rec, p)
		p.line, p.told = rec.line, true
		p.flying++
		note.pos = s.scene.tracks[rec.id].wirePos
	}
	if note.cause != TopUp {
		s.pressing--
	}
	s.flights.receipts.push(note)
	s.report(note, false)
}
