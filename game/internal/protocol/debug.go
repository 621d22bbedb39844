package protocol

import (
	"math"

	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// A Truth's limits.
const (
	MaxSpots   = 100
	MaxMarks   = 50
	MaxMotions = world.MaxAvatars
)

// MostMoving is the most things whose motions the owner is sent. Of more, it is sent those of the avatars.
const MostMoving = 25

// Spot is where a thing truly is.
type Spot struct {
	ID   world.ID
	Life uint8
	Pos  world.Vec
}

// Motion is all that the algorithms knew of a thing on one tick, so that a client can reckon it again in other ways.
type Motion struct {
	Tick world.Tick
	reckon.Thing
}

// Truth is a post of true positions, and of the updates sent or found lost since the last one.
type Truth struct {
	Tick    world.Tick
	Eye     world.Vec // where the host measures this observer's distances from
	Spots   []Spot
	Marks   []reckon.Update
	Motions []Motion // oldest first, and at most 255 ticks old
}

// Append encodes t, the post's first byte included.
func (t *Truth) Append(buf []byte) []byte {
	buf = appendFine(appendU16(append(buf, TruthPost), uint16(t.Tick)), t.Eye)
	buf = append(buf, byte(len(t.Spots)))
	for _, spot := range t.Spots {
		buf = appendFine(append(appendU16(buf, spot.ID), spot.Life), spot.Pos)
	}
	buf = append(buf, byte(len(t.Marks)))
	for _, mark := range t.Marks {
		buf = append(appendCoarse(appendU16(buf, mark.ID), mark.Pos), byte(mark.Cause), byte(mark.Band)&0x7F|bit(mark.Lost, 0x80))
	}
	buf = append(buf, byte(len(t.Motions)))
	for i := range t.Motions {
		buf = t.Motions[i].append(buf, t.Tick)
	}
	return buf
}

// Parse decodes what follows the post's first byte into t, reusing its slices. Known is any recent tick.
func (t *Truth) Parse(body []byte, known world.Tick) error {
	r := newReader(body)
	t.Tick, t.Eye, t.Spots, t.Marks = bitpack.Widen(r.Get(16), 16, known), r.fine(), t.Spots[:0], t.Marks[:0]
	for range r.count(MaxSpots) {
		t.Spots = append(t.Spots, Spot{ID: r.body(), Life: r.u8(), Pos: r.fine()})
	}
	for range r.count(MaxMarks) {
		mark := reckon.Update{ID: r.body(), Pos: r.coarse(), Cause: reckon.Cause(r.u8())}
		bits := r.u8()
		mark.Band, mark.Lost = int(bits&0x7F), bits&0x80 != 0
		t.Marks = append(t.Marks, mark)
	}
	t.Motions = t.Motions[:0]
	for range r.count(MaxMotions) {
		t.Motions = append(t.Motions, r.motion(t.Tick))
	}
	return r.end()
}

const (
	velocitySteps = 16 // to a cell a second, in 16 bits an axis
	// A Motion's byte of flags holds its NextIn below this one.
	hasIntent = 0x80
)

func (m *Motion) append(buf []byte, now world.Tick) []byte {
	buf = append(appendU16(buf, m.ID), byte(now-m.Tick), m.Life, m.Tag, byte(min(m.NextIn, hasIntent-1))|bit(m.Intent.Dist(m.Vel) > 0.01, hasIntent))
	flags := buf[len(buf)-1]
	if buf = appendVelocity(appendFine(buf, m.Pos), m.Vel); flags&hasIntent != 0 {
		buf = appendVelocity(buf, m.Intent)
	}
	if m.NextIn > 0 {
		buf = appendVelocity(buf, m.Next)
	}
	return buf
}

func (r reader) motion(now world.Tick) (m Motion) {
	m.ID, m.Tick, m.Life = r.body(), now-world.Tick(r.u8()), r.u8()
	kind, flags := r.kind(), r.u8()
	if !r.Require(kind.Moves()) {
		return m
	}
	m.Tag, m.Width, m.Pos, m.Vel = uint8(kind), kind.Spec().Width, r.fine(), r.velocity()
	if m.Intent = m.Vel; flags&hasIntent != 0 {
		m.Intent = r.velocity()
	}
	if m.NextIn = int(flags &^ hasIntent); m.NextIn > 0 {
		m.Next = r.velocity()
	}
	return m
}

func appendVelocity(buf []byte, v world.Vec) []byte {
	for _, speed := range [...]float64{v.X, v.Y} {
		buf = appendU16(buf, uint16(int16(max(-math.MaxInt16, min(math.Round(speed*velocitySteps), math.MaxInt16)))))
	}
	return buf
}

func (r reader) velocity() world.Vec {
	return world.Vec{X: float64(int16(r.u16())) / velocitySteps, Y: float64(int16(r.u16())) / velocitySteps}
}
