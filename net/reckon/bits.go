package reckon

import (
	"encoding/binary"
	"math/bits"
)

// bitWriter appends bits to bytes, most significant first.
type bitWriter struct {
	buf   []byte
	count int
	word  uint64 // its low count%32 bits are not in buf yet
}

// put writes value in n bits; it must fit.
func (w *bitWriter) put(value uint64, n int) {
	for ; n > 32; n = (n - 1) &^ 31 {
		low := (n - 1) &^ 31
		w.put(value>>low, n-low)
		value &= 1<<low - 1
	}
	held := w.count&31 + n
	w.word, w.count = w.word<<(n&63)|value, w.count+n
	if held >= 32 {
		w.buf = binary.BigEndian.AppendUint32(w.buf, uint32(w.word>>(held&31)))
	}
}

// bytes pads the last byte with zeros and ends the writing.
func (w *bitWriter) bytes() []byte {
	rest := uint32(w.word << (32 - w.count&31))
	for range (w.count&31 + 7) / 8 {
		w.buf, rest = append(w.buf, byte(rest>>24)), rest<<8
	}
	return w.buf
}

// copy writes n bits of from, beginning with bit start.
func (w *bitWriter) copy(from []byte, start, n int) {
	for end := start + n; start < end; start += 32 {
		take := min(32, end-start)
		w.put(peek(from, start, take), take)
	}
}

// peek returns n bits of buf, at most 56, beginning with bit at.
func peek(buf []byte, at, n int) uint64 {
	buf = buf[at>>3:]
	if len(buf) < 8 {
		var padded [8]byte
		copy(padded[:], buf)
		buf = padded[:]
	}
	return binary.BigEndian.Uint64(buf) << (at & 7) >> (64 - n)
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
	w.put(uint64(value&(1<<shift-1)), shift)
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
	r.at += n
	return peek(r.buf, r.at-n, n)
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
