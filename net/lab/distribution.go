package lab

import "math"

// A bin is a float's exponent and the first bits of its mantissa.
const (
	binShift = 52 - 8
	firstBin = (1023 - 8) << 8 // 1/256 cell
	binCount = 32 << 8
)

// Distribution holds any number of distances in fixed memory, each to 0.2%.
type Distribution struct {
	bins    [binCount]int
	count   int
	largest float64
}

func (d *Distribution) add(x float64) {
	d.bins[min(max(int(math.Float64bits(x)>>binShift)-firstBin, 0), binCount-1)]++
	d.count++
	if x > d.largest {
		d.largest = x
	}
}

// Quantile returns the least distance that a fraction q of all do not exceed.
func (d *Distribution) Quantile(q float64) float64 {
	rank := int(math.Ceil(q * float64(d.count)))
	if rank >= d.count {
		return d.largest
	}
	bin := 0
	for rank -= d.bins[0]; rank > 0; rank -= d.bins[bin] {
		bin++
	}
	if bin == 0 {
		return 0
	}
	return min(d.largest, math.Float64frombits(uint64(bin+firstBin)<<binShift|1<<(binShift-1)))
}
