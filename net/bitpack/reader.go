package bitpack

import "encoding/binary"

// Reader undoes a Writer. A read past the end or over its limit fails, and
// every later read gives zero, so a decoder need check Failed only once.
type Reader struct {
	buf    []byte
	at     int
	failed bool
}

// NewReader returns a Reader of buf.
func NewReader(buf []byte) Reader { return Reader{buf: buf} }

// Require fails the reader unless ok, which it returns.
func (r *Reader) Require(ok bool) bool {
	if !ok {
		r.failed, r.at = true, 8*len(r.buf)
	}
	return ok
}

// Failed reports whether any read or Require has failed.
func (r *Reader) Failed() bool { return r.failed }

// Left returns the number of unread bits, which is 0 after a failure.
func (r *Reader) Left() int { return 8*len(r.buf) - r.at }

// Done reports whether at most the last byte's padding of zeros is left.
func (r *Reader) Done() bool {
	left := r.Left()
	return left == 0 || left < 8 && r.buf[len(r.buf)-1]&(1<<left-1) == 0
}

// Rest returns the bytes of which no bit has been read, without reading them.
func (r *Reader) Rest() []byte { return r.buf[(r.at+7)/8:] }

// Bytes reads the first n bytes of Rest.
func (r *Reader) Bytes(n int) []byte {
	rest := r.Rest()
	if !r.Require(n <= len(rest)) {
		return nil
	}
	r.at = 8 * (len(r.buf) - len(rest) + n)
	return rest[:n]
}

// Get reads a field of at most 32 bits.
func (r *Reader) Get(width int) uint32 {
	if !r.Require(width <= r.Left()) {
		return 0
	}
	r.at += width
	return uint32(peek(r.buf, r.at-width, width))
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

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Get(1) == 1 }

// Tiered reads what Writer.Tiered wrote with the same widths.
func (r *Reader) Tiered(widths ...int) uint32 {
	for len(widths) > 1 && !r.Flag() {
		widths = widths[1:]
	}
	return r.Get(widths[0])
}

// Unary reads a count of zeros, of at most limit, and the one after them.
func (r *Reader) Unary(limit int) int {
	for n := 0; r.Require(n <= limit && !r.failed); n++ {
		if r.Flag() {
			return n
		}
	}
	return 0
}

// Rice reads a Rice code of at most limit.
func (r *Reader) Rice(shift, limit int) int {
	if value := r.Unary(limit>>shift)<<shift + int(r.Get(shift)); r.Require(value <= limit) {
		return value
	}
	return 0
}

// Golomb reads an Exp-Golomb code of at most limit.
func (r *Reader) Golomb(order int, limit uint32) uint32 {
	n := r.Unary(32-order) + order
	if value := 1<<n + uint64(r.Get(n)) - 1<<order; r.Require(value <= uint64(limit)) {
		return uint32(value)
	}
	return 0
}

// Signed reads what Writer.Signed wrote with the same order.
func (r *Reader) Signed(order int) int32 {
	folded := r.Golomb(order, 1<<32-1)
	return int32(folded>>1) ^ -int32(folded&1)
}

// Widen undoes Writer.Put for a counter of which only the low bits were written.
// It returns the number with those bits that is nearest to a recent one.
func Widen[T ~uint32](low uint32, width int, recent T) T {
	return recent + T(int32((low-uint32(recent))<<(32-width))>>(32-width))
}
