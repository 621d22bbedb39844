package protocol

import (
	"math"

	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

// Move is what a player does in one tick.
type Move struct {
	Heading Heading
	Obeys   bool // the Cue from this move on, unless an earlier one has begun to
	Cue     CueSerial
}

// Heading is Still, or one of 240 directions at full speed.
type Heading uint8

// Still is the Heading that goes nowhere.
const Still Heading = 0

const directions = 240 // a multiple of 8, so that keys give exact diagonals

// MoveToward returns the Move nearest to a direction. A zero or non-finite one is Still.
func MoveToward(direction world.Vec) Move {
	if direction == (world.Vec{}) || !world.Finite(direction) {
		return Move{}
	}
	return Move{Heading: Heading(1 + (turns(world.Angle(direction), directions)+directions)%directions)}
}

// Steer returns h as a unit vector, or zero.
func (h Heading) Steer() world.Vec {
	if h == Still {
		return world.Vec{}
	}
	return world.Heading(float64(h-1) * 2 * math.Pi / directions)
}

// Shot is a player's shot. Its Number is the action's. Its lives and its View travel as their low bits; see WholeLife and WholeTick.
type Shot world.Shot

// Sample is where a client showed one thing at one tick. From these the host
// works out how far off that client's view was.
type Sample struct {
	Taken bool
	ID    world.ID
	Life  uint8
	Tick  world.Tick
	Shown world.Vec
}

// Stance is what rides in each of a client's packets.
type Stance struct {
	Facing Facing
	Weapon world.Weapon
	Uses   uint8 // presses of the use key so far; the wire carries its low bits
	Sample Sample
}

// The widths of the fields, in bits.
const (
	useBits     = 2
	lifeBits    = 4
	viewBits    = 10
	shotAimBits = 12
	coarseBits  = 12
)

// Aimed returns a shot's start and aim as the wire carries them. A client
// traces its shot from these, so that the host checks the very same line.
func Aimed(from world.Vec, aim float64) (world.Vec, float64) {
	const limit, turn = 1<<coarseBits - 1, 1 << shotAimBits
	return world.Vec{X: float64(steps(from.X, coarseSteps, limit)) / coarseSteps, Y: float64(steps(from.Y, coarseSteps, limit)) / coarseSteps},
		float64(turns(aim, turn)) * 2 * math.Pi / turn
}

// WholeLife returns the latest life, up to a body's present one, that has the low bits which an input carries.
func WholeLife(low, present uint8) uint8 { return present - (present-low)%(1<<lifeBits) }

// WholeTick returns the tick nearest to now that has the low bits which an input carries.
func WholeTick(low, now world.Tick) world.Tick { return bitpack.Widen(uint32(low), viewBits, now) }

const keyStep = directions / 8

func (m *Move) Pack(w *bitpack.Writer) {
	if w.Flag(m.Heading%keyStep == 1) {
		w.Put(uint32(m.Heading/keyStep), 3)
	} else {
		w.Tiered(uint32(m.Heading), 0, 8)
	}
	if w.Flag(m.Obeys) {
		w.Put(uint32(m.Cue), 8)
	}
}

func (m *Move) Unpack(r *bitpack.Reader) {
	if *m = (Move{}); r.Flag() {
		m.Heading = Heading(1 + r.Get(3)*keyStep)
	} else {
		m.Heading = Heading(r.Tiered(0, 8))
		r.Require(m.Heading <= directions)
	}
	if m.Obeys = r.Flag(); m.Obeys {
		m.Cue = CueSerial(r.Get(8))
	}
}

func (s *Stance) Pack(bits *bitpack.Writer) {
	w := writer{bits}
	w.Put(uint32(s.Facing), 8)
	w.weapon(s.Weapon)
	w.Put(uint32(s.Uses), useBits)
	if w.Flag(s.Sample.Taken) {
		w.sighting(s.Sample.ID, s.Sample.Life, s.Sample.Tick, s.Sample.Shown)
	}
}

func (s *Stance) Unpack(bits *bitpack.Reader) {
	r := reader{bits}
	*s = Stance{Facing: Facing(r.Get(8)), Weapon: r.weapon(), Uses: uint8(r.Get(useBits)), Sample: Sample{Taken: r.Flag()}}
	if s.Sample.Taken {
		s.Sample.ID, s.Sample.Life, s.Sample.Tick, s.Sample.Shown = r.sighting()
	}
}

func (s *Shot) Pack(bits *bitpack.Writer) {
	w := writer{bits}
	w.Put(uint32(s.Life), lifeBits)
	w.weapon(s.Weapon)
	w.place(s.From, coarseSteps, coarseBits)
	w.direction(s.Aim, shotAimBits)
	if !s.Weapon.Instant() {
		w.Put(uint32(s.View), viewBits)
	} else if w.Flag(s.Target != world.Nobody) {
		w.sighting(s.Target, s.TargetLife, s.View, s.Shown)
	}
}

func (s *Shot) Unpack(bits *bitpack.Reader) {
	r := reader{bits}
	*s = Shot{Life: uint8(r.Get(lifeBits)), Weapon: r.weapon(), From: r.place(coarseSteps, coarseBits), Aim: r.direction(shotAimBits), Target: world.Nobody}
	if !s.Weapon.Instant() {
		s.View = world.Tick(r.Get(viewBits))
	} else if r.Flag() {
		s.Target, s.TargetLife, s.View, s.Shown = r.sighting()
	}
}

// sighting writes where a thing was shown.
func (w writer) sighting(id world.ID, life uint8, tick world.Tick, shown world.Vec) {
	w.bodyID(id)
	w.Put(uint32(life), lifeBits)
	w.Put(uint32(tick), viewBits)
	w.place(shown, coarseSteps, coarseBits)
}

func (r reader) sighting() (id world.ID, life uint8, tick world.Tick, shown world.Vec) {
	id = r.bodyID()
	r.Require(id != world.Nobody)
	return id, uint8(r.Get(lifeBits)), world.Tick(r.Get(viewBits)), r.place(coarseSteps, coarseBits)
}
