package paint

import "math"

// capHeight is the height of the Go fonts' capitals, in ems.
const capHeight = 0.72

// Text draws one line, with the middle of its capitals at the height of at, and
// returns its width in points.
func (c *Canvas) Text(text string, at Vec, s Style) float64 {
	width := s.Width(text)
	if c.OnText != nil && text != "" {
		box := c.points(Around(at, width*c.Point(), s.Size*0.9*c.Point()))
		box.X += width * (1 - float64(s.Align)) / 2
		if box = box.Intersect(c.clip()); !box.Empty() {
			c.OnText(text, box)
		}
	}
	pen := c.pixel(at)
	size := s.Size * c.screen.Scale
	pen.X -= width * c.screen.Scale * float64(s.Align) / 2
	pen.Y = math.Round(pen.Y + size*capHeight/2)
	if s.Shadow {
		drop := max(1, math.Round(size/14))
		c.letters(text, pen.Add(V(drop/2, drop)), size, s.Font, Night.Fade(float64(s.Color.A)))
	}
	c.letters(text, pen, size, s.Font, s.Color)
	return width
}

// Label draws one line in the middle of r's height, cut short if r is too
// narrow, and returns its width.
func (c *Canvas) Label(text string, r Rect, s Style) float64 {
	return c.Text(s.Fit(text, r.W+0.01), V(r.X+r.W*float64(s.Align)/2, r.Y+r.H/2), s)
}

// Paragraph draws text from the top of r, in lines as wide as r, and returns
// its height. It does not stop at the bottom of r.
func (c *Canvas) Paragraph(text string, r Rect, s Style) float64 {
	height := 0.0
	for line := range s.Lines(text, r.W) {
		c.Label(line, R(r.X, r.Y+height, r.W, s.LineHeight()), s)
		height += s.LineHeight()
	}
	return height
}

func (c *Canvas) letters(text string, pen Vec, size float64, font Font, color Color) {
	face := typefaces()[font]
	for _, r := range text {
		m := face.metric(r)
		x := pen.X + float64(m.indent)*size
		left := math.Floor(x)
		key := glyphKey{index: m.index, size: uint16(min(size, largestLetter) * sizeSteps), font: font, squeeze: m.squeeze}
		if size < finePixels {
			key.phase = uint8((x - left) * phases)
		}
		pen.X += float64(m.advance) * size
		g, ok := c.atlas.glyph(key)
		if !ok {
			c.flush()
			c.atlas.reset()
			g, _ = c.atlas.glyph(key)
		}
		if g.size.X > 0 {
			corner := V(left, pen.Y).Add(g.offset)
			c.block(corner, corner.Add(g.size), g.source, letter, color)
		}
	}
}
