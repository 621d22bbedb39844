package host

import (
	"slices"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

const (
	// Over a real network, true positions are few and sparse.
	guestSpots      = 16
	guestTruthEvery = 3 // ticks

	debugEvery  = 2  // ticks between packets of the debug link
	reportEvery = 10 // ticks between the scheduler's reports
	// On a narrow link the stream is this many times as sparse, and the large reports that again.
	narrowThinning = 8
	maxMarks       = 1024
)

// debugFeed is what a client's overlays have asked for. It costs nothing until they ask.
type debugFeed struct {
	link       *link.Conn
	acks       replicate.Acks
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

// step sends what the client's overlays ask for, in a pause too. The feed must not step for a client that may not have it.
func (d *debugFeed) step(f *frame, p *peer, report func(inspect world.ID) []byte) error {
	interest := &p.interest
	if d.marking = interest.Truth; p.stream == nil {
		return nil
	}
	thinning := uint64(1)
	if p.link.Room(f.now) < link.MaxDatagram {
		thinning = narrowThinning
	}
	if interest.Truth && (p.owner || f.steps%(guestTruthEvery*thinning) == 0) {
		d.sendTruth(f, p)
	}
	d.stepRivals(f, p)
	if d.rivals == nil && !interest.Scheduler {
		return nil
	}
	if d.link == nil {
		d.link = link.New()
	}
	d.acks.Pump(d.link, f.now)
	var err error
	if interest.Scheduler && f.steps%(reportEvery*thinning*thinning) == 0 && d.link.Backlog() < link.MaxMessage/4 {
		err = d.link.Queue(report(interest.Inspect))
	}
	for more := f.steps%(debugEvery*thinning) == 0; more; more = thinning == 1 && d.link.Due(f.now) {
		datagram, seq := d.link.Begin(f.now, append(f.buffer[:0], protocol.DebugChannel))
		f.buffer = d.rivals.append(datagram, seq, &d.acks, f.world.Tick)
		p.pipe.Send(f.now, f.buffer)
	}
	return err
}

// sendTruth sends the true positions nearest to the client's eye, and the marks of those things.
func (d *debugFeed) sendTruth(f *frame, p *peer) {
	t, limit := &f.truth, guestSpots
	if p.owner {
		limit = protocol.MaxSpots
	}
	t.Tick, t.Eye, t.Spots, t.Marks = f.world.Tick, p.eye, t.Spots[:0], t.Marks[:0]
	var scratch [protocol.MaxSpots + 1]float64
	ranks := scratch[:0] // of the spots; only the nearest are kept in order, since sorting a horde for each client is slow
	for _, thing := range f.things {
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
	for _, mark := range d.marks {
		if len(t.Marks) < protocol.MaxMarks && slices.ContainsFunc(t.Spots, func(spot protocol.Spot) bool { return spot.ID == mark.ID }) {
			t.Marks = append(t.Marks, mark)
		}
	}
	d.marks = d.marks[:0]
	f.buffer = t.Append(f.buffer[:0])
	p.pipe.Send(f.now, f.buffer)
}
