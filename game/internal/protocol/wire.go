package protocol

import (
	"encoding/binary"
	"math"

	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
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

// turns returns an angle in units of a turn/of, for the caller to truncate.
func turns(angle, of float64) int {
	return int(math.Round(math.Remainder(angle, 2*math.Pi) / (2 * math.Pi) * of))
}

// Facing is a direction in 256ths of a turn.
type Facing uint8

// FacingOf returns the Facing nearest to an angle.
func FacingOf(angle float64) Facing { return Facing(turns(angle, 256)) }

// Angle returns f in radians.
func (f Facing) Angle() float64 { return float64(int8(f)) * 2 * math.Pi / 256 }

func bit(set bool, mask byte) byte {
	if set {
		return mask
	}
	return 0
}

// writer and reader add the game's fields to the plain codes.
type (
	writer struct{ *bitpack.Writer }
	reader struct{ *bitpack.Reader }
)

func newReader(buf []byte) reader { return reader{new(bitpack.NewReader(buf))} }

func (r reader) err() error {
	if r.Failed() {
		return ErrMalformed
	}
	return nil
}

// end is err for a packet that must have been read whole.
func (r reader) end() error {
	r.Require(len(r.Rest()) == 0)
	return r.err()
}

func (r reader) u8() uint8   { return uint8(r.Get(8)) }
func (r reader) u16() uint16 { return uint16(r.Get(16)) }

func (r reader) count(limit int) int {
	if n := int(r.u8()); r.Require(n <= limit) {
		return n
	}
	return 0
}

func (r reader) id() world.ID { return r.checkedID(world.ID(r.u16())) }

func (r reader) checkedID(id world.ID) world.ID {
	r.Require(int(id) < world.MaxBodies || id == world.Nobody)
	return id
}

func (r reader) checkedWeapon(bits uint8) world.Weapon {
	if !r.Require(world.Weapon(bits).Valid()) {
		return world.Rifle
	}
	return world.Weapon(bits)
}

func (r reader) kind() world.Kind {
	kind := world.Kind(r.u8())
	r.Require(kind.Valid())
	return kind
}

func (r reader) fine() world.Vec {
	return world.Vec{X: float64(r.u16()) / fineSteps, Y: float64(r.u16()) / fineSteps}
}

func (w writer) place(p world.Vec, perCell float64, width int) {
	w.Put(steps(p.X, perCell, float64(int(1)<<width-1)), width)
	w.Put(steps(p.Y, perCell, float64(int(1)<<width-1)), width)
}

func (r reader) place(perCell float64, width int) world.Vec {
	return world.Vec{X: float64(r.Get(width)) / perCell, Y: float64(r.Get(width)) / perCell}
}

func (w writer) direction(angle float64, width int) {
	w.Put(uint32(turns(angle, float64(int(1)<<width))), width)
}

func (r reader) direction(width int) float64 {
	return float64(int32(bitpack.Widen(r.Get(width), width, uint32(0)))) * 2 * math.Pi / float64(int(1)<<width)
}

const nobodyOnWire = 1<<12 - 1

// bodyTiers code an ID. The last value of the widest is Nobody.
var bodyTiers = []int{4, 7, 10, 12}

func (w writer) bodyID(id world.ID) { w.Tiered(uint32(min(id, nobodyOnWire)), bodyTiers...) }

func (r reader) bodyID() world.ID {
	if id := world.ID(r.Tiered(bodyTiers...)); id != nobodyOnWire {
		return r.checkedID(id)
	}
	return world.Nobody
}

// weapon writes a weapon, the first two in fewer bits.
func (w writer) weapon(weapon world.Weapon) {
	if !w.Flag(weapon == 0) && !w.Flag(weapon == 1) {
		w.Put(uint32(weapon), 4)
	}
}

func (r reader) weapon() world.Weapon {
	switch {
	case r.Flag():
		return 0
	case r.Flag():
		return 1
	}
	return r.checkedWeapon(uint8(r.Get(4)))
}
