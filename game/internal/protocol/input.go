package protocol

import (
	"math"

	"deadreckon/game/internal/world"
)

// An Input's limits, and the most bytes that its parts take.
const (
	maxMoves = 24
	MaxShots = 24

	InputBytes = 8 + maxMoves + 9 // all but the shots
	ShotBytes  = 20
)

// Move is one tick's steering: Still, or one of 240 directions at full speed.
type Move uint8

// Still is the Move that goes nowhere.
const Still Move = 0

const directions = 240 // a multiple of 8, so that keys give exact diagonals

// MoveToward returns the Move nearest to a direction. A zero or non-finite one is Still.
func MoveToward(direction world.Vec) Move {
	if direction == (world.Vec{}) || !world.Finite(direction) {
		return Still
	}
	return Move(1 + (turns(world.Angle(direction), directions)+directions)%directions)
}

// Steer returns m as a unit vector, or zero.
func (m Move) Steer() world.Vec {
	if m == Still {
		return world.Vec{}
	}
	return world.Heading(float64(m-1) * 2 * math.Pi / directions)
}

// Command numbers a client's ticks, and wraps.
type Command uint16

// Since returns the commands from earlier to c, negative if c comes first.
func (c Command) Since(earlier Command) int { return int(int16(c - earlier)) }

// Shot is a shot and the command that it belongs to. Its View holds only a ShortTick after decoding.
type Shot struct {
	world.Shot
	Command Command
}

// Glimpse is where a client showed one thing at one tick. From these the host
// works out how far off that client's view was.
type Glimpse struct {
	ID    world.ID // Nobody if there is none
	Life  uint8
	Tick  ShortTick
	Shown world.Vec
}

// Input is the payload of a client's game packet. It repeats recent moves and
// unacknowledged shots, so a lost one costs nothing.
type Input struct {
	Epoch   Epoch   // of the newest Setup that the client has
	Newest  Command // the number of the last of Moves
	Moves   []Move
	Facing  Facing
	Weapon  world.Weapon
	Uses    uint8 // presses of the use key so far
	Shots   []Shot
	Glimpse Glimpse
}

// Append encodes in.
func (in *Input) Append(buf []byte) []byte {
	buf = append(appendU16(append(buf, byte(in.Epoch)), in.Newest), byte(len(in.Moves)))
	for _, move := range in.Moves {
		buf = append(buf, byte(move))
	}
	buf = append(buf, byte(in.Facing), byte(in.Weapon), in.Uses, byte(len(in.Shots)))
	for _, shot := range in.Shots {
		buf = append(appendU16(buf, shot.Command), byte(shot.Number), shot.Life, byte(shot.Weapon))
		buf = appendU16(appendAngle(appendFine(buf, shot.From), shot.Aim), shot.Target)
		if shot.Target != world.Nobody {
			buf = appendFine(appendU16(append(buf, shot.TargetLife), ShortTick(shot.View)), shot.Shown)
		}
	}
	if g := in.Glimpse; g.ID != world.Nobody {
		buf = appendFine(appendU16(append(appendU16(buf, g.ID), g.Life), g.Tick), g.Shown)
	}
	return buf
}

// Parse decodes a payload into in, reusing its slices.
func (in *Input) Parse(payload []byte) error {
	r := reader{rest: payload}
	in.Epoch, in.Newest = Epoch(r.u8()), Command(r.u16())
	in.Moves, in.Shots = in.Moves[:0], in.Shots[:0]
	for _, move := range r.bytes(r.count(maxMoves)) {
		r.require(move <= directions)
		in.Moves = append(in.Moves, Move(move))
	}
	in.Facing, in.Weapon, in.Uses = Facing(r.u8()), r.weapon(r.u8()), r.u8()
	for range r.count(MaxShots) {
		shot := Shot{Command: Command(r.u16()), Shot: world.Shot{Number: world.ShotNumber(r.u8()), Life: r.u8(),
			Weapon: r.weapon(r.u8()), From: r.fine(), Aim: r.angle(), Target: r.id()}}
		if shot.Target != world.Nobody {
			shot.TargetLife, shot.View, shot.Shown = r.u8(), world.Tick(r.u16()), r.fine()
		}
		in.Shots = append(in.Shots, shot)
	}
	if in.Glimpse = (Glimpse{ID: world.Nobody}); len(r.rest) > 0 {
		in.Glimpse = Glimpse{ID: r.body(), Life: r.u8(), Tick: ShortTick(r.u16()), Shown: r.fine()}
	}
	return r.end()
}
