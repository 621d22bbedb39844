package arena

import (
	_ "embed"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

//go:embed ground.kage
var groundSource []byte

var groundShader = paint.Shader(groundSource)

const (
	tile      = levels.TileSize
	sightEdge = 30   // cells over which the world dims beyond R
	dimmed    = 0.66 // the brightness out there
)

var wholeWorld = paint.R(0, 0, levels.Width, levels.Height)

// sight is the observer's sensitive region.
type sight struct {
	eye    paint.Vec
	radius float64
	depth  float64 // 0 dims nothing, 1 dims fully
}

// beyond returns how far into the dimness a place is, from 0 to 1.
func (s sight) beyond(at paint.Vec) float64 {
	return s.depth * paint.Clamp((at.Dist(s.eye)-s.radius)/sightEdge)
}

// shade returns a color as it is seen at a place.
func (s sight) shade(color paint.Color, at paint.Vec) paint.Color {
	return color.Mix(paint.Night, (1-dimmed)*s.beyond(at))
}

// ground is all of a level that never changes, drawn once.
type ground struct {
	layer paint.Layer
	level *levels.Level
}

// draw copies the level to the screen and dims its floor in the same pass.
func (g *ground) draw(c *paint.Canvas, view paint.Viewport, level *levels.Level, s sight) {
	if g.level != level || !c.Fits(&g.layer, wholeWorld) {
		g.level = level
		c.Record(&g.layer, wholeWorld, func() { drawLevel(c, level) })
	}
	pixels := c.Screen().Scale
	scale, origin, size := view.Scale*pixels, view.Origin.Scale(pixels), g.layer.Image().Bounds().Size()
	shade := float32(1 - (1-dimmed)*s.depth)
	var corners [4]ebiten.Vertex
	for i := range corners {
		x, y := float64(i%2*size.X), float64(i/2*size.Y)
		corners[i] = ebiten.Vertex{
			DstX: float32(math.Round(origin.X) + x), DstY: float32(math.Round(origin.Y) + y), SrcX: float32(x), SrcY: float32(y),
			ColorR: shade, ColorG: shade, ColorB: shade, ColorA: 1,
			Custom0: float32(x - s.eye.X*scale), Custom1: float32(y - s.eye.Y*scale),
			Custom2: float32(s.radius * scale), Custom3: float32(sightEdge * scale),
		}
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}
	options.Images[0] = g.layer.Image()
	c.Target().DrawTrianglesShader32(corners[:], []uint32{0, 1, 2, 1, 3, 2}, groundShader(), &options)
}

func drawLevel(c *paint.Canvas, level *levels.Level) {
	palette := PaletteOf(level)
	drawFloor(c, palette, level.Look.Pattern)
	for _, spawn := range level.Spawns {
		for quarter := range 4 {
			c.Arc(world.At(spawn.At), 17, 1.5, (float64(quarter)+0.25)*math.Pi/2, math.Pi/4, palette.Grid)
		}
	}
	for _, f := range level.Fixtures {
		if at := world.At(f.Box.Center()); f.Kind == levels.Door {
			c.Fill(paint.Rect(f.Box), paint.Night.Fade(0.45))
		} else {
			c.Disc(at, 16, paint.Night.Fade(0.45))
			c.Ring(at, 16, 1, palette.Grid)
		}
	}
	drawWalls(c, level, palette)
}

func drawWalls(c *paint.Canvas, level *levels.Level, palette Palette) {
	const rim = 1.5
	open := func(col, row int) bool {
		return col >= 0 && col < levels.Cols && row >= 0 && row < levels.Rows && !level.Walls[row][col]
	}
	each := func(draw func(box paint.Rect, col, row int)) {
		for row := range levels.Rows {
			for col := range levels.Cols {
				if level.Walls[row][col] {
					draw(paint.R(float64(col*tile), float64(row*tile), tile, tile), col, row)
				}
			}
		}
	}
	each(func(box paint.Rect, _, _ int) {
		c.Box(paint.Box{At: box.Center().Add(paint.V(2, 4)), W: tile + 8, H: tile + 8, Corner: 6, Blur: 14}, paint.Night.Fade(0.6))
	})
	each(func(box paint.Rect, _, _ int) { c.Fill(box, palette.Wall) })
	lit, side := palette.Wall.Mix(palette.Accent.Mix(paint.Ink, 0.4), 0.55), palette.Wall.Mix(palette.Accent.Mix(paint.Ink, 0.4), 0.3)
	each(func(box paint.Rect, col, row int) {
		if col > 0 && row > 0 && col < levels.Cols-1 && row < levels.Rows-1 { // the readouts stand on the border
			c.Line(paint.V(box.X+9, box.Y+16), paint.V(box.X+16, box.Y+9), 1, side.Fade(0.4))
		}
		if open(col, row+1) {
			c.Fill(paint.R(box.X, box.Y+tile-2*rim, tile, 2*rim), palette.Wall.Mix(paint.Night, 0.3))
		}
		if open(col-1, row) {
			c.Fill(paint.R(box.X, box.Y, rim, tile), side)
		}
		if open(col+1, row) {
			c.Fill(paint.R(box.X+tile-rim, box.Y, rim, tile), side)
		}
		if open(col, row-1) {
			c.Fill(paint.R(box.X, box.Y, tile, rim), lit)
		}
	})
}
