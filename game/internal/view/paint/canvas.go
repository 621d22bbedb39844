// Package paint draws the game's shapes and text, and holds its palette.
//
// Everything is measured in points. A [Screen] chooses how many pixels a point
// is, so that the interface is readable on a phone and crisp on any display. A
// [Viewport] places the world's cells among the points.
//
// A [Canvas] gathers a whole frame into one list of triangles for one shader.
// A shape is a quad whose edge the shader works out from a distance function,
// and a letter is a quad cut from one atlas. So a frame costs a few draw calls
// and no allocation, which is what keeps software rendering playable.
package paint

import (
	_ "embed"
	"image"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed canvas.kage
var canvasSource []byte

var canvasShader = Shader(canvasSource)

// Shader returns a function that compiles the program's own Kage source on first use.
func Shader(source []byte) func() *ebiten.Shader {
	return sync.OnceValue(func() *ebiten.Shader {
		shader, err := ebiten.NewShader(source)
		if err != nil {
			panic(err)
		}
		return shader
	})
}

// Canvas batches drawing between Begin and End. The zero value is ready to
// use. Keep one for the whole program, as it owns the atlas of letters.
type Canvas struct {
	// OnText, if set, is told of every line of text and the points that it covers, so that tests can check a layout.
	OnText func(text string, box Rect)

	screen   Screen
	target   *ebiten.Image
	clipped  *ebiten.Image
	scale    float64 // pixels in a unit: a point, or a cell inside the world
	origin   Vec     // the pixel at which the unit (0, 0) lies
	vertices []ebiten.Vertex
	indices  []uint32
	atlas    atlas

	labels      labelSpace
	layerCorner Vec // the screen's pixel at which the target starts, while a layer is recorded
}

// Begin starts a frame on target, which has the pixels of screen.
func (c *Canvas) Begin(target *ebiten.Image, screen Screen) {
	c.screen, c.target, c.clipped = screen, target, target
	c.labels.begin()
	c.LeaveWorld()
}

// End draws what has been gathered, and blanks the screen's covered edges.
func (c *Canvas) End() {
	if c.screen.covered != (Insets{}) {
		c.FillAround(c.screen.whole(), c.screen.Bounds(), Night)
	}
	c.flush()
}

// Screen returns the screen given to Begin.
func (c *Canvas) Screen() Screen { return c.screen }

// Target draws what has been gathered and returns the image under it, for
// drawing with Ebitengine directly.
func (c *Canvas) Target() *ebiten.Image {
	c.flush()
	return c.clipped
}

// EnterWorld makes positions and lengths mean cells, until LeaveWorld. The
// size of text stays in points.
func (c *Canvas) EnterWorld(v Viewport) {
	c.scale, c.origin = v.Scale*c.screen.Scale, v.Origin.Scale(c.screen.Scale)
}

// LeaveWorld makes positions and lengths mean points again.
func (c *Canvas) LeaveWorld() { c.scale, c.origin = c.screen.Scale, Vec{} }

// Point returns the length of a point in the present units, for what should not shrink with the world.
func (c *Canvas) Point() float64 { return c.screen.Scale / c.scale }

// Clip keeps drawing inside r, until Unclip. Each costs a draw call.
func (c *Canvas) Clip(r Rect) {
	c.flush()
	c.clipped = c.target.SubImage(c.pixels(r)).(*ebiten.Image)
}

// Unclip undoes Clip.
func (c *Canvas) Unclip() {
	c.flush()
	c.clipped = c.target
}

func (c *Canvas) pixel(p Vec) Vec { return p.Scale(c.scale).Add(c.origin) }

func (c *Canvas) pixels(r Rect) image.Rectangle {
	lo, hi := c.pixel(r.Min()), c.pixel(r.Max())
	return image.Rect(round(lo.X), round(lo.Y), round(hi.X), round(hi.Y))
}

// round leans up a little, so that an edge that two boxes share falls on one pixel however each was summed.
func round(x float64) int { return int(math.Floor(x + 0.500001)) }

func (c *Canvas) flush() {
	if len(c.indices) > 0 && !c.clipped.Bounds().Empty() {
		var options ebiten.DrawTrianglesShaderOptions
		options.Images[0] = c.atlas.texture()
		c.clipped.DrawTrianglesShader32(c.vertices, c.indices, canvasShader(), &options)
	}
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

// form tells the shader what a quad holds: a box with round corners, measured
// in widths of its soft edge. See canvas.kage.
type form struct{ halfW, halfH, corner, stroke float32 }

var (
	solid  = form{halfW: 8, halfH: 8}
	letter = form{corner: -1}
)

// vertex adds a corner at a pixel. local is its place in the form, or in the atlas.
func (c *Canvas) vertex(at, local Vec, f form, color Color) {
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: float32(local.X), SrcY: float32(local.Y),
		ColorR: color.R, ColorG: color.G, ColorB: color.B, ColorA: color.A,
		Custom0: f.halfW, Custom1: f.halfH, Custom2: f.corner, Custom3: f.stroke,
	})
}

// join makes a quad of the last four vertices, which zigzag.
func (c *Canvas) join() {
	n := uint32(len(c.vertices))
	c.indices = append(c.indices, n-4, n-3, n-2, n-3, n-1, n-2)
}

// block adds an upright quad from lo to hi, showing the form from the place local on.
func (c *Canvas) block(lo, hi, local Vec, f form, color Color) {
	size := hi.Sub(lo)
	c.vertex(lo, local, f, color)
	c.vertex(V(hi.X, lo.Y), V(local.X+size.X, local.Y), f, color)
	c.vertex(V(lo.X, hi.Y), V(local.X, local.Y+size.Y), f, color)
	c.vertex(hi, local.Add(size), f, color)
	c.join()
}
