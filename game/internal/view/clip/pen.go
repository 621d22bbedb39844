package clip

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// pen draws on an image with no display. Its units are pixels.
type pen struct {
	target *image.RGBA
	raster vector.Rasterizer
	faces  map[face]font.Face
}

type face struct {
	size float64
	bold bool
}

var fonts = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF) // they are the program's own
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

func (p *pen) fill(r image.Rectangle, color paint.Color) {
	draw.Draw(p.target, r, image.NewUniform(color), image.Point{}, draw.Over)
}

// polygon fills outlines. One that winds the other way is a hole.
func (p *pen) polygon(color paint.Color, outlines ...[]paint.Vec) {
	var box image.Rectangle
	for _, corner := range outlines[0] {
		x, y := int(math.Floor(corner.X)), int(math.Floor(corner.Y))
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	if box = box.Intersect(p.target.Bounds()); box.Empty() {
		return
	}
	p.raster.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		for i, corner := range outline {
			if x, y := float32(corner.X)-float32(box.Min.X), float32(corner.Y)-float32(box.Min.Y); i == 0 {
				p.raster.MoveTo(x, y)
			} else {
				p.raster.LineTo(x, y)
			}
		}
		p.raster.ClosePath()
	}
	p.raster.Draw(p.target, box, image.NewUniform(color), image.Point{})
}

// circle winds backward if way is -1.
func circle(at paint.Vec, radius, way float64) (outline []paint.Vec) {
	const corners = 32
	for i := range corners {
		outline = append(outline, at.Add(world.Heading(way*2*math.Pi*float64(i)/corners).Scale(radius)))
	}
	return outline
}

func (p *pen) disc(at paint.Vec, radius float64, color paint.Color) {
	p.polygon(color, circle(at, radius, 1))
}

func (p *pen) ring(at paint.Vec, radius, width float64, color paint.Color) {
	p.polygon(color, circle(at, radius+width/2, 1), circle(at, max(radius-width/2, 0), -1))
}

func (p *pen) line(from, to paint.Vec, width float64, color paint.Color) {
	side := paint.Across(to.Sub(from).Unit()).Scale(width / 2)
	p.polygon(color, []paint.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)})
}

// text draws a line whose middle is at the height of at, and returns its width.
func (p *pen) text(text string, at paint.Vec, style paint.Style) float64 {
	key := face{style.Size, style.Font == paint.Bold}
	if p.faces[key] == nil {
		p.faces[key], _ = opentype.NewFace(fonts()[key.bold], &opentype.FaceOptions{Size: key.size, DPI: 72, Hinting: font.HintingVertical}) // it cannot fail
	}
	drawer := font.Drawer{Dst: p.target, Src: image.NewUniform(style.Color), Face: p.faces[key]}
	width := float64(drawer.MeasureString(text).Ceil())
	drawer.Dot = fixed.P(int(at.X-width*float64(style.Align)/2), int(at.Y+style.Size*0.36+0.5))
	drawer.DrawString(text)
	return width
}
