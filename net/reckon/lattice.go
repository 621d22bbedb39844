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

const (
	maxRing   = 1000
	maxSpiral = (2*maxRing+1)*(2*maxRing+1) - 1
)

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
	headings = 128
	sineOne  = 4096
)

// sines is a quarter of a sine wave, written out so that every machine agrees.
var sines = [headings/4 + 1]int32{
	0, 201, 401, 601, 799, 995, 1189, 1380, 1567, 1751, 1931, 2106, 2276, 2440, 2598, 2751,
	2896, 3035, 3166, 3290, 3406, 3513, 3612, 3703, 3784, 3857, 3920, 3973, 4017, 4052, 4076, 4091, sineOne,
}

// heading returns the direction that is way/128 of a turn from +x toward +y, at length sineOne.
func heading(way int) point {
	const quarter = headings / 4
	return point{sines[quarter-way%quarter], sines[way%quarter]}.turned(way / quarter)
}

// bearing returns a direction in the units of heading, from −64 to 64.
func bearing(v Vec) float64 { return math.Atan2(v.Y, v.X) * (headings / (2 * math.Pi)) }

// headingWidths are the bits of a direction: one of a keyboard's eight, one of 32, or any.
var headingWidths = [...]int{3, 5, 7}

func headingTier(way int) int { return 2 - bits.TrailingZeros(uint(way|16))/2 }

// heading writes a direction in fewer bits the rounder it is.
func (w *bitWriter) heading(way int) {
	tier := headingTier(way)
	if w.Flag(tier > 0) {
		w.Flag(tier > 1)
	}
	w.Put(uint32(way>>(4-2*tier)), headingWidths[tier])
}

// headingBits returns what heading writes.
func headingBits(way int) int {
	tier := headingTier(way)
	return 1 + min(tier, 1) + headingWidths[tier]
}

func (r *bitReader) heading() int {
	tier := 0
	if r.Flag() {
		tier = 1 + int(r.Get(1))
	}
	return int(r.Get(headingWidths[tier])) << (4 - 2*tier)
}

// nearestHeadings returns the nearest direction of each tier, the roundest first.
func nearestHeadings(v Vec) (ways [len(headingWidths)]int) {
	exact := bearing(v) + headings
	for tier, width := range headingWidths {
		spacing := headings >> width
		ways[tier] = int(exact/float64(spacing)+0.5) * spacing % headings
	}
	return ways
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
