package reckon

import (
	"math"
	"slices"
)

// request asks for room in a packet for one pair. It packs, from the top, urgency,
// ID, cause and band, so that the most urgent sorts last as a plain number.
type request uint64

func (c request) id() ID       { return ID(c >> 16) }
func (c request) cause() Cause { return Cause(c >> 8) }
func (c request) band() uint8  { return uint8(c) }

// Urgencies, in thresholds of error. Waiting adds to any request without limit,
// while error adds only so much, so nothing starves.
const (
	presenceUrgency = 4
	pendingUrgency  = 1
	maxUrgency      = 8
	urgencyPerTick  = 0.125
)

func (s *sender) ask(p *pair, id ID, cause Cause, band int, urgency float64) {
	if !(urgency < maxUrgency) {
		urgency = maxUrgency
	}
	urgency += float64(p.waited) * urgencyPerTick
	if cause.lingers() {
		p.pending = cause
	}
	p.waited = min(p.waited, math.MaxUint16-1) + 1
	if cause != TopUp {
		s.urgent++
	}
	s.requests = append(s.requests, request(uint32(urgency*1024))<<32|request(id)<<16|request(cause)<<8|request(band))
}

func (s *sender) Append(buf []byte, p Packet, room int) []byte {
	if s.stepped != s.now {
		return buf
	}
	if count := s.fill(room); count > 0 {
		s.flights.add(p, s.stepped, count)
		buf = s.draft.finish(buf)
	}
	return buf
}

// fill serves requests, the most urgent first, until one does not fit.
func (s *sender) fill(room int) (count int) {
	if !s.sorted {
		slices.Sort(s.requests)
		s.sorted = true
	}
	s.draft.begin(s.format, room)
	for rec := &s.draft.record; len(s.requests) > 0; count++ {
		c := s.requests[len(s.requests)-1]
		*rec = record{id: c.id()}
		s.compose(c, rec)
		if !s.draft.add() {
			break
		}
		s.commit(c, rec)
		s.requests = s.requests[:len(s.requests)-1]
	}
	return count
}

func (s *sender) compose(c request, rec *record) {
	p, t := &s.pairs[rec.id], &s.tracks[rec.id]
	switch {
	case c.cause() == removal:
		rec.kind = kindRemove
		return
	case !p.known:
		rec.kind, rec.who = kindIntro, identify(t)
	case p.pending == Repair: // a loss may have come to light since the request was made
		rec.kind = kindRepair
	case c.cause() == Heartbeat:
		rec.kind = kindHeartbeat
	}
	offset := t.Pos.Sub(s.eye)
	if s.forecast != nil {
		t = s.expected(t, p)
	}
	s.subject = subject{track: t, pair: p, zone: &s.policy.zones[c.band()], distanceSq: offset.Dot(offset)}
	s.rule.compose(rec, &s.subject)
	if s.poses != nil {
		rec.pose = s.poses.present(t)
	}
}

func (s *sender) commit(c request, rec *record) {
	p := &s.pairs[rec.id]
	note := receipt{id: rec.id, cause: c.cause(), band: c.band()}
	if note.cause != removal {
		s.rule.sent(rec, p)
		p.line, p.told = rec.line, true
		p.inFlight++
		if s.poses != nil {
			s.poses.sent[rec.id] = rec.pose
		}
		note.pos = s.tracks[rec.id].wirePos
	}
	p.pending, p.waited = noCause, 0
	if note.cause != TopUp {
		s.urgent--
	}
	s.flights.receipts.push(note)
	s.report(note, false)
}
