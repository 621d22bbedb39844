package paint

import (
	"image"
	"image/draw"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	atlasW, atlasH = 2048, 1024
	largestLetter  = 600 // pixels to the em; any letter of this size fits an empty atlas
	sizeSteps      = 8   // sizes told apart within a pixel
	finePixels     = 30  // smaller text is spaced more finely than in whole pixels,
	phases         = 3   // by drawing each letter at this many offsets
)

type glyphKey struct {
	index   sfnt.GlyphIndex
	size    uint16
	font    Font
	phase   uint8
	squeeze uint8 // as in metric
}

// glyph is a letter's place in the atlas, and its offset from the pen.
type glyph struct{ source, size, offset Vec }

// atlas draws each letter once, and packs them in rows on one texture.
type atlas struct {
	image     *ebiten.Image
	glyphs    map[glyphKey]glyph
	next      image.Point
	rowHeight int
	buffer    sfnt.Buffer
	raster    vector.Rasterizer
}

func (a *atlas) texture() *ebiten.Image {
	if a.image == nil {
		a.image = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasW, atlasH), &ebiten.NewImageOptions{Unmanaged: true})
	}
	return a.image
}

func (a *atlas) reset() {
	clear(a.glyphs)
	a.next, a.rowHeight = image.Point{}, 0
}

// glyph finds or adds a letter. It reports false if the atlas is full.
func (a *atlas) glyph(key glyphKey) (glyph, bool) {
	if g, ok := a.glyphs[key]; ok {
		return g, true
	}
	mask, offset := a.rasterize(key)
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasW {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasH {
		return glyph{}, false
	}
	g := glyph{vec(a.next), vec(size), vec(offset)}
	if !mask.Rect.Empty() {
		a.texture().SubImage(mask.Rect.Add(a.next)).(*ebiten.Image).WritePixels(whiten(mask))
	}
	a.next.X, a.rowHeight = a.next.X+size.X, max(a.rowHeight, size.Y)
	if a.glyphs == nil {
		a.glyphs = map[glyphKey]glyph{}
	}
	a.glyphs[key] = g
	return g, true
}

func vec(p image.Point) Vec { return V(float64(p.X), float64(p.Y)) }

func (a *atlas) rasterize(key glyphKey) (mask *image.Alpha, offset image.Point) {
	segments, err := typefaces()[key.font].outlines.LoadGlyph(&a.buffer, key.index, fixed.Int26_6(key.size)*64/sizeSteps, nil)
	if err != nil || len(segments) == 0 {
		return &image.Alpha{}, offset
	}
	for i := range segments {
		for j := range segments[i].Args {
			x := &segments[i].Args[j].X
			*x -= *x * fixed.Int26_6(key.squeeze) / 100
		}
	}
	shift := fixed.Int26_6(key.phase) * 64 / phases
	bounds := segments.Bounds()
	box := image.Rect((bounds.Min.X + shift).Floor(), bounds.Min.Y.Floor(), (bounds.Max.X + shift).Ceil(), bounds.Max.Y.Ceil())
	place := func(p fixed.Point26_6) (x, y float32) {
		return float32(p.X+shift)/64 - float32(box.Min.X), float32(p.Y)/64 - float32(box.Min.Y)
	}
	a.raster.Reset(box.Dx(), box.Dy())
	a.raster.DrawOp = draw.Src
	for _, s := range segments {
		switch x, y := place(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			a.raster.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			a.raster.LineTo(x, y)
		case sfnt.SegmentOpQuadTo: // TrueType has no cubic curves
			endX, endY := place(s.Args[1])
			a.raster.QuadTo(x, y, endX, endY)
		}
	}
	mask = image.NewAlpha(a.raster.Bounds())
	a.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask, box.Min
}

// whiten turns coverage into white pixels. It lifts partial coverage, as
// blending without gamma would make pale text on a dark ground look thin.
func whiten(mask *image.Alpha) []byte {
	pixels := make([]byte, 0, 4*len(mask.Pix))
	for _, cover := range mask.Pix {
		v := byte(255 * math.Pow(float64(cover)/255, 0.75))
		pixels = append(pixels, v, v, v, v)
	}
	return pixels
}
