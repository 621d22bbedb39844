package paint

import "slices"

// labelSpace is the parts of the screen that labels on the arena must keep off, in points.
type labelSpace struct {
	reserved, before []Rect // in this frame, and in the last
	placed           []Rect
}

func (r *labelSpace) begin() { r.before, r.reserved, r.placed = r.reserved, r.before[:0], r.placed[:0] }

// Reserve keeps the labels that go through Place off r. It holds for this frame
// and the next, so that what is drawn late can reserve against what is drawn early.
func (c *Canvas) Reserve(r Rect) { c.labels.reserved = append(c.labels.reserved, c.points(r)) }

// Occupy keeps later labels of this frame off r.
func (c *Canvas) Occupy(r Rect) { c.labels.placed = append(c.labels.placed, c.points(r)) }

// Place takes r for a label, if it lies inside the clip and covers nothing that is reserved or placed.
func (c *Canvas) Place(r Rect) bool {
	r = c.points(r)
	if inner := r.Inset(0.5, 0.5); !c.clip().Holds(inner) || slices.ContainsFunc(c.labels.placed, inner.Overlaps) ||
		slices.ContainsFunc(c.labels.reserved, inner.Overlaps) || slices.ContainsFunc(c.labels.before, inner.Overlaps) {
		return false
	}
	c.labels.placed = append(c.labels.placed, r)
	return true
}

// Caption draws centred text at the first of some places that is free, on a
// plate unless that is the zero Color. It reports whether one was.
func (c *Canvas) Caption(text string, s Style, plate Color, places ...Vec) bool {
	width, height := s.Width(text)+4, s.Size+1
	if plate != (Color{}) {
		width, height = width+6, height+3
	}
	for _, at := range places {
		box := c.keepInside(Around(at, width*c.Point(), height*c.Point()))
		if !c.Place(box) {
			continue
		}
		if plate != (Color{}) {
			c.Round(box, 4*c.Point(), plate)
		}
		c.Text(text, box.Center(), s.Aligned(Center))
		return true
	}
	return false
}

// keepInside slides r sideways into the clip, as long as its centre is there already.
func (c *Canvas) keepInside(r Rect) Rect {
	box, clip := c.points(r), c.clip()
	if clip.Contains(box.Center()) {
		r.X += (max(clip.X, min(clip.Max().X-box.W, box.X)) - box.X) * c.Point()
	}
	return r
}

// points converts r from the present units.
func (c *Canvas) points(r Rect) Rect {
	corner := c.pixel(r.Min()).Add(c.layerCorner).Scale(1 / c.screen.Scale)
	return R(corner.X, corner.Y, r.W/c.Point(), r.H/c.Point())
}

// clip returns the part of the screen that can be drawn on, in points.
func (c *Canvas) clip() Rect {
	bounds := c.clipped.Bounds()
	corner, size := vec(bounds.Min).Add(c.layerCorner).Scale(1/c.screen.Scale), vec(bounds.Size()).Scale(1/c.screen.Scale)
	return R(corner.X, corner.Y, size.X, size.Y)
}
