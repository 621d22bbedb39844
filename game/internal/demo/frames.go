package demo

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"deadreckon/game/internal/world"
)

// A body moves on by its velocity unless a frame says otherwise, so a straight
// run takes no bytes. Velocities are in quarters of a cell a second, and places
// in the steps that such a quarter covers in a tick, so the sum is exact.
const (
	velocitySteps = 4
	placeSteps    = velocitySteps * world.TickRate
	placeSlack    = placeSteps / 16 // how far a place may drift before it is corrected
	headingSteps  = 240 * 32        // to a turn; a player steers in 240ths
	eventSteps    = 4               // to a cell
	farthest      = 4096            // cells from the origin, for any place or length
	fastest       = farthest * world.TickRate
)

// What a frame says of one body.
const (
	hasAim = 1 << iota
	hasHeading
	hasSpeed
	hasDeflection
	hasPlace
	hasHealth
	hasLook
	isGone
)

// eventKinds are the kinds of event that a demo holds, by their numbers in the file.
var eventKinds = [...]world.EventKind{world.Fired, world.Landed, world.Hurt, world.Destroyed, world.Took, world.Spawned}

// look is what seldom changes about a body: its kind, life, team, weapon and state.
type look [5]uint8

// stored is a body in the file's units. Its velocity is the one that it tried,
// since that changes least, and then what the walls made of it.
type stored struct {
	id   world.ID
	aim  uint8
	look look
	ammo world.Ammo

	x, y           int
	heading, speed int
	deflection     [2]deflection // by axis
	health         int
}

// deflection turns one axis of a tried velocity into the real one.
type deflection struct {
	stopped bool
	plus    int
}

func (d deflection) of(tried int) int {
	if d.stopped {
		return d.plus
	}
	return tried + d.plus
}

// deflectionOf leaves out the smallest difference, which is only rounding.
func deflectionOf(tried, real int) deflection {
	d := deflection{plus: real - tried}
	if max(real, -real) < max(d.plus, -d.plus) {
		return deflection{true, real}
	}
	if max(d.plus, -d.plus) == 1 {
		d.plus = 0
	}
	return d
}

func (s *stored) tried() (x, y int) {
	if s.speed == 0 {
		return 0, 0
	}
	way := world.Heading(float64(s.heading) * 2 * math.Pi / headingSteps).Scale(float64(s.speed))
	return int(math.Round(way.X)), int(math.Round(way.Y))
}

func (s *stored) velocity() (x, y int) {
	x, y = s.tried()
	return s.deflection[0].of(x), s.deflection[1].of(y)
}

// steps rounds to a whole number within a limit. NaN gives 0.
func steps(value, perUnit, limit float64) int {
	if value != value {
		return 0
	}
	return int(math.Round(min(max(value, -limit), limit) * perUnit))
}

// turns returns an angle in parts of a turn, for the caller to truncate.
func turns(angle, parts float64) int { return steps(angle/(2*math.Pi), parts, 1<<14) }

func flag(set bool, mask uint8) uint8 {
	if set {
		return mask
	}
	return 0
}

// store converts a body. At rest it keeps the heading that it had.
func store(b *Body, heading int) stored {
	s := stored{id: b.ID, aim: uint8(turns(b.Aim, 1<<8)), ammo: b.Ammo, health: int(b.Health), heading: heading,
		look: look{uint8(b.Kind), b.Life, uint8(b.Team), uint8(b.Weapon), flag(b.Active, 1) | flag(b.Shielded, 2)}}
	if !b.Kind.Moves() {
		return s // the level has its place
	}
	s.x, s.y = steps(b.Pos.X, placeSteps, farthest-1), steps(b.Pos.Y, placeSteps, farthest-1)
	if s.speed = steps(b.Intent.Len(), velocitySteps, fastest); s.speed != 0 {
		s.heading = turns(world.Angle(b.Intent), headingSteps)
	}
	x, y := s.tried()
	s.deflection = [2]deflection{deflectionOf(x, steps(b.Vel.X, velocitySteps, fastest)), deflectionOf(y, steps(b.Vel.Y, velocitySteps, fastest))}
	return s
}

func appendInts(buf []byte, values ...int) []byte {
	for _, v := range values {
		buf = binary.AppendVarint(buf, int64(v))
	}
	return buf
}

// frameEncoder writes each frame against the one before, as a reader will have
// it. Which bodies changed goes apart from their values, since that compresses better.
type frameEncoder struct {
	before, after []stored
	lastID        int
	outline       []byte
	changes       []byte
}

func (e *frameEncoder) encode(frames []Frame) {
	e.before, e.outline, e.changes = e.before[:0], e.outline[:0], e.changes[:0]
	for i := range frames {
		e.compare(frames[i].Bodies)
		e.outline = append(e.outline, 0)
		e.events(&frames[i])
	}
}

func (e *frameEncoder) compare(bodies []Body) {
	e.after, e.lastID = e.after[:0], -1
	before := e.before
	for i := range bodies {
		b := &bodies[i]
		for ; len(before) > 0 && before[0].id < b.ID; before = before[1:] {
			e.miss(before[0])
		}
		was, isNew := stored{}, true
		if len(before) > 0 && before[0].id == b.ID {
			was, isNew, before = before[0], false, before[1:]
		}
		e.after = append(e.after, e.change(was, store(b, was.heading), isNew))
	}
	for _, gone := range before {
		e.miss(gone)
	}
	e.before, e.after = e.after, e.before
}

// miss deals with a body that a frame does not list. A fixture never goes, so it stays as it was.
func (e *frameEncoder) miss(was stored) {
	if was.id >= world.FirstFixture && was.id < world.FirstDrone && !world.Kind(was.look[0]).Moves() {
		e.after = append(e.after, was)
	} else {
		e.begin(was.id, isGone)
	}
}

func (e *frameEncoder) begin(id world.ID, flags uint8) {
	e.outline, e.lastID = append(appendInts(e.outline, int(id)-e.lastID), flags), int(id)
}

// change writes how a body differs, and returns it as a reader will have it.
func (e *frameEncoder) change(was, now stored, isNew bool) stored {
	vx, vy := now.velocity()
	dx, dy := now.x-was.x-vx, now.y-was.y-vy
	flags := flag(now.aim != was.aim, hasAim) | flag(now.heading != was.heading, hasHeading) | flag(now.speed != was.speed, hasSpeed) |
		flag(now.deflection != was.deflection, hasDeflection) | flag(max(dx, -dx, dy, -dy) > placeSlack, hasPlace) |
		flag(now.health != was.health, hasHealth) | flag(now.look != was.look || now.ammo != was.ammo || isNew, hasLook)
	if flags != 0 {
		e.begin(now.id, flags)
	}
	if flags&hasAim != 0 {
		e.changes = append(e.changes, now.aim-was.aim)
	}
	if flags&hasHeading != 0 {
		e.changes = appendInts(e.changes, now.heading-was.heading)
	}
	if flags&hasSpeed != 0 {
		e.changes = appendInts(e.changes, now.speed)
	}
	if d := now.deflection; flags&hasDeflection != 0 {
		e.changes = appendInts(append(e.changes, flag(d[0].stopped, 1)|flag(d[1].stopped, 2)), d[0].plus, d[1].plus)
	}
	if flags&hasPlace != 0 {
		e.changes = appendInts(e.changes, dx, dy)
	} else {
		now.x, now.y = now.x-dx, now.y-dy
	}
	if flags&hasHealth != 0 {
		e.changes = appendInts(e.changes, now.health)
	}
	if flags&hasLook != 0 {
		ammo := bytes.TrimRight(now.ammo[:], "\x00")
		e.changes = append(appendInts(append(e.changes, now.look[:]...), len(ammo)), ammo...)
	}
	return now
}

func (e *frameEncoder) events(f *Frame) {
	count := 0
	for i := range f.Events {
		if kind := slices.Index(eventKinds[:], f.Events[i].Kind); kind >= 0 && count < maxEvents {
			e.outline, e.changes, count = append(e.outline, byte(1+kind)), appendEvent(e.changes, &f.Events[i], f.Tick), count+1
		}
	}
	e.outline = append(e.outline, 0)
}

func appendEvent(buf []byte, e *world.Event, now world.Tick) []byte {
	length := 0
	if e.Kind == world.Fired {
		length = steps(e.To.Dist(e.At), eventSteps, farthest)
	}
	buf = append(buf, byte(min(max(now.Since(e.Tick), 0), math.MaxUint8)), byte(e.Victim), byte(e.Weapon), byte(e.Shot), e.Pellet)
	return appendInts(buf, int(int16(e.Actor)), int(int16(e.Target)), min(max(e.Amount, 0), math.MaxInt16),
		steps(e.At.X, eventSteps, farthest), steps(e.At.Y, eventSteps, farthest), int(int16(turns(e.Aim, 1<<16))), length)
}
