// Package bitpack writes and reads fields of any width in bits, most significant
// bit first, and some codes that spend few bits on small numbers.
package bitpack

import (
	"encoding/binary"
	"math/bits"
)

// Writer appends bits to a slice of bytes. The zero value starts a new slice.
type Writer struct {
	buf   []byte
	count int
	word  uint64 // its low count%32 bits are not in buf yet
}

// NewWriter returns a Writer that appends to buf.
func NewWriter(buf []byte) Writer { return Writer{buf: buf} }

// Len returns the number of bits written.
func (w *Writer) Len() int { return w.count }

// Bytes pads the last byte with zeros and returns the slice. Nothing may be written after it.
func (w *Writer) Bytes() []byte {
	rest := uint32(w.word << (32 - w.count&31))
	for range (w.count&31 + 7) / 8 {
		w.buf, rest = append(w.buf, byte(rest>>24)), rest<<8
	}
	return w.buf
}

// put writes value in n bits; it must fit.
func (w *Writer) put(value uint64, n int) {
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

// Put writes the low bits of value, at most 32.
func (w *Writer) Put(value uint32, width int) { w.put(uint64(value)&(1<<width-1), width) }

// Copy writes n bits of from, beginning with bit start.
func (w *Writer) Copy(from []byte, start, n int) {
	for end := start + n; start < end; start += 32 {
		take := min(32, end-start)
		w.put(peek(from, start, take), take)
	}
}

// Flag writes one bit and returns it, so that an encoder can branch as its decoder does.
func (w *Writer) Flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	w.put(bit, 1)
	return set
}

// Tiered writes value in the first of the widths that holds it. A flag goes
// before each width but the last, and says whether it is the one.
func (w *Writer) Tiered(value uint32, widths ...int) {
	for len(widths) > 1 && !w.Flag(value>>widths[0] == 0) {
		widths = widths[1:]
	}
	w.Put(value, widths[0])
}

// Unary writes n zeros and a one.
func (w *Writer) Unary(n int) { w.put(1, n+1) }

// Rice writes a Rice code: the high bits in unary, then the low ones.
func (w *Writer) Rice(value, shift int) {
	w.Unary(value >> shift)
	w.Put(uint32(value), shift)
}

// Golomb writes an Exp-Golomb code of the given order.
func (w *Writer) Golomb(value uint32, order int) {
	shifted := uint64(value) + 1<<order
	w.put(shifted, 2*bits.Len64(shifted)-1-order)
}

// Signed folds 0, −1, 1, −2... onto 0, 1, 2, 3... and writes that as Golomb does.
func (w *Writer) Signed(value int32, order int) { w.Golomb(uint32(value<<1^value>>31), order) }
