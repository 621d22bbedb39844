package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Layer keeps a drawing that seldom changes, to be shown again as one quad.
// The zero value is ready to use.
type Layer struct {
	image *ebiten.Image
	scale float64
}

// Image returns the pixels that Record kept.
func (l *Layer) Image() *ebiten.Image { return l.image }

// Release frees the pixels at once.
func (l *Layer) Release() {
	if l.image != nil {
		l.image.Deallocate()
	}
	*l = Layer{}
}

// Fits reports whether l holds a drawing made for an area of this size.
func (c *Canvas) Fits(l *Layer, area Rect) bool {
	return l.image != nil && l.scale == c.scale && l.image.Bounds().Size() == c.layerSize(area)
}

func (c *Canvas) layerSize(area Rect) image.Point {
	size := c.pixels(area).Size()
	return image.Pt(max(1, size.X), max(1, size.Y))
}

// Record clears l and keeps in it what draw paints inside area.
func (c *Canvas) Record(l *Layer, area Rect, draw func()) {
	c.flush()
	if c.Fits(l, area) {
		l.image.Clear()
	} else {
		l.Release()
		l.image = ebiten.NewImageWithOptions(image.Rectangle{Max: c.layerSize(area)}, &ebiten.NewImageOptions{Unmanaged: true})
		l.scale = c.scale
	}
	target, clipped, origin := c.target, c.clipped, c.origin
	c.layerCorner = vec(c.pixels(area).Min)
	c.target, c.clipped, c.origin = l.image, l.image, origin.Sub(c.layerCorner)
	draw()
	c.flush()
	c.target, c.clipped, c.origin, c.layerCorner = target, clipped, origin, Vec{}
}

// Show draws what l holds over area.
func (c *Canvas) Show(l *Layer, area Rect) {
	var options ebiten.DrawImageOptions
	corner := vec(c.pixels(area).Min)
	options.GeoM.Translate(corner.X, corner.Y)
	c.Target().DrawImage(l.image, &options)
}
