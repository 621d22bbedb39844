package paint

import (
	"math"

	"deadreckon/levels"
)

// The interface needs this many points along a window's shorter side.
const leastPoints = 340

// Screen is a window's size in pixels and in points.
type Screen struct {
	PixelW, PixelH int
	Scale          float64 // pixels in a point
	covered        Insets  // in pixels
}

// Insets are widths along the four edges of a window.
type Insets struct{ Top, Right, Bottom, Left float64 }

// NewScreen describes a window, given what Ebitengine's Layout is told and the
// monitor's scale factor. A large window gets larger points, so that it looks
// like one of 1000 × 750. A small one keeps the system's, and so stays readable.
func NewScreen(width, height, deviceScale float64) Screen {
	return NewNotchedScreen(width, height, deviceScale, Insets{})
}

// NewNotchedScreen is NewScreen for a window whose edges lie under a notch or a home bar. The insets are in the units of its size.
func NewNotchedScreen(width, height, deviceScale float64, covered Insets) Screen {
	pixels := func(length float64) float64 { return math.Ceil(length * deviceScale) }
	clearW, clearH := max(1, width-covered.Left-covered.Right), max(1, height-covered.Top-covered.Bottom)
	zoom := max(1, min(clearW/levels.Width, clearH/levels.Height))
	zoom = min(zoom, min(clearW, clearH)/leastPoints)
	return Screen{int(pixels(max(1, width))), int(pixels(max(1, height))), zoom * deviceScale,
		Insets{pixels(covered.Top), pixels(covered.Right), pixels(covered.Bottom), pixels(covered.Left)}}
}

// whole returns the screen with its covered edges, in points.
func (s Screen) whole() Rect { return R(0, 0, float64(s.PixelW)/s.Scale, float64(s.PixelH)/s.Scale) }

// Bounds returns the part of the screen that nothing covers, in points.
func (s Screen) Bounds() Rect {
	r := s.whole()
	r.CutTop(s.covered.Top / s.Scale)
	r.CutRight(s.covered.Right / s.Scale)
	r.CutBottom(s.covered.Bottom / s.Scale)
	r.CutLeft(s.covered.Left / s.Scale)
	return r
}

// Point converts a cursor's or a touch's position to points.
func (s Screen) Point(pixelX, pixelY int) Vec {
	return V(float64(pixelX), float64(pixelY)).Scale(1 / s.Scale)
}

// Compact reports whether the screen is about as small as a phone's.
func (s Screen) Compact() bool { return s.Bounds().W < 700 || s.Bounds().H < 500 }

// Viewport places the world on the screen.
type Viewport struct {
	Origin Vec     // the point at which the world's top left corner lies
	Scale  float64 // points in a cell
	Window Rect    // the part of the screen that the world may cover
}

// Fit returns the largest view of the whole world that is centred in area. Its
// corner lies on a whole pixel.
func (s Screen) Fit(area Rect) Viewport {
	scale := max(1.0/levels.Height, min(area.W/levels.Width, area.H/levels.Height))
	corner := Around(area.Center(), levels.Width*scale, levels.Height*scale).Min()
	return Viewport{s.Snap(corner), scale, area}
}

// Snap moves a point to the nearest corner of a pixel.
func (s Screen) Snap(p Vec) Vec { return s.Point(round(p.X*s.Scale), round(p.Y*s.Scale)) }

// ToScreen converts cells to points.
func (v Viewport) ToScreen(cell Vec) Vec { return cell.Scale(v.Scale).Add(v.Origin) }

// ToWorld converts points to cells.
func (v Viewport) ToWorld(point Vec) Vec { return point.Sub(v.Origin).Scale(1 / v.Scale) }

// Bounds returns the world's extent in points.
func (v Viewport) Bounds() Rect {
	return R(v.Origin.X, v.Origin.Y, levels.Width*v.Scale, levels.Height*v.Scale)
}

// Visible returns the part of the world that shows, in points.
func (v Viewport) Visible() Rect { return v.Bounds().Intersect(v.Window) }
