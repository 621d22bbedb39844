package clip

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"iter"
	"math"
	"time"
)

// unchanged is the palette's see-through entry, which keeps the last frame's pixel.
const unchanged = 0

// unnoticed is the distance up to which a pixel's change is not worth its bytes.
const unnoticed = 50

// EncodeGIF writes frames with one palette and no dithering, and of each only
// what has visibly changed. A still level then costs nothing after the first frame.
// It goes through the frames twice, and keeps none of them.
func EncodeGIF(w io.Writer, frames iter.Seq[*image.RGBA], each time.Duration) error {
	palette := choosePalette(frames)
	var film gif.GIF
	nearest := map[color.RGBA]uint8{}
	var showing []uint8
	for frame := range frames {
		bounds := frame.Bounds()
		if showing == nil {
			film.Config, showing = image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}, make([]uint8, bounds.Dx()*bounds.Dy())
		}
		changes := image.NewPaletted(bounds, palette)
		for i := range showing {
			c := pixel(frame, i)
			if showing[i] != unchanged && distance(c, palette[showing[i]].(color.RGBA)) <= unnoticed {
				continue
			}
			index, known := nearest[c]
			if !known {
				index = uint8(1 + palette[1:].Index(c))
				nearest[c] = index
			}
			if showing[i] == unchanged || distance(c, palette[showing[i]].(color.RGBA)) > distance(c, palette[index].(color.RGBA)) {
				showing[i], changes.Pix[i] = index, index
			}
		}
		film.Image = append(film.Image, changes)
		film.Delay = append(film.Delay, int(each/(10*time.Millisecond)))
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, &film)
}

func pixel(frame *image.RGBA, i int) color.RGBA {
	return color.RGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 255}
}

// distance returns the square of how far apart two colors are.
func distance(p, q color.RGBA) float64 {
	r, g, b := float64(p.R)-float64(q.R), float64(p.G)-float64(q.G), float64(p.B)-float64(q.B)
	return r*r + g*g + b*b
}

// choosePalette keeps adding the color that the palette so far serves worst, weighed by how common it is.
func choosePalette(frames iter.Seq[*image.RGBA]) color.Palette {
	const size, sampleEvery = 128, 7
	type candidate struct {
		color.RGBA
		count, distance float64
	}
	var candidates []candidate
	places := map[color.RGBA]int{}
	for frame := range frames {
		for i := 0; i < len(frame.Pix)/4; i += sampleEvery {
			c := pixel(frame, i)
			if _, known := places[c]; !known {
				places[c], candidates = len(candidates), append(candidates, candidate{c, 0, math.MaxFloat32})
			}
			candidates[places[c]].count++
		}
	}
	palette := color.Palette{unchanged: color.RGBA{}}
	for len(palette) < size {
		var worst candidate
		for _, c := range candidates {
			if c.distance*math.Sqrt(c.count) > worst.distance*math.Sqrt(worst.count) {
				worst = c
			}
		}
		palette = append(palette, worst.RGBA)
		for i := range candidates {
			c := &candidates[i]
			c.distance = min(c.distance, distance(c.RGBA, worst.RGBA))
		}
	}
	return palette
}
