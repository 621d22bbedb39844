package protocol

import (
	"encoding/binary"
	"math"

	"deadreckon/game/internal/world"
)

const (
	fineSteps   = 64 // to a cell, in 16 bits an axis
	coarseSteps = 4  // to a cell, in 12 bits an axis
)

func appendU16[T ~uint16](buf []byte, v T) []byte {
	return binary.BigEndian.AppendUint16(buf, uint16(v))
}

func steps(cells, perCell, limit float64) uint32 {
	if !(cells > 0) {
		return 0
	}
	return uint32(min(math.Round(cells*perCell), limit))
}

func appendFine(buf []byte, p world.Vec) []byte {
	return binary.BigEndian.AppendUint32(buf, steps(p.X, fineSteps, 0xFFFF)<<16|steps(p.Y, fineSteps, 0xFFFF))
}

func appendCoarse(buf []byte, p world.Vec) []byte {
	packed := steps(p.X, coarseSteps, 0xFFF)<<12 | steps(p.Y, coarseSteps, 0xFFF)
	return append(buf, byte(packed>>16), byte(packed>>8), byte(packed))
}

// turns returns an angle in units of a turn/of, for the caller to truncate.
func turns(angle, of float64) int {
	return int(math.Round(math.Remainder(angle, 2*math.Pi) / (2 * math.Pi) * of))
}

// Facing is a direction in 256ths of a turn.
type Facing uint8

// FacingOf returns the Facing nearest to an angle.
func FacingOf(angle float64) Facing { return Facing(turns(angle, 256)) }

// Rounded returns f as a look carries it.
func (f Facing) Rounded() Facing {
	const step = 1 << (8 - facingBits)
	return (f + step/2) &^ (step - 1)
}

// Angle returns f in radians.
func (f Facing) Angle() float64 { return float64(int8(f)) * 2 * math.Pi / 256 }

// ShortTick is a tick's low 16 bits.
type ShortTick uint16

// Near returns the tick with these low bits that is nearest to a known one.
func (s ShortTick) Near(known world.Tick) world.Tick {
	return known.Add(int(int16(s - ShortTick(known))))
}

func bit(set bool, mask byte) byte {
	if set {
		return mask
	}
	return 0
}

// reader takes fields off the front of a packet. Past the end it gives zeros and remembers.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) require(ok bool) { r.bad = r.bad || !ok }

func (r *reader) err() error {
	if r.bad {
		return ErrMalformed
	}
	return nil
}

// end is err for a packet that must have been read whole.
func (r *reader) end() error {
	r.require(len(r.rest) == 0)
	return r.err()
}

func (r *reader) bytes(n int) (taken []byte) {
	if r.require(n <= len(r.rest)); !r.bad {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}

func (r *reader) uint(size int) (v uint32) {
	for _, b := range r.bytes(size) {
		v = v<<8 | uint32(b)
	}
	return v
}

func (r *reader) u8() uint8   { return uint8(r.uint(1)) }
func (r *reader) u16() uint16 { return uint16(r.uint(2)) }

func (r *reader) count(limit int) int {
	n := int(r.u8())
	if r.require(n <= limit); r.bad {
		return 0
	}
	return n
}

func (r *reader) id() world.ID { return r.checked(world.ID(r.u16())) }

func (r *reader) checked(id world.ID) world.ID {
	r.require(int(id) < world.MaxBodies || id == world.Nobody)
	return id
}

func (r *reader) body() world.ID {
	id := r.id()
	r.require(id != world.Nobody)
	return id
}

func (r *reader) weapon(bits uint8) world.Weapon {
	if r.require(world.Weapon(bits).Valid()); r.bad {
		return world.Rifle
	}
	return world.Weapon(bits)
}

func (r *reader) kind() world.Kind {
	kind := world.Kind(r.u8())
	r.require(kind.Valid())
	return kind
}

func (r *reader) fine() world.Vec {
	return world.Vec{X: float64(r.u16()) / fineSteps, Y: float64(r.u16()) / fineSteps}
}

func (r *reader) coarse() world.Vec {
	packed := r.uint(3)
	return world.Vec{X: float64(packed>>12) / coarseSteps, Y: float64(packed&0xFFF) / coarseSteps}
}
