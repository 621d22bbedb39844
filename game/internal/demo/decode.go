package demo

import (
	"encoding/binary"
	"errors"
	"math"

	"deadreckon/game/internal/world"
)

var errFrames = errors.New("its frames are malformed")

// reader takes fields off the front of some bytes. Past the end it gives zeros and remembers.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) require(ok bool) { r.bad = r.bad || !ok }

func (r *reader) byte() (b uint8) {
	if r.require(len(r.rest) > 0); !r.bad {
		b, r.rest = r.rest[0], r.rest[1:]
	}
	return b
}

func (r *reader) int(low, high int) int {
	value, size := binary.Varint(r.rest)
	if r.require(size > 0 && value >= int64(low) && value <= int64(high)); r.bad {
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) within(limit int) int { return r.int(-limit, limit) }

// frameDecoder decodes one block's frames. Its own reader has their values.
type frameDecoder struct {
	reader
	outline       reader
	names         *names
	before, after []stored
}

// decodeFrames fills in frames from a block's second part, and returns what follows them.
func decodeFrames(frames []Frame, first int, part []byte, n *names) (rest []byte, err error) {
	d := frameDecoder{reader: reader{rest: part}, names: n}
	size := d.int(0, len(part))
	if d.bad || size > len(d.rest) {
		return nil, errFrames
	}
	d.outline.rest, d.rest = d.rest[:size], d.rest[size:]
	for i := range frames {
		if frames[i] = d.frame(first + i); d.bad || d.outline.bad {
			return nil, errFrames
		}
	}
	return d.rest, nil
}

// frame decodes the frame with a number.
func (d *frameDecoder) frame(number int) Frame {
	d.readChanges()
	f := Frame{Tick: world.Tick(number), Bodies: make([]Body, len(d.before))}
	for i := range d.before {
		s := &d.before[i]
		tx, ty := s.tried()
		vx, vy := s.deflection[0].of(tx), s.deflection[1].of(ty)
		s.x, s.y = s.x+vx, s.y+vy
		d.require(max(s.x, -s.x, s.y, -s.y) <= farthest*placeSteps && world.Team(s.look[2]) <= world.Swarm)
		f.Bodies[i] = Body{ID: s.id, Kind: d.names.kind(s.look[0]), Life: s.look[1], Team: world.Team(s.look[2]), Weapon: d.names.weapon(s.look[3]),
			Active: s.look[4]&1 != 0, Shielded: s.look[4]&2 != 0, Health: int32(s.health), Ammo: s.ammo, Aim: float64(int8(s.aim)) * 2 * math.Pi / (1 << 8),
			Pos:    world.Vec{X: float64(s.x) / placeSteps, Y: float64(s.y) / placeSteps},
			Vel:    world.Vec{X: float64(vx) / velocitySteps, Y: float64(vy) / velocitySteps},
			Intent: world.Vec{X: float64(tx) / velocitySteps, Y: float64(ty) / velocitySteps}}
	}
	for kind := d.outline.byte(); kind != 0 && !d.bad; kind = d.outline.byte() {
		d.require(len(f.Events) < maxEvents)
		f.Events = append(f.Events, d.event(kind-1, number))
	}
	return f
}

const maxEvents = 2048 // in a frame

func (d *frameDecoder) readChanges() {
	d.after = d.after[:0]
	before := d.before
	for id := -1; ; {
		gap := d.outline.int(0, world.MaxBodies-1-id)
		if id += gap; gap == 0 {
			break
		}
		flags := d.outline.byte()
		if d.require(flags <= isGone); d.bad {
			return
		}
		for ; len(before) > 0 && int(before[0].id) < id; before = before[1:] {
			d.after = append(d.after, before[0])
		}
		s := stored{id: world.ID(id)}
		if len(before) > 0 && before[0].id == s.id {
			s, before = before[0], before[1:]
		}
		if flags != isGone {
			d.readChange(&s, flags)
			d.after = append(d.after, s)
		}
	}
	d.before, d.after = append(d.after, before...), d.before
}

func (d *frameDecoder) readChange(s *stored, flags uint8) {
	const largest = 4 * farthest * placeSteps
	if flags&hasAim != 0 {
		s.aim += d.byte()
	}
	if flags&hasHeading != 0 {
		s.heading += d.within(headingSteps)
	}
	if flags&hasSpeed != 0 {
		s.speed = d.int(0, largest)
	}
	if flags&hasDeflection != 0 {
		stopped := d.byte()
		s.deflection = [2]deflection{{stopped&1 != 0, d.within(largest)}, {stopped&2 != 0, d.within(largest)}}
	}
	if flags&hasPlace != 0 {
		s.x, s.y = s.x+d.within(largest), s.y+d.within(largest)
	}
	if flags&hasHealth != 0 {
		s.health = d.within(math.MaxInt32)
	}
	if flags&hasLook != 0 {
		for i := range s.look {
			s.look[i] = d.byte()
		}
		s.ammo = world.Ammo{}
		for stored := range d.int(0, math.MaxUint8) {
			if shots, weapon := d.byte(), d.names.weapon(uint8(stored)); int(weapon) < len(s.ammo) && weapon.Spec().Pack > 0 {
				s.ammo[weapon] = shots
			}
		}
	}
}

func (d *frameDecoder) event(kind uint8, number int) world.Event {
	if d.require(int(kind) < len(eventKinds)); d.bad {
		return world.Event{}
	}
	const reach = farthest * eventSteps
	e := world.Event{Kind: eventKinds[kind], Tick: world.Tick(number - int(d.byte())), Victim: d.names.kind(d.byte()), Weapon: d.names.weapon(d.byte()),
		Shot: world.ShotNumber(d.byte()), Pellet: d.byte(),
		Actor: world.ID(d.int(-1, world.MaxBodies-1)), Target: world.ID(d.int(-1, world.MaxBodies-1)), Amount: d.int(0, math.MaxInt16),
		At:  world.Vec{X: float64(d.within(reach)) / eventSteps, Y: float64(d.within(reach)) / eventSteps},
		Aim: float64(d.within(1<<15)) * 2 * math.Pi / (1 << 16)}
	e.To = e.At.Add(world.Heading(e.Aim).Scale(float64(d.int(0, reach)) / eventSteps))
	d.require(e.Target != world.Nobody || e.Kind == world.Fired || e.Kind == world.Landed || e.Kind == world.Spawned)
	return e
}
