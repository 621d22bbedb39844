package reckon

import (
	"math"
	"slices"

	"deadreckon/net/bitpack"
)

// draft builds a payload. Records come by urgency and must leave by ID, so
// their bodies are encoded to one side and then copied into place.
type draft struct {
	record record // the next to add

	format format
	room   int // bits
	bodies bitWriter
	header int // bits, at the start of bodies
	spans  []span
	last   ID
}

// span packs a body's ID, first bit and length, so that it sorts by ID.
type span uint64

func (s span) id() int    { return int(s >> 48) }
func (s span) start() int { return int(uint32(s >> 16)) }
func (s span) bits() int  { return int(uint16(s)) }

func (d *draft) begin(f format, room int) {
	d.format, d.room, d.spans, d.last = f, 8*min(room, math.MaxInt32/8), d.spans[:0], 0
	d.bodies.Writer = bitpack.NewWriter(d.bodies.Bytes()[:0])
	f.writeHeader(&d.bodies)
	d.header = d.bodies.Len()
}

// add reports whether the record fits. If it does not, only finish may follow.
func (d *draft) add() bool {
	start := d.bodies.Len()
	d.format.write(&d.bodies, &d.record)
	d.last = max(d.last, d.record.id)
	if d.bodies.Len()+framingBits(len(d.spans)+1, d.last) > d.room {
		return false
	}
	d.spans = append(d.spans, span(d.record.id)<<48|span(start)<<16|span(d.bodies.Len()-start))
	return true
}

func (d *draft) finish(buf []byte) []byte {
	slices.Sort(d.spans)
	bodies, w := d.bodies.Bytes(), bitpack.NewWriter(buf)
	w.Copy(bodies, 0, d.header)
	shift, next := d.bestShift(), 0
	w.Unary(shift)
	for _, s := range d.spans {
		w.Rice(s.id()-next, shift)
		w.Copy(bodies, s.start(), s.bits())
		next = s.id() + 1
	}
	return w.Bytes()
}

// bestShift returns the shift that codes the IDs in the fewest bits.
func (d *draft) bestShift() int {
	best, fewest := 0, math.MaxInt
	for shift := range maxShift + 1 {
		size, next := (len(d.spans)+1)*(shift+1), 0
		for _, s := range d.spans {
			size += (s.id() - next) >> shift
			next = s.id() + 1
		}
		if size > fewest {
			break // the size is convex in the shift
		}
		best, fewest = shift, size
	}
	return best
}
