package measure

import "math"

// Mean is a running mean. The zero value is empty.
type Mean struct {
	sum   float64
	count int
}

// Add counts one value.
func (m *Mean) Add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }

// Count returns how many values have been added.
func (m Mean) Count() int { return m.count }

// Value returns the mean, or 0 if nothing has been added.
func (m Mean) Value() float64 { return m.sum / float64(max(m.count, 1)) }

// Plus returns the mean of the values of both.
func (m Mean) Plus(other Mean) Mean { return Mean{m.sum + other.sum, m.count + other.count} }

// Since returns the mean of the values added since an earlier copy of m.
func (m Mean) Since(earlier Mean) Mean { return Mean{m.sum - earlier.sum, m.count - earlier.count} }

// Histogram holds any number of values from 0 up in 32 KB. Those from 2^-16 to
// 2^16 are kept to within half a percent. The zero value is empty.
type Histogram struct {
	bins    [4096]int
	mean    Mean
	largest float64
}

// A value's bin is its float32 exponent and seven bits of its mantissa.
const (
	binShift = 16
	firstBin = (127 - 16) << (23 - binShift)
)

// Add counts one value. One below 0 counts as 0.
func (h *Histogram) Add(value float64) {
	if !(value > 0) {
		value = 0
	}
	bin := int(math.Float32bits(float32(value))>>binShift) - firstBin
	h.bins[min(max(bin, 0), len(h.bins)-1)]++
	h.mean.Add(value)
	if value > h.largest {
		h.largest = value
	}
}

// Count returns how many values have been added.
func (h *Histogram) Count() int { return h.mean.count }

// Mean returns the exact mean, or 0 if there are no values.
func (h *Histogram) Mean() float64 { return h.mean.Value() }

// Max returns the largest value, or 0 if there are none.
func (h *Histogram) Max() float64 { return h.largest }

// Quantile returns the least value that a share q of all do not exceed.
func (h *Histogram) Quantile(q float64) float64 {
	rank := int(math.Ceil(q * float64(h.Count())))
	if rank >= h.Count() {
		return h.largest
	}
	bin := 0
	for rank -= h.bins[0]; rank > 0; rank -= h.bins[bin] {
		bin++
	}
	if bin == 0 {
		return 0
	}
	return min(h.largest, float64(math.Float32frombits(uint32(bin+firstBin)<<binShift|1<<(binShift-1))))
}
