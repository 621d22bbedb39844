package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	// Over a real network, true positions are few and sparse.
	guestSpots      = 16
	guestTruthEvery = 3 // ticks

	debugEvery  = 2  // ticks between packets of the debug link
	reportEvery = 10 // ticks between the scheduler's reports
	maxMarks    = 1024
)

// debugFeed is what a client's overlays have asked for. It costs nothing until they ask.
type debugFeed struct {
	link       *link.Conn
	marking    bool
	marks      []reckon.Update
	rivals     *rivals
	generation uint8
}

func (h *Host) mayDebug(p *peer) bool { return p.owner || !h.options.NoDebug }

func (d *debugFeed) mark(update reckon.Update) {
	if d.marking && len(d.marks) < maxMarks {
		d.marks = append(d.marks, update)
	}
}

// read takes a client's debug packet, which holds only acks.
func (d *debugFeed) read(now time.Duration, packet []byte) error {
	if d.link == nil {
		return errUnknownChannel
	}
	_, _, err := d.link.Open(now, packet)
	return err
}

func (h *Host) feedDebug(p *peer) {
	d, interest := &p.debug, &p.interest
	if d.marking = interest.Truth && h.mayDebug(p); !h.mayDebug(p) || p.stream == nil {
		return
	}
	if interest.Truth && (p.owner || h.steps%guestTruthEvery == 0) {
		h.sendTruth(p)
	}
	h.stepRivals(p)
	if d.rivals == nil && !interest.Scheduler {
		return
	}
	if d.link == nil {
		d.link = link.New()
	}
	for seq, acked, ok := d.link.Fate(h.now); ok; seq, acked, ok = d.link.Fate(h.now) {
		d.rivals.settle(seq, acked)
	}
	if interest.Scheduler && h.steps%reportEvery == 0 && d.link.Backlog() < link.MaxMessage/4 {
		if err := d.link.Queue(h.behaviours.report(interest.Inspect)); err != nil {
			h.dropped["report too large"]++
		}
	}
	for more := h.steps%debugEvery == 0; more; more = d.link.Due(h.now) {
		datagram, seq := d.link.Begin(h.now, append(h.buffer[:0], protocol.DebugChannel))
		h.buffer = d.rivals.append(datagram, seq, h.world.Tick)
		p.pipe.Send(h.now, h.buffer)
	}
}

// sendTruth sends the true positions nearest to the client's eye, and the marks of those things.
func (h *Host) sendTruth(p *peer) {
	t, limit := &h.truth, guestSpots
	if p.owner {
		limit = protocol.MaxSpots
	}
	t.Tick, t.Eye, t.Spots, t.Marks = h.world.Tick, h.eyePos(p), t.Spots[:0], t.Marks[:0]
	var room [protocol.MaxSpots + 1]float64
	ranks := room[:0] // of the spots; only the nearest are kept in order, since sorting a horde for each client is slow
	for _, thing := range h.things {
		offset := thing.Pos.Sub(t.Eye)
		rank := offset.Dot(offset)
		if thing.ID == p.interest.Rivals || p.owner && thing.ID < world.MaxAvatars {
			rank = 0
		}
		if thing.ID == p.self() || len(ranks) == limit && rank >= ranks[limit-1] {
			continue
		}
		at, _ := slices.BinarySearch(ranks, rank)
		kept := min(len(ranks)+1, limit)
		ranks = slices.Insert(ranks, at, rank)[:kept]
		t.Spots = slices.Insert(t.Spots, at, protocol.Spot{ID: thing.ID, Life: thing.Life, Pos: thing.Pos})[:kept]
	}
	for _, mark := range p.debug.marks {
		if len(t.Marks) < protocol.MaxMarks && slices.ContainsFunc(t.Spots, func(spot protocol.Spot) bool { return spot.ID == mark.ID }) {
			t.Marks = append(t.Marks, mark)
		}
	}
	p.debug.marks = p.debug.marks[:0]
	h.buffer = t.Append(h.buffer[:0])
	p.pipe.Send(h.now, h.buffer)
}
