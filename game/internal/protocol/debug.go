package protocol

import (
	"math"
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// The limits of one Truth.
const (
	MaxPaths   = 100
	MaxMarks   = 50
	MaxMotions = world.MaxAvatars
	MaxSpan    = world.TickRate // ticks since the one before
)

// MostMoving is the most things whose motions the local player is sent. Of more, it is sent those of the avatars.
const MostMoving = 25

// Spot is where a thing truly was on a tick, to within PathError.
type Spot struct {
	ID   world.ID
	Life uint8
	Tick world.Tick
	Pos  world.Vec
}

// Motion is all that the algorithms knew of a thing on one tick, so that a client can reckon it again in other ways.
type Motion struct {
	Tick world.Tick
	reckon.Thing
}

// Truth is what the overlays are told of the ticks since the last Truth.
type Truth struct {
	Spots   []Spot          // path by path, oldest first
	Marks   []reckon.Update // sent, or found lost
	Motions []Motion        // oldest first
}

// truthState is what a Truth is coded against.
type truthState struct {
	begun  bool
	tick   world.Tick
	paths  []path
	motion motionFields
}

func (s *truthState) begin(tick world.Tick) {
	*s = truthState{begun: true, tick: tick, paths: s.paths[:0]}
}

// TruthWriter codes each Truth against those before it, so all must arrive, and in order.
type TruthWriter struct{ truthState }

// Restart makes the next Truth one that needs none before it.
func (t *TruthWriter) Restart() { t.begun = false }

// Untold returns the ticks since the last Truth, or MaxSpan if there is none to go on from.
func (t *TruthWriter) Untold(now world.Tick) int {
	if !t.begun {
		return MaxSpan
	}
	return now.Since(t.tick)
}

// Follows reports whether the last Truth had a thing's path.
func (t *TruthWriter) Follows(id world.ID) bool {
	return slices.ContainsFunc(t.paths, func(p path) bool { return p.id == id })
}

// Append encodes the paths of some things up to now. A path that the last Truth did not have begins now.
func (t *TruthWriter) Append(buf []byte, now world.Tick, ids []world.ID, past Past, marks []reckon.Update, motions []Motion) []byte {
	bits := bitpack.NewWriter(buf)
	w, span := writer{&bits}, t.Untold(now)
	if w.Flag(span < 0 || span >= MaxSpan) {
		t.begin(now)
		w.Put(uint32(now), 16)
	} else {
		w.Golomb(uint32(span), 3)
	}
	kept := t.paths[:0]
	for _, p := range t.paths {
		var scratch [MaxSpan][2]float64
		places, ends := scratch[:0], !slices.Contains(ids, p.id)
		for len(places) < span && !ends {
			pos, life, ok := past(p.id, t.tick.Add(len(places)+1))
			if ends = !ok || life != p.life; !ends {
				places = append(places, inSteps(pos))
			}
		}
		if w.legs(&p, places, ends); !ends {
			kept = append(kept, p)
		}
	}
	t.tick, t.paths = now, kept
	for _, id := range ids {
		if pos, life, ok := past(id, now); ok && !t.Follows(id) {
			w.Flag(true)
			t.paths = append(t.paths, w.newPath(id, life, pos))
		}
	}
	w.Flag(false)
	for _, mark := range marks {
		w.Flag(true)
		w.mark(mark)
	}
	w.Flag(false)
	for i := range motions {
		w.Flag(true)
		w.motion(&t.motion, &motions[i])
	}
	w.Flag(false)
	return bits.Bytes()
}

// TruthReader undoes a TruthWriter. Its Truth is the last that it read.
type TruthReader struct {
	Truth
	truthState
}

// Read decodes the next Truth. Known is any recent tick. After an error, it refuses all until the writer restarts.
func (t *TruthReader) Read(data []byte, known world.Tick) error {
	bits := bitpack.NewReader(data)
	r, span := reader{&bits}, 0
	t.Truth = Truth{t.Spots[:0], t.Marks[:0], t.Motions[:0]}
	if r.Flag() {
		t.begin(bitpack.Widen(r.Get(16), 16, known))
	} else if r.Require(t.begun) {
		span = int(r.Golomb(3, MaxSpan-1))
	}
	kept := t.paths[:0]
	for _, p := range t.paths {
		if r.legs(&p, t.tick, span, &t.Spots) {
			kept = append(kept, p)
		}
	}
	t.tick, t.paths = t.tick.Add(span), kept
	for r.Flag() && r.Require(len(t.paths) < MaxPaths) {
		p := r.newPath()
		t.paths, t.Spots = append(t.paths, p), append(t.Spots, p.spot(t.tick))
	}
	for r.Flag() && r.Require(len(t.Marks) < MaxMarks) {
		t.Marks = append(t.Marks, r.mark())
	}
	for r.Flag() && r.Require(len(t.Motions) < MaxMotions) {
		t.Motions = append(t.Motions, r.motion(&t.motion, t.tick))
	}
	r.Require(r.Done())
	t.begun = !r.Failed()
	return r.err()
}

const markBits = 12 // of a place in coarse steps, on each axis

func (w writer) mark(mark reckon.Update) {
	w.bodyID(mark.ID)
	w.place(mark.Pos, coarseSteps, markBits)
	w.Put(uint32(mark.Cause), 4)
	w.Golomb(uint32(mark.Band), 1)
	w.Flag(mark.Lost)
}

func (r reader) mark() reckon.Update {
	return reckon.Update{ID: r.bodyID(), Pos: r.place(coarseSteps, markBits), Cause: reckon.Cause(r.Get(4)), Band: int(r.Golomb(1, math.MaxInt16)), Lost: r.Flag()}
}

const velocitySteps = 16 // to a cell a second

// motionFields is a Motion in whole steps. Each field travels as its difference from what the last motion led one to expect.
type motionFields [13]int32

// The fields. A vector takes two.
const (
	motionTick, motionID, motionLife, motionKind, motionNextIn = 0, 1, 2, 3, 4
	motionVel, motionPos, motionIntent, motionNext             = 5, 7, 9, 11
)

// expected returns a field of the next motion, given the next one's fields before it and the last one's from it on.
func (f *motionFields) expected(field int) int32 {
	switch field {
	case motionTick:
		return f[field] + 1
	case motionPos, motionPos + 1:
		return f[field] + int32(math.Round(float64(f[field-motionPos+motionVel])*fineSteps/velocitySteps/world.TickRate))
	}
	return f[field]
}

func (f *motionFields) setVec(field int, v world.Vec, steps float64) {
	f[field], f[field+1] = int32(math.Round(v.X*steps)), int32(math.Round(v.Y*steps))
}

func (f *motionFields) vec(field int, steps float64) world.Vec {
	return world.Vec{X: float64(f[field]) / steps, Y: float64(f[field+1]) / steps}
}

func (w writer) motion(last *motionFields, m *Motion) {
	next := motionFields{int32(uint16(m.Tick)), int32(m.ID), int32(m.Life), int32(m.Tag), int32(min(m.NextIn, math.MaxInt8))}
	next.setVec(motionVel, m.Vel, velocitySteps)
	next.setVec(motionPos, m.Pos, fineSteps)
	next.setVec(motionIntent, m.Intent.Sub(m.Vel), velocitySteps)
	next.setVec(motionNext, m.Next, velocitySteps)
	for field, value := range next {
		if miss := value - last.expected(field); w.Flag(miss != 0) {
			w.Signed(miss, 2)
		}
		last[field] = value
	}
}

func (r reader) motion(f *motionFields, now world.Tick) Motion {
	const limit = 1 << 24
	for field := range f {
		if f[field] = f.expected(field); r.Flag() {
			f[field] += r.Signed(2)
		}
		r.Require(-limit < f[field] && f[field] < limit)
	}
	kind, vel := world.Kind(f[motionKind]), f.vec(motionVel, velocitySteps)
	if !r.Require(kind.Moves() && uint32(f[motionID]) < uint32(world.MaxBodies) && uint32(f[motionNextIn]) <= math.MaxInt8) {
		return Motion{}
	}
	return Motion{bitpack.Widen(uint32(f[motionTick]), 16, now), reckon.Thing{ID: world.ID(f[motionID]), Life: uint8(f[motionLife]), Tag: uint8(kind),
		Width: kind.Spec().Width, Pos: f.vec(motionPos, fineSteps), Vel: vel, Intent: vel.Add(f.vec(motionIntent, velocitySteps)),
		Next: f.vec(motionNext, velocitySteps), NextIn: int(f[motionNextIn])}}
}
