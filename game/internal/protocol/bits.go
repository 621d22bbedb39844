package protocol

// bitWriter appends fields of any width, most significant bit first, and leaves
// the rest of the last byte zero.
type bitWriter struct {
	buf  []byte
	free int // bits of the last byte
}

// put writes the low bits of v.
func (w *bitWriter) put(v uint32, width int) {
	for width > 0 {
		if w.free == 0 {
			w.buf, w.free = append(w.buf, 0), 8
		}
		n := min(width, w.free)
		width, w.free = width-n, w.free-n
		w.buf[len(w.buf)-1] |= byte(v>>width&(1<<n-1)) << w.free
	}
}

// flag writes a condition and returns it.
func (w *bitWriter) flag(set bool) bool {
	w.put(uint32(bit(set, 1)), 1)
	return set
}

// tiered writes v in the first of the widths that holds it. A flag goes before
// each width but the last, and says whether it is the one.
func (w *bitWriter) tiered(v uint32, widths ...int) {
	for len(widths) > 1 && !w.flag(v>>widths[0] == 0) {
		widths = widths[1:]
	}
	w.put(v, widths[0])
}

// bitReader undoes bitWriter, taking bytes from a reader as it needs them.
type bitReader struct {
	*reader
	last byte
	left int // bits of last
}

func (r *bitReader) get(width int) (v uint32) {
	for width > 0 {
		if r.left == 0 {
			r.last, r.left = r.u8(), 8
		}
		n := min(width, r.left)
		width, r.left = width-n, r.left-n
		v = v<<n | uint32(r.last>>r.left)&(1<<n-1)
	}
	return v
}

func (r *bitReader) flag() bool { return r.get(1) == 1 }

func (r *bitReader) tiered(widths ...int) uint32 {
	for len(widths) > 1 && !r.flag() {
		widths = widths[1:]
	}
	return r.get(widths[0])
}
