package paint

import "deadreckon/game/internal/world"

// Vec is a position or a direction. Y grows downward.
type Vec = world.Vec

// V returns the vector (x, y).
func V(x, y float64) Vec { return Vec{X: x, Y: y} }

// Across returns v turned a quarter clockwise.
func Across(v Vec) Vec { return V(-v.Y, v.X) }

// Clamp limits x to [0, 1].
func Clamp(x float64) float64 { return max(0, min(1, x)) }

// Rect is a box, given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// R returns the box at (x, y) of size w by h.
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Around returns the box of size w by h that is centred on a point.
func Around(center Vec, w, h float64) Rect { return Rect{center.X - w/2, center.Y - h/2, w, h} }

// Min returns the top left corner.
func (r Rect) Min() Vec { return V(r.X, r.Y) }

// Max returns the bottom right corner.
func (r Rect) Max() Vec { return V(r.X+r.W, r.Y+r.H) }

// Center returns the middle.
func (r Rect) Center() Vec { return V(r.X+r.W/2, r.Y+r.H/2) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Contains reports whether p is in r.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool { return !r.Intersect(s).Empty() }

// Holds reports whether all of s is in r.
func (r Rect) Holds(s Rect) bool {
	return s.X >= r.X && s.Y >= r.Y && s.X+s.W <= r.X+r.W && s.Y+s.H <= r.Y+r.H
}

// Intersect returns the part of r that is also in s.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.X+r.W, s.X+s.W)-x), max(0, min(r.Y+r.H, s.Y+s.H)-y)}
}

// Inset returns r less x on the left and right, and y on the top and bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// CutTop takes up to h off the top of r and returns that part.
func (r *Rect) CutTop(h float64) Rect {
	part := Rect{r.X, r.Y, r.W, min(h, r.H)}
	r.Y, r.H = r.Y+part.H, r.H-part.H
	return part
}

// CutBottom takes up to h off the bottom of r and returns that part.
func (r *Rect) CutBottom(h float64) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// CutLeft takes up to w off the left of r and returns that part.
func (r *Rect) CutLeft(w float64) Rect {
	part := Rect{r.X, r.Y, min(w, r.W), r.H}
	r.X, r.W = r.X+part.W, r.W-part.W
	return part
}

// CutRight takes up to w off the right of r and returns that part.
func (r *Rect) CutRight(w float64) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}
