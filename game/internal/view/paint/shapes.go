package paint

import (
	"math"

	"deadreckon/game/internal/world"
)

// margin is the room in pixels that a quad leaves for its shape's soft edge.
const margin = 0.75

// Fill fills r, with its edges on whole pixels.
func (c *Canvas) Fill(r Rect, color Color) {
	if r.Empty() {
		return
	}
	lo, hi := c.snap(r)
	c.vertex(lo, Vec{}, solid, color)
	c.vertex(V(hi.X, lo.Y), Vec{}, solid, color)
	c.vertex(V(lo.X, hi.Y), Vec{}, solid, color)
	c.vertex(hi, Vec{}, solid, color)
	c.join()
}

// snap returns r's corners on whole pixels, at least one apart.
func (c *Canvas) snap(r Rect) (lo, hi Vec) {
	p := c.pixels(r)
	return V(float64(p.Min.X), float64(p.Min.Y)), V(float64(max(p.Max.X, p.Min.X+1)), float64(max(p.Max.Y, p.Min.Y+1)))
}

// Round fills r with round corners.
func (c *Canvas) Round(r Rect, corner float64, color Color) { c.upright(r, corner, 0, color) }

// Outline draws a border just inside r, with round corners.
func (c *Canvas) Outline(r Rect, corner, width float64, color Color) {
	c.upright(r, corner, max(1, math.Round(width*c.scale)), color)
}

// Panel draws the plate that menus and readouts stand on, and reserves it.
func (c *Canvas) Panel(r Rect) {
	const corner = 6
	c.Reserve(r)
	c.Round(r, corner, Plate)
	c.Outline(r, corner, 1, Edge)
}

func (c *Canvas) upright(r Rect, corner, stroke float64, color Color) {
	if r.Empty() {
		return
	}
	lo, hi := c.snap(r)
	half := hi.Sub(lo).Scale(0.5)
	corner = min(corner*c.scale, half.X, half.Y)
	f := form{float32(half.X), float32(half.Y), float32(corner), float32(stroke)}
	part := func(x0, y0, x1, y1 float64) { c.block(V(x0, y0), V(x1, y1), V(x0, y0).Sub(lo).Sub(half), f, color) }
	rim := math.Ceil(max(corner, stroke))
	if stroke == 0 || 2*rim >= min(half.X, half.Y) {
		part(lo.X, lo.Y, hi.X, hi.Y)
		return
	}
	// Four sides spare the shader the empty middle.
	part(lo.X, lo.Y, hi.X, lo.Y+rim)
	part(lo.X, hi.Y-rim, hi.X, hi.Y)
	part(lo.X, lo.Y+rim, lo.X+rim, hi.Y-rim)
	part(hi.X-rim, lo.Y+rim, hi.X, hi.Y-rim)
}

// Box is a box with round corners that may lie at any angle, between pixels.
type Box struct {
	At     Vec     // the centre
	Along  Vec     // the unit direction of W; zero means to the right
	W, H   float64 // the whole size
	Corner float64
	Stroke float64 // a border's width; 0 fills
	Blur   float64 // how far the edge fades; 0 is sharp
}

// Box draws b.
func (c *Canvas) Box(b Box, color Color) { c.box(b, color, color) }

// box draws b, blending from one color to another along it.
func (c *Canvas) box(b Box, from, to Color) {
	if b.Along == (Vec{}) {
		b.Along = V(1, 0)
	}
	soft := max(1, b.Blur*c.scale)
	k := c.scale / soft
	halfW, halfH := b.W/2*k, b.H/2*k
	f := form{float32(halfW), float32(halfH), float32(min(b.Corner*k, halfW, halfH)), float32(b.Stroke * k)}
	reach := margin
	if soft > 1 && b.Stroke == 0 {
		f.stroke, reach = -1, 0.5
	}
	x, y := halfW+reach, halfH+reach
	at, u, v := c.pixel(b.At), b.Along.Scale(x*soft), Across(b.Along).Scale(y*soft)
	c.vertex(at.Sub(u).Sub(v), V(-x, -y), f, from)
	c.vertex(at.Add(u).Sub(v), V(x, -y), f, to)
	c.vertex(at.Sub(u).Add(v), V(-x, y), f, from)
	c.vertex(at.Add(u).Add(v), V(x, y), f, to)
	c.join()
}

// Disc fills a circle.
func (c *Canvas) Disc(at Vec, radius float64, color Color) {
	c.Box(Box{At: at, W: 2 * radius, H: 2 * radius, Corner: radius}, color)
}

// Glow draws a spot that fades to nothing at radius.
func (c *Canvas) Glow(at Vec, radius float64, color Color) {
	c.Box(Box{At: at, W: radius, H: radius, Corner: radius, Blur: radius}, color)
}

// Line draws a line with round ends.
func (c *Canvas) Line(from, to Vec, width float64, color Color) {
	c.Streak(from, to, width, color, color)
}

// Streak draws a line that blends from one color to another.
func (c *Canvas) Streak(from, to Vec, width float64, start, end Color) {
	c.segment(from, to, width, 1, start, end)
}

// Stroke is Streak with its ends cut square, so that the pieces of a see-through path do not overlap.
func (c *Canvas) Stroke(from, to Vec, width float64, start, end Color) {
	c.segment(from, to, width, 0, start, end)
}

// segment draws a line whose round ends add caps times its width to its length.
func (c *Canvas) segment(from, to Vec, width, caps float64, start, end Color) {
	if pixels := width * c.scale; pixels < 1 { // thinner than a pixel shows as fainter
		width, start, end = 1/c.scale, start.Fade(pixels), end.Fade(pixels)
	}
	way := to.Sub(from)
	c.box(Box{At: from.Lerp(to, 0.5), Along: way.Unit(), W: way.Len() + caps*width, H: width, Corner: caps * width}, start, end)
}

// Dashes draws a line of dashes, one in every period.
func (c *Canvas) Dashes(from, to Vec, width, period float64, color Color) {
	n := max(1, math.Round(from.Dist(to)/period))
	for i := 0.0; i < n; i++ {
		c.Line(from.Lerp(to, (i+0.25)/n), from.Lerp(to, (i+0.75)/n), width, color)
	}
}

// Ring draws a circle's outline, centred on radius.
func (c *Canvas) Ring(at Vec, radius, width float64, color Color) {
	const smallPixels = 28 // below this, one quad is cheaper than a strip
	if outer := radius + width/2; outer*c.scale < smallPixels {
		c.Box(Box{At: at, W: 2 * outer, H: 2 * outer, Corner: outer, Stroke: width}, color)
		return
	}
	c.Arc(at, radius, width, 0, 2*math.Pi, color)
}

// Arc draws part of a ring. Angles are in radians, clockwise from the right.
func (c *Canvas) Arc(at Vec, radius, width, start, sweep float64, color Color) {
	const slackPixels = 2 // how far the strip's straight sides may stand off the curve
	at, width = c.pixel(at), width*c.scale
	outer := radius*c.scale + width/2
	if !(outer > 0) || sweep == 0 {
		return
	}
	f := form{float32(outer), float32(outer), float32(outer), float32(width)}
	steps := math.Ceil(math.Abs(sweep) / (2 * math.Acos(outer/(outer+slackPixels))))
	near, far := max(0, outer-width-margin), outer+margin+slackPixels
	for i := 0.0; i <= steps; i++ {
		way := world.Heading(start + sweep*i/steps)
		c.vertex(at.Add(way.Scale(near)), way.Scale(near), f, color)
		c.vertex(at.Add(way.Scale(far)), way.Scale(far), f, color)
		if i > 0 {
			c.join()
		}
	}
}

// Polygon fills a convex shape.
func (c *Canvas) Polygon(color Color, corners ...Vec) {
	n := len(corners)
	if n < 3 {
		return
	}
	outward := -0.5
	if Across(corners[1].Sub(corners[0])).Dot(corners[2].Sub(corners[1])) < 0 {
		outward = 0.5
	}
	// Each corner has a solid vertex half a pixel in and a clear one half a pixel out.
	first := uint32(len(c.vertices))
	before := Across(corners[0].Sub(corners[n-1]).Unit())
	for i, corner := range corners {
		after := Across(corners[(i+1)%n].Sub(corner).Unit())
		mitre := before.Add(after).Scale(outward / max(0.2, 1+before.Dot(after)))
		c.vertex(c.pixel(corner).Sub(mitre), Vec{}, solid, color)
		c.vertex(c.pixel(corner).Add(mitre), Vec{}, solid, Color{})
		this, next := first+2*uint32(i), first+2*uint32((i+1)%n)
		c.indices = append(c.indices, this, this+1, next, this+1, next+1, next)
		if i > 0 && i < n-1 {
			c.indices = append(c.indices, first, this, next)
		}
		before = after
	}
}

// Meter draws a bar in r that is filled from the left by a fraction.
func (c *Canvas) Meter(r Rect, fraction float64, color Color) {
	c.Round(r, r.H/2, Track)
	r.W *= Clamp(fraction)
	c.Round(r, r.H/2, color)
}

// Under fills the space between a piece of a graph's line and its base, with hard edges that leave no seams.
func (c *Canvas) Under(from, to Vec, base float64, color Color) {
	for _, corner := range [...]Vec{from, to, V(from.X, base), V(to.X, base)} {
		c.vertex(c.pixel(corner), Vec{}, solid, color)
	}
	c.join()
}

// FillAround fills what a hole leaves of area. Painting under the hole would cost its pixels twice.
func (c *Canvas) FillAround(area, hole Rect, color Color) {
	c.Fill(area.CutTop(hole.Y-area.Y), color)
	c.Fill(area.CutBottom(area.H-hole.H), color)
	c.Fill(area.CutLeft(hole.X-area.X), color)
	c.Fill(area.CutRight(area.W-hole.W), color)
}
