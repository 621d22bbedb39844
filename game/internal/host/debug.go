package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

const (
	guestPaths = 16
	// guestTruthEvery is the fewest ticks between a guest's truths, each of which has a few bytes of framing.
	guestTruthEvery = 5
	// A thing that has a path counts as this much nearer, since beginning another costs as much as a second of it.
	followedNearness = 0.8

	reportEvery = 10 // ticks between the scheduler's reports
	// On a narrow link the reports, which are large, are this many times as sparse.
	narrowThinning = 64
	maxMarks       = 1024
)

// debugFeeds are what a client's overlays have asked for. They cost nothing until they ask.
type debugFeeds struct {
	// riding goes in packets that leave anyway. The local player is sent it too, so that its bill is a guest's.
	riding truthFeed
	// current is the local player's own: all things on every tick, in posts that cross no network.
	current truthFeed
}

// truthFeed is one series of truths, and what waits for the next.
type truthFeed struct {
	protocol.TruthWriter
	marks   []reckon.Update
	motions []protocol.Motion // oldest first
}

// debugScratch is kept so that a step allocates nothing.
type debugScratch struct {
	ids     []world.ID
	buffer  []byte
	reports protocol.ReportCodec
}

func (h *Host) mayDebug(p *peer) bool { return p.local || !h.options.NoDebug }

func (h *Host) wantsRiding(p *peer) bool {
	return p.interest.Truth && !p.interest.Standby && h.mayDebug(p)
}

func (p *peer) wantsCurrent() bool { return p.interest.Truth && p.local }

func (h *Host) noteUpdate(p *peer, update reckon.Update) {
	if !update.Lost {
		h.updates++
	}
	if f := &p.debug.riding; p.interest.Marks && h.wantsRiding(p) && len(f.marks) < maxMarks {
		f.marks = append(f.marks, update)
	}
	if f := &p.debug.current; p.wantsCurrent() && len(f.marks) < maxMarks {
		f.marks = append(f.marks, update)
	}
}

// sendDebug follows the step's packets, in a pause too. It must not be called for a client that may not have debug data.
func (h *Host) sendDebug(p *peer) {
	if f := &p.debug.riding; h.wantsRiding(p) && !h.paused {
		f.motions = slices.DeleteFunc(f.motions, func(m protocol.Motion) bool { return h.world.Tick.Since(m.Tick) >= protocol.MaxSpan })
		h.noteMotion(p, f, p.interest.Rivals)
	}
	if p.wantsCurrent() {
		h.postCurrentTruth(p)
	}
	every := uint64(reportEvery)
	if p.wire.Narrow() {
		every *= narrowThinning
	}
	if p.interest.Scheduler && h.steps%every == 0 {
		if p.wire.Post(h.debug.reports.Post(h.scheduler.JSON(p.interest.Inspect))) != nil {
			h.wire.Dropped["report too large"]++
		}
	}
}

func (h *Host) noteMotion(p *peer, f *truthFeed, id world.ID) {
	if thing, ok := h.wire.Thing(id); ok && id != p.self() && len(f.motions) < protocol.MaxMotions {
		f.motions = append(f.motions, protocol.Motion{Tick: h.world.Tick, Thing: thing})
	}
}

func (h *Host) postCurrentTruth(p *peer) {
	f := &p.debug.current
	for i := 0; i < len(h.things) && (len(h.things) <= protocol.MostMoving || h.things[i].ID < world.MaxAvatars); i++ {
		h.noteMotion(p, f, h.things[i].ID)
	}
	ids := h.chooseTraced(p, f, protocol.MaxPaths-1)
	f.Restart()                                                                           // a post may be lost
	_ = p.wire.Post(h.writeTruth(f, append(h.debug.buffer[:0], protocol.TruthPost), ids)) // its limits keep it small
}

// ridingTruth returns what a packet with room to spare should carry to a client's overlays, if anything.
func (h *Host) ridingTruth(wire *replicate.Peer, first bool) []byte {
	at := slices.IndexFunc(h.peers, func(p *peer) bool { return p.wire == wire })
	if at < 0 {
		return nil
	}
	p, f := h.peers[at], &h.peers[at].debug.riding
	if first || !h.wantsRiding(p) {
		f.Restart()
		f.marks, f.motions = f.marks[:0], f.motions[:0]
	}
	if untold := f.Untold(h.world.Tick); !h.wantsRiding(p) || untold == 0 || untold < guestTruthEvery && !h.paused {
		return nil
	}
	truth := h.writeTruth(f, h.debug.buffer[:0], h.chooseTraced(p, f, guestPaths))
	if len(truth) > replicate.MaxExtra { // a script has thrown everything about for a second
		f.Restart()
		return nil
	}
	return truth
}

func (h *Host) writeTruth(f *truthFeed, buf []byte, ids []world.ID) []byte {
	f.marks = slices.DeleteFunc(f.marks, func(mark reckon.Update) bool { return !slices.Contains(ids, mark.ID) })
	h.debug.buffer = f.Append(buf, h.world.Tick, ids, h.wire.Was, f.marks[:min(len(f.marks), protocol.MaxMarks)], f.motions)
	f.marks, f.motions = f.marks[:0], f.motions[:0]
	return h.debug.buffer
}

// chooseTraced lists some things as the overlays rank them: avatars before drones, and the nearest to the eye first.
// It adds the avatar that the eye follows, from which the client measures distances.
func (h *Host) chooseTraced(p *peer, f *truthFeed, limit int) []world.ID {
	var scratch [protocol.MaxPaths]float64
	ids, ranks := h.debug.ids[:0], scratch[:0] // only the first are kept in order, since sorting a horde for each client is slow
	eye, self := p.wire.Eye, p.self()
	for i := range h.things {
		thing := &h.things[i]
		offset := thing.Pos.Sub(eye)
		rank, last := offset.Dot(offset), 0.0
		if thing.ID < world.MaxAvatars {
			last = -world.MaxReach * world.MaxReach
		}
		nearer := rank*followedNearness*followedNearness + last
		if thing.ID == self || thing.ID == p.wire.Follow || len(ranks) == limit && nearer >= ranks[limit-1] && thing.ID != p.interest.Rivals {
			continue
		}
		switch rank += last; {
		case thing.ID == p.interest.Rivals:
			rank = last
		case f != &p.debug.current && f.Follows(thing.ID):
			rank = nearer
		}
		at, _ := slices.BinarySearch(ranks, rank)
		kept := min(len(ranks)+1, limit)
		ranks, ids = slices.Insert(ranks, at, rank)[:kept], slices.Insert(ids, at, thing.ID)[:kept]
	}
	h.debug.ids = append(ids, p.wire.Follow)
	return h.debug.ids
}
