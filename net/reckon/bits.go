package reckon

import "deadreckon/net/bitpack"

// bitWriter and bitReader add the fields of a record to the plain codes.
type (
	bitWriter struct{ bitpack.Writer }
	bitReader struct{ bitpack.Reader }
)

func (w *bitWriter) point(p point, order int) {
	w.Signed(p.x, order)
	w.Signed(p.y, order)
}

func (r *bitReader) point(order int) point { return point{r.Signed(order), r.Signed(order)} }

// optional writes a point that is often zero.
func (w *bitWriter) optional(p point, order int) {
	if w.Flag(p != point{}) {
		w.point(p, order)
	}
}

func (r *bitReader) optional(order int) point {
	if r.Flag() {
		return r.point(order)
	}
	return point{}
}
