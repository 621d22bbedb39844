package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const (
	// Over a real network, true positions are few and sparse.
	guestSpots      = 16
	guestTruthEvery = 3 // ticks

	reportEvery = 10 // ticks between the scheduler's reports
	// On a narrow link the stream is this many times as sparse, and the large reports that again.
	narrowThinning = 8
	maxMarks       = 1024
)

// debugFeed is what a client's overlays have asked for. It costs nothing until they ask.
type debugFeed struct {
	marks   []reckon.Update
	motions []protocol.Motion // of a guest's subject, oldest first
}

// debugScratch is kept so that a step allocates nothing.
type debugScratch struct {
	truth  protocol.Truth
	buffer []byte
}

func (h *Host) mayDebug(p *peer) bool { return p.owner || !h.options.NoDebug }

func (h *Host) noteUpdate(p *peer, update reckon.Update) {
	if !update.Lost {
		h.updates++
	}
	if p.interest.Truth && h.mayDebug(p) && len(p.debug.marks) < maxMarks {
		p.debug.marks = append(p.debug.marks, update)
	}
}

// sendDebug sends what a client's overlays ask for, in a pause too. It must not be called for a client that may not have it.
func (h *Host) sendDebug(p *peer) {
	thinning := 1
	if p.wire.Narrow() {
		thinning = narrowThinning
	}
	if every := guestTruthEvery * thinning; p.interest.Truth {
		h.noteMotions(p, 2*every) // so that a guest's is sent twice
		if p.owner || h.steps%uint64(every) == 0 {
			h.sendTruth(p)
		}
	}
	if p.interest.Scheduler && h.steps%uint64(reportEvery*thinning*thinning) == 0 {
		if p.wire.Post(append([]byte{protocol.ReportPost}, h.scheduler.JSON(p.interest.Inspect)...)) != nil {
			h.wire.Dropped["report too large"]++
		}
	}
}

// noteMotions keeps this tick's motions for the owner, or for a guest the last ticks of the avatar that it has asked for.
func (h *Host) noteMotions(p *peer, kept int) {
	d, now := &p.debug, h.world.Tick
	d.motions = slices.DeleteFunc(d.motions, func(m protocol.Motion) bool { return p.owner || m.Tick == now || now.Since(m.Tick) >= kept })
	note := func(id world.ID) {
		if thing, ok := h.wire.Thing(id); ok && id != p.self() {
			d.motions = append(d.motions, protocol.Motion{Tick: now, Thing: thing})
		}
	}
	if !p.owner {
		note(p.interest.Rivals)
	}
	for i := 0; p.owner && i < len(h.things) && (len(h.things) <= protocol.MostMoving || h.things[i].ID < world.MaxAvatars); i++ {
		note(h.things[i].ID)
	}
}

// sendTruth sends the true positions nearest to the client's eye, the marks of those things, and the motions.
func (h *Host) sendTruth(p *peer) {
	d, t, limit := &p.debug, &h.debug.truth, guestSpots
	if p.owner {
		limit = protocol.MaxSpots
	}
	t.Tick, t.Eye, t.Spots, t.Marks, t.Motions = h.world.Tick, p.wire.Eye, t.Spots[:0], t.Marks[:0], d.motions
	var scratch [protocol.MaxSpots + 1]float64
	ranks := scratch[:0] // of the spots; only the nearest are kept in order, since sorting a horde for each client is slow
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
	for _, mark := range d.marks {
		if len(t.Marks) < protocol.MaxMarks && slices.ContainsFunc(t.Spots, func(spot protocol.Spot) bool { return spot.ID == mark.ID }) {
			t.Marks = append(t.Marks, mark)
		}
	}
	d.marks = d.marks[:0]
	h.debug.buffer = t.Append(h.debug.buffer[:0])
	_ = p.wire.Post(h.debug.buffer) // its limits keep it small
}
