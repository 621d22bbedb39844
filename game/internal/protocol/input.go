package protocol

import (
	"math"

	"deadreckon/game/internal/world"
)

// An Input's limits, and the most bytes that its parts take.
const (
	MaxChanges = 16
	MaxShots   = 24

	InputBytes = 14 + 4*MaxChanges // all but the shots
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

// Shot is a shot and the command that it belongs to. Only the low 16 bits of its View can be trusted after decoding.
type Shot struct {
	world.Shot
	Command Command
}

// Sample is where a client showed one thing at one tick. From these the host
// works out how far off that client's view was.
type Sample struct {
	ID    world.ID // Nobody if there is none
	Life  uint8
	Tick  ShortTick
	Shown world.Vec
}

// Change says that from a command on, the move is another.
type Change struct {
	Command Command
	Move    Move
}

// Input is the payload of a client's game packet. It repeats every change and
// shot that has not been acknowledged, so each input makes up for all before it.
type Input struct {
	HasEpoch bool     // the epoch is told only until its stream has begun
	Epoch    Epoch    // of the newest Setup that the client has
	Newest   Command  // the newest that the client has made
	Changes  []Change // oldest first
	Facing   Facing
	Weapon   world.Weapon
	Uses     uint8  // presses of the use key so far; the wire carries its low bits
	Shots    []Shot // oldest first
	Sample   Sample
}

// The widths of the fields, in bits.
const (
	useBits     = 2
	lifeBits    = 4
	viewBits    = 10
	shotAimBits = 12
	coarseBits  = 12
)

var backTiers = []int{0, 3, 6, 16}

// Aimed returns a shot's start and aim as the wire carries them. A client
// traces its shot from these, so that the host checks the very same line.
func Aimed(from world.Vec, aim float64) (world.Vec, float64) {
	const limit, turn = 1<<coarseBits - 1, 1 << shotAimBits
	return world.Vec{X: float64(steps(from.X, coarseSteps, limit)) / coarseSteps, Y: float64(steps(from.Y, coarseSteps, limit)) / coarseSteps},
		float64(turns(aim, turn)) * 2 * math.Pi / turn
}

// WholeLife returns the latest life, up to a body's present one, that has the low bits which an input carries.
func WholeLife(low, present uint8) uint8 { return present - (present-low)%(1<<lifeBits) }

// Append encodes in.
func (in *Input) Append(buf []byte) []byte {
	w := newWriter(buf)
	w.Put(uint32(in.Newest), commandBits)
	if w.Flag(in.HasEpoch) {
		w.Put(uint32(in.Epoch), 8)
	}
	w.Put(uint32(in.Facing), 8)
	w.weapon(in.Weapon)
	w.Put(uint32(in.Uses), useBits)
	for _, change := range in.Changes {
		w.Flag(true)
		w.Tiered(uint32(in.Newest-change.Command), backTiers...)
		w.move(change.Move)
	}
	w.Flag(false)
	for i := range in.Shots {
		w.Flag(true)
		w.shot(in, i)
	}
	w.Flag(false)
	if s := in.Sample; w.Flag(s.ID != world.Nobody) {
		w.sighting(s.ID, s.Life, world.Tick(s.Tick), s.Shown)
	}
	return w.Bytes()
}

// Parse decodes a payload into in, reusing its slices. Command is any recent
// command, and now the host's tick. Lives hold only their low bits; see WholeLife.
func (in *Input) Parse(payload []byte, command Command, now world.Tick) error {
	r := newReader(payload)
	*in = Input{Newest: command + Command(r.near(uint32(command), commandBits)), Changes: in.Changes[:0], Shots: in.Shots[:0], Sample: Sample{ID: world.Nobody}}
	if in.HasEpoch = r.Flag(); in.HasEpoch {
		in.Epoch = Epoch(r.Get(8))
	}
	in.Facing, in.Weapon, in.Uses = Facing(r.Get(8)), r.weapon(), uint8(r.Get(useBits))
	for r.more(len(in.Changes), MaxChanges) {
		in.Changes = append(in.Changes, Change{in.Newest - Command(r.Tiered(backTiers...)), r.move()})
	}
	for r.more(len(in.Shots), MaxShots) {
		in.Shots = append(in.Shots, r.shot(in, now))
	}
	if r.Flag() {
		s, tick := &in.Sample, world.Tick(0)
		s.ID, s.Life, tick, s.Shown = r.sighting(now)
		s.Tick = ShortTick(tick)
	}
	return r.end()
}

const keyStep = directions / 8

func (w *writer) move(m Move) {
	if w.Flag(m%keyStep == 1) {
		w.Put(uint32(m/keyStep), 3)
	} else {
		w.Tiered(uint32(m), 0, 8)
	}
}

func (r *reader) move() Move {
	if r.Flag() {
		return Move(1 + r.Get(3)*keyStep)
	}
	m := r.Tiered(0, 8)
	r.Require(m <= directions)
	return Move(m)
}

func (w *writer) shot(in *Input, i int) {
	shot := &in.Shots[i]
	w.Tiered(uint32(in.Newest-shot.Command), backTiers...)
	if i == 0 || !w.Flag(shot.Number == in.Shots[i-1].Number+1) {
		w.Put(uint32(shot.Number), 8)
	}
	w.Put(uint32(shot.Life), lifeBits)
	if !w.Flag(shot.Weapon == in.Weapon) {
		w.weapon(shot.Weapon)
	}
	w.place(shot.From, coarseSteps, coarseBits)
	w.direction(shot.Aim, shotAimBits)
	if w.Flag(shot.Target != world.Nobody) {
		w.sighting(shot.Target, shot.TargetLife, shot.View, shot.Shown)
	}
}

func (r *reader) shot(in *Input, now world.Tick) Shot {
	shot := Shot{Command: in.Newest - Command(r.Tiered(backTiers...)), Shot: world.Shot{Weapon: in.Weapon, Target: world.Nobody}}
	if n := len(in.Shots); n > 0 && r.Flag() {
		shot.Number = in.Shots[n-1].Number + 1
	} else {
		shot.Number = world.ShotNumber(r.Get(8))
	}
	if shot.Life = uint8(r.Get(lifeBits)); !r.Flag() {
		shot.Weapon = r.weapon()
	}
	shot.From, shot.Aim = r.place(coarseSteps, coarseBits), r.direction(shotAimBits)
	if r.Flag() {
		shot.Target, shot.TargetLife, shot.View, shot.Shown = r.sighting(now)
	}
	return shot
}

// sighting writes where a thing was shown.
func (w *writer) sighting(id world.ID, life uint8, tick world.Tick, shown world.Vec) {
	w.bodyID(id)
	w.Put(uint32(life), lifeBits)
	w.Put(uint32(tick), viewBits)
	w.place(shown, coarseSteps, coarseBits)
}

func (r *reader) sighting(now world.Tick) (id world.ID, life uint8, tick world.Tick, shown world.Vec) {
	id = r.bodyID()
	r.Require(id != world.Nobody)
	return id, uint8(r.Get(lifeBits)), now.Add(r.near(uint32(now), viewBits)), r.place(coarseSteps, coarseBits)
}
