package demo

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// The record_*.go files record matches, as demos and as CSV traces.
//
// A host's tick only copies what happened. Encoding runs on a second goroutine
// and each file is written by a third, so the match never waits for a disk, and
// goes on if one fails.

const (
	spareBlocks = 3
	// The encoder looks for blocks this often by itself, since waking it would cost the tick more than all its copying.
	encodeEvery = time.Second / 5

	// tellEvery is how often, in frames, scores and objectives are stored. A horde changes them on most ticks.
	tellEvery = 6
	// linksEvery is how often, in frames, the players' networks are stored.
	linksEvery = 2 * world.TickRate
)

// pendingBlock is a demo's block that is used again and again. A host's frames share its arrays, so that a tick writes to few places.
type pendingBlock struct {
	Block
	bodies   []Body
	events   []world.Event
	schedule Schedule
}

// Recorder makes a demo of a host's match, or of what a guest sees of one. Its
// methods are for one goroutine at a time, and do nothing on a nil Recorder.
type Recorder struct {
	origin Origin
	block  *pendingBlock // being filled
	frames int           // so far in this round
	closed bool

	level    *levels.Level
	round    world.Round
	tick     world.Tick
	players  [world.MaxAvatars]Player
	stale    []world.ID // players whose entries have yet to be stored
	urgent   bool       // they should not wait for tellEvery
	standing bool       // round has yet to be stored
	shown    *world.Objectives
	links    [world.MaxAvatars]Link

	host  hostState
	guest guestState

	full, spare chan *pendingBlock
	hurry       chan struct{} // wakes the encoder; closed at the end
	encoding    sync.WaitGroup
	spools      []*spool
	kept        *Kept
}

// newRecorder starts a recorder that writes to some sinks, and to kept unless that is nil.
func newRecorder(origin Origin, kept *Kept, report func(error), sinks ...sink) *Recorder {
	r := &Recorder{origin: origin, kept: kept, block: new(pendingBlock),
		hurry: make(chan struct{}, 1), full: make(chan *pendingBlock, spareBlocks+1), spare: make(chan *pendingBlock, spareBlocks+1)}
	for range spareBlocks {
		r.spare <- new(pendingBlock)
	}
	for _, s := range sinks {
		r.spools = append(r.spools, newSpool(s, report))
	}
	r.encoding.Go(r.run)
	return r
}

func (r *Recorder) run() {
	var encoder Encoder
	ticker := time.NewTicker(encodeEvery)
	defer ticker.Stop()
	for open := true; open; {
		select {
		case <-ticker.C:
		case _, open = <-r.hurry:
		}
		for len(r.full) > 0 {
			r.encode(&encoder, <-r.full)
		}
	}
}

func (r *Recorder) encode(encoder *Encoder, b *pendingBlock) {
	p, s := piece{frames: len(b.Frames)}, &b.schedule
	if len(b.Notes) > 0 && b.Notes[0].Round != nil {
		p.start, p.round = Start(r.origin, time.Now()), b.Notes[0].Round
	}
	if len(s.Ran) > 0 {
		b.Frames[len(b.Frames)-1].Schedule = s
	}
	p.data, p.err = encodeApart(encoder, &b.Block)
	p.noteWeight = encoder.NoteWeight
	r.kept.add(p)
	for _, each := range r.spools {
		each.add(p)
	}
	b.Frames, b.Notes, b.bodies, b.events = b.Frames[:0], b.Notes[:0], b.bodies[:0], b.events[:0]
	s.Asked, s.Cost, s.Ran, s.Deferred, s.Missed = s.Asked[:0], s.Cost[:0], s.Ran[:0], s.Deferred[:0], s.Missed[:0]
	r.spare <- b
}

// encodeApart turns a panic into an error, since on this goroutine it would end every room of a server.
func encodeApart(encoder *Encoder, b *Block) (data []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			*encoder, err = Encoder{}, fmt.Errorf("the recording has failed: %v", cause)
		}
	}()
	return encoder.Block(b)
}

// wake makes the encoder look for blocks now.
func (r *Recorder) wake() {
	select {
	case r.hurry <- struct{}{}:
	default:
	}
}

// Close stores what is pending, ends the files, and returns why any is cut short. Call it after the host has stopped.
func (r *Recorder) Close() (err error) {
	if r == nil || r.closed {
		return nil
	}
	r.cut()
	r.closed = true
	close(r.hurry)
	r.encoding.Wait()
	for _, s := range r.spools {
		err = errors.Join(err, s.close())
	}
	return err
}

// cut hands the block to the encoder. It waits only if that is three blocks behind, as it may be in virtual time.
func (r *Recorder) cut() {
	if len(r.block.Frames) > 0 {
		r.tell()
		if r.full <- r.block; len(r.spare) < spareBlocks-1 {
			r.wake()
		}
		r.block = <-r.spare
	}
}

// startRound begins a block that needs none before it, so that a round can be a file of its own.
func (r *Recorder) startRound() {
	r.cut()
	r.frames, r.players, r.links, r.shown = 0, [world.MaxAvatars]Player{}, [world.MaxAvatars]Link{}, nil
	r.standing, r.urgent = true, true
}

// beginFrame adds an empty frame, whose slices are those of an earlier one.
func (r *Recorder) beginFrame(tick world.Tick) *Frame {
	frames := r.block.Frames
	if len(frames) == cap(frames) {
		frames = append(frames, Frame{})
	} else {
		frames = frames[:len(frames)+1]
	}
	r.block.Frames, r.tick = frames, tick
	f := &frames[len(frames)-1]
	f.Tick, f.Bodies, f.Events, f.Objectives, f.Schedule = tick, f.Bodies[:0], f.Events[:0], r.shown, nil
	return f
}

// blockEnds reports whether the present frame is its block's last. A round's
// first is, so that a file opens from its first moment.
func (r *Recorder) blockEnds() bool { return r.frames == 0 || len(r.block.Frames) == BlockFrames }

func (r *Recorder) endFrame() {
	if r.urgent || r.frames%tellEvery == 0 {
		r.tell()
	}
	if r.blockEnds() {
		r.cut()
	}
	r.frames++
}

// note returns the note on the present frame.
func (r *Recorder) note() *Note {
	b, frame := r.block, len(r.block.Frames)-1
	if len(b.Notes) == 0 || b.Notes[len(b.Notes)-1].Frame != frame {
		b.Notes = append(b.Notes, Note{Frame: frame})
	}
	return &b.Notes[len(b.Notes)-1]
}

func (r *Recorder) tell() {
	if r.standing {
		r.note().Standing = StandingOf(r.round, r.tick)
	}
	for _, id := range r.stale {
		n := r.note()
		n.Players = append(n.Players, r.players[id])
		r.players[id].New = false
	}
	r.stale, r.standing, r.urgent = r.stale[:0], false, false
}

func (r *Recorder) setRound(round *world.Round) {
	if *round != r.round {
		r.urgent = r.urgent || round.Over != r.round.Over || round.Phase != r.round.Phase
		r.round, r.standing = *round, true
	}
}

func (r *Recorder) setPlayer(p *Player) {
	was := &r.players[p.ID]
	if *p == *was {
		return
	}
	r.urgent = r.urgent || p.New || p.Name != was.Name || p.Deaths != was.Deaths
	*was = *p
	if !slices.Contains(r.stale, p.ID) {
		r.stale = append(r.stale, p.ID)
	}
}

func playerOf(p protocol.Player, tally world.Tally) Player {
	return Player{ID: p.ID, Name: p.Name, Team: p.Team, Control: p.Control, Color: p.Emblem.Color, Shape: p.Emblem.Shape,
		Score: tally.Score, Kills: tally.Kills, Deaths: tally.Deaths, Out: p.Out, Lasted: p.Lasted, MaxHealth: p.MaxHealth}
}

var noObjectives world.Objectives

func (r *Recorder) setObjectives(f *Frame, o *world.Objectives) {
	if r.frames%tellEvery == 0 && !o.Same(cmp.Or(r.shown, &noObjectives)) {
		r.shown = new(o.Clone())
		f.Objectives = r.shown
	}
}

// linksDue reports whether to store the networks now. The first time is once they have been measured.
func (r *Recorder) linksDue() bool { return r.frames == 0 || r.frames%linksEvery == world.TickRate/2 }

func (r *Recorder) setLink(id world.ID, rtt, jitter time.Duration, loss float64) {
	milliseconds := func(d time.Duration) uint16 {
		return uint16(min(d.Round(time.Millisecond), time.Minute).Milliseconds())
	}
	if l := (Link{ID: id, RTT: milliseconds(rtt), Jitter: milliseconds(jitter), Loss: uint16(loss*1000 + 0.5)}); l != r.links[id] {
		n := r.note()
		r.links[id], n.Links = l, append(n.Links, l)
	}
}
