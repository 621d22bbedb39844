package reckon

import (
	"math"
	"math/bits"
)

// spiral returns the nth point of the integer lattice, counting outward in
// square rings, so that small corrections get small numbers. Ring r holds the
// numbers from (2r−1)², in fours that are quarter turns of each other: first
// the middles of the sides, last the corners.
func spiral(n int) point {
	if n == 0 {
		return point{}
	}
	ring := (int(math.Sqrt(float64(n))) + 1) / 2
	n -= (2*ring - 1) * (2*ring - 1)
	along := int32(n/4+1) / 2 // 0, 1, −1, 2, −2... ring
	if n/4%2 == 0 {
		along = -along
	}
	return point{int32(ring), along}.turned(n % 4)
}

// spiralNumber undoes spiral, for a point whose number is at most maxSpiral.
func spiralNumber(p point) (n int, ok bool) {
	ring := int(max(p.x, -p.x, p.y, -p.y))
	if ring == 0 || ring > maxRing {
		return 0, ring == 0
	}
	quarters := 0
	for ; int(p.x) != ring || int(p.y) == -ring; quarters++ {
		p = point{p.y, -p.x}
	}
	place := max(2*int(p.y)-1, -2*int(p.y))
	return (2*ring-1)*(2*ring-1) + 4*place + quarters, true
}

const maxRing = 15

func (p point) turned(quarters int) point {
	if quarters&1 != 0 {
		p = point{-p.y, p.x}
	}
	if quarters&2 != 0 {
		p = point{-p.x, -p.y}
	}
	return p
}

const (
	headings = 64
	sineOne  = 4096
)

// sines is a quarter of a sine wave, written out so that every machine agrees.
var sines = [headings/4 + 1]int32{0, 401, 799, 1189, 1567, 1931, 2276, 2598, 2896, 3166, 3406, 3612, 3784, 3920, 4017, 4076, sineOne}

// heading returns the direction that is way/64 of a turn from +x toward +y, at length sineOne.
func heading(way int) point {
	const quarter = headings / 4
	return point{sines[quarter-way%quarter], sines[way%quarter]}.turned(way / quarter)
}

// bearing returns a direction in the units of heading, from −32 to 32.
func bearing(v Vec) float64 { return math.Atan2(v.Y, v.X) * (headings / (2 * math.Pi)) }

// heading writes a direction in fewer bits the rounder it is: four for the
// eight of a keyboard, five for those halfway between, then seven, then nine.
func (w *bitWriter) heading(way int) {
	fineness := headingFineness(way)
	w.Unary(fineness)
	dropped := min(3, 4-fineness)
	w.Put(uint32(way>>dropped), 6-dropped)
}

func headingFineness(way int) int { return 3 - bits.TrailingZeros(uint(way|8)) }

// headingBits returns what heading writes.
func headingBits(way int) int { return [...]int{4, 5, 7, 9}[headingFineness(way)] }

func (r *bitReader) heading() int {
	fineness := r.Unary(3)
	dropped := min(3, 4-fineness)
	return int(r.Get(6-dropped))<<dropped | 8>>fineness&7
}

func (p point) times(k int64) point {
	return point{clampGrain(int64(p.x) * k), clampGrain(int64(p.y) * k)}
}

// over divides a point, to the nearest whole numbers whose multiples are in range.
func (p point) over(step int64) point {
	limit := float64(maxGrain / step)
	divide := func(n int32) int32 { return int32(max(-limit, min(limit, math.Round(float64(n)/float64(step))))) }
	return point{divide(p.x), divide(p.y)}
}
