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
}

// NewScreen describes a window, given what Ebitengine's Layout is told and the
// monitor's scale factor. A large window gets larger points, so that it looks
// like one of 1000 × 750. A small one keeps the system's, and so stays readable.
func NewScreen(width, height, deviceScale float64) Screen {
	width, height = max(1, width), max(1, height)
	zoom := max(1, min(width/levels.Width, height/levels.Height))
	zoom = min(zoom, min(width, height)/leastPoints)
	return Screen{int(math.Ceil(width * deviceScale)), int(math.Ceil(height * deviceScale)), zoom * deviceScale}
}

// Bounds returns the whole screen, in points.
func (s Screen) Bounds() Rect { return R(0, 0, float64(s.PixelW)/s.Scale, float64(s.PixelH)/s.Scale) }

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
