package protocol

import (
	"math"

	"deadreckon/game/internal/world"
)

// bitWriter appends fields of any width, most significant bit first, and leaves
// the rest of the last byte zero.
type bitWriter struct {
	buf  []byte
	free int // bits of the last byte
}

// put writes the low bits of v.
func (w *bitWriter) put(v uint32, width int) {
	for width > 0 {
		if w.free == 0 {
			w.buf, w.free = append(w.buf, 0), 8
		}
		n := min(width, w.free)
		width, w.free = width-n, w.free-n
		w.buf[len(w.buf)-1] |= byte(v>>width&(1<<n-1)) << w.free
	}
}

// flag writes a condition and returns it.
func (w *bitWriter) flag(set bool) bool {
	w.put(uint32(bit(set, 1)), 1)
	return set
}

// tiered writes v in the first of the widths that holds it. A flag goes before
// each width but the last, and says whether it is the one.
func (w *bitWriter) tiered(v uint32, widths ...int) {
	for len(widths) > 1 && !w.flag(v>>widths[0] == 0) {
		widths = widths[1:]
	}
	w.put(v, widths[0])
}

// bitReader undoes bitWriter, taking bytes from a reader as it needs them.
type bitReader struct {
	*reader
	last byte
	left int // bits of last
}

func (r *bitReader) get(width int) (v uint32) {
	for width > 0 {
		if r.left == 0 {
			r.last, r.left = r.u8(), 8
		}
		n := min(width, r.left)
		width, r.left = width-n, r.left-n
		v = v<<n | uint32(r.last>>r.left)&(1<<n-1)
	}
	return v
}

func (r *bitReader) flag() bool { return r.get(1) == 1 }

func (r *bitReader) tiered(widths ...int) uint32 {
	for len(widths) > 1 && !r.flag() {
		widths = widths[1:]
	}
	return r.get(widths[0])
}

// unread returns how many bits are left.
func (r *bitReader) unread() int { return 8*len(r.rest) + r.left }

// more reads the flag that goes before each item of a list, which has count items so far.
func (r *bitReader) more(count, limit int) bool {
	more := r.flag()
	r.require(!more || count < limit)
	return more && !r.bad
}

// near reads the low bits of a counter, and returns the nearest such value's distance from a known one.
func (r *bitReader) near(known uint32, width int) int {
	return int(int32((r.get(width)-known)<<(32-width)) >> (32 - width))
}

func (w *bitWriter) place(p world.Vec, perCell float64, width int) {
	w.put(steps(p.X, perCell, float64(int(1)<<width-1)), width)
	w.put(steps(p.Y, perCell, float64(int(1)<<width-1)), width)
}

func (r *bitReader) place(perCell float64, width int) world.Vec {
	return world.Vec{X: float64(r.get(width)) / perCell, Y: float64(r.get(width)) / perCell}
}

func (w *bitWriter) direction(angle float64, width int) {
	w.put(uint32(turns(angle, float64(int(1)<<width))), width)
}

func (r *bitReader) direction(width int) float64 {
	return float64(r.near(0, width)) * 2 * math.Pi / float64(int(1)<<width)
}

const nobodyOnWire = 1<<12 - 1

func (w *bitWriter) bodyID(id world.ID) { w.tiered(uint32(min(id, nobodyOnWire)), bodyTiers...) }

func (r *bitReader) bodyID() world.ID {
	if id := world.ID(r.tiered(bodyTiers...)); id != nobodyOnWire {
		return r.checked(id)
	}
	return world.Nobody
}

// arms writes a weapon, the first two in fewer bits.
func (w *bitWriter) arms(weapon world.Weapon) {
	if !w.flag(weapon == 0) && !w.flag(weapon == 1) {
		w.put(uint32(weapon), 4)
	}
}

func (r *bitReader) arms() world.Weapon {
	switch {
	case r.flag():
		return 0
	case r.flag():
		return 1
	}
	return r.weapon(uint8(r.get(4)))
}
