package sim

import "math"

// histogram keeps a distribution of values from 0 up in constant memory, to within half a percent.
type histogram struct {
	bins      [4096]int
	count     int
	sum, most float64
}

// A value's bin is its float32 exponent and seven bits of its mantissa, from 2^-16 up.
const (
	binShift = 16
	firstBin = (127 - 16) << (23 - binShift)
)

func (h *histogram) add(value float64) {
	bin := int(math.Float32bits(float32(value))>>binShift) - firstBin
	h.bins[min(max(bin, 0), len(h.bins)-1)]++
	h.count, h.sum, h.most = h.count+1, h.sum+value, max(h.most, value)
}

func (h *histogram) mean() float64 { return h.sum / float64(max(h.count, 1)) }

// quantile returns the middle of the bin below which a share of the values lies.
func (h *histogram) quantile(share float64) float64 {
	left := int(math.Ceil(share * float64(h.count)))
	for bin, count := range h.bins {
		if left -= count; left <= 0 && bin > 0 {
			return min(float64(math.Float32frombits(uint32(bin+firstBin)<<binShift|1<<(binShift-1))), h.most)
		} else if left <= 0 {
			break
		}
	}
	return 0
}
