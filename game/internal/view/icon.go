package view

import (
	"image"
	"math"

	"deadreckon/game/internal/view/paint"
)

// icon is an avatar in its rings, for the window.
func icon(size int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	half := float64(size) / 2
	for y := range size {
		for x := range size {
			distance := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half)
			within := func(share float64) float64 { return paint.Clamp(share*half - distance + 0.5) }
			picture.Set(x, y, paint.Orange.Mix(paint.Floor, within(0.82)).Mix(paint.Sky, within(0.45)).Fade(within(1)))
		}
	}
	return picture
}
