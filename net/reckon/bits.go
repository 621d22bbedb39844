package reckon

import "math/bits"

// bitWriter appends bits to bytes, most significant first. One that is only
// measuring counts them and stores nothing.
type bitWriter struct {
	buf       []byte
	count     int
	measuring bool
}

// put writes the low n bits of value.
func (w *bitWriter) put(value uint64, n int) {
	if w.measuring {
		w.count += n
		return
	}
	for n > 0 {
		free := 8 - w.count&7
		if free == 8 {
			w.buf = append(w.buf, 0)
		}
		take := min(free, n)
		n -= take
		w.buf[len(w.buf)-1] |= byte(value>>n&(1<<take-1)) << (free - take)
		w.count += take
	}
}

func (w *bitWriter) flag(set bool) {
	if set {
		w.put(1, 1)
	} else {
		w.put(0, 1)
	}
}

// unary writes n zeros and a one.
func (w *bitWriter) unary(n int) { w.put(1, n+1) }

// rice writes a Rice code: the high bits in unary, then the low ones.
func (w *bitWriter) rice(value, shift int) {
	w.unary(value >> shift)
	w.put(uint64(value), shift)
}

// golomb writes an Exp-Golomb code of the given order.
func (w *bitWriter) golomb(value uint32, order int) {
	shifted := uint64(value) + 1<<order
	w.put(shifted, 2*bits.Len64(shifted)-1-order)
}

// signed folds 0, −1, 1, −2... onto 0, 1, 2, 3... and writes that as golomb does.
func (w *bitWriter) signed(value int32, order int) {
	w.golomb(uint32(value<<1^value>>31), order)
}

func (w *bitWriter) point(p point, order int) {
	w.signed(p.x, order)
	w.signed(p.y, order)
}

// optional writes a point that is often zero.
func (w *bitWriter) optional(p point, order int) {
	w.flag(p != point{})
	if p != (point{}) {
		w.point(p, order)
	}
}

// bitReader undoes bitWriter. Its first failure sticks, and reads give zeros after it.
type bitReader struct {
	buf []byte
	at  int
	err error
}

func (r *bitReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *bitReader) get(n int) uint64 {
	if r.at+n > 8*len(r.buf) {
		r.fail(errTruncated)
	}
	if r.err != nil {
		return 0
	}
	var value uint64
	for n > 0 {
		left := 8 - r.at&7
		take := min(left, n)
		value = value<<take | uint64(r.buf[r.at>>3])>>(left-take)&(1<<take-1)
		r.at, n = r.at+take, n-take
	}
	return value
}

func (r *bitReader) flag() bool { return r.get(1) == 1 }

// done reports whether nothing but the last byte's padding is left.
func (r *bitReader) done() bool {
	left := 8*len(r.buf) - r.at
	return r.err != nil || left == 0 || left < 8 && r.buf[len(r.buf)-1]&(1<<left-1) == 0
}

func (r *bitReader) unary(limit int) int {
	for n := 0; n <= limit && r.err == nil; n++ {
		if r.flag() {
			return n
		}
	}
	r.fail(errRange)
	return 0
}

func (r *bitReader) rice(shift, limit int) int {
	value := r.unary(limit>>shift)<<shift + int(r.get(shift))
	if value > limit {
		r.fail(errRange)
		return 0
	}
	return value
}

func (r *bitReader) golomb(order int, limit uint32) uint32 {
	n := r.unary(32-order) + order
	value := 1<<n + r.get(n) - 1<<order
	if value > uint64(limit) {
		r.fail(errRange)
		return 0
	}
	return uint32(value)
}

func (r *bitReader) signed(order int) int32 {
	folded := r.golomb(order, 1<<32-1)
	return int32(folded>>1) ^ -int32(folded&1)
}

func (r *bitReader) point(order int) point { return point{r.signed(order), r.signed(order)} }

func (r *bitReader) optional(order int) point {
	if r.flag() {
		return r.point(order)
	}
	return point{}
}
