package arena

import (
	"cmp"
	"image/color"
	"math"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Palette is a level's colors.
type Palette struct{ Floor, Wall, Grid, Accent paint.Color }

// The limits on a level's colors, as luminances. They keep the overlays readable on the floor, and the walls apart from it.
const (
	brightestFloor = 0.018
	darkestWall    = 0.058
	brightestWall  = 0.11
)

// PaletteOf returns the colors in which a level is drawn: its own, darkened or lightened into the limits.
func PaletteOf(level *levels.Level) Palette {
	look := level.Look
	p := Palette{Floor: given(look.Floor, paint.Floor), Wall: given(look.Wall, paint.Wall), Accent: given(look.Accent, paint.Blue)}
	p.Floor, p.Wall, p.Accent = within(p.Floor, 0, brightestFloor), within(p.Wall, darkestWall, brightestWall), within(p.Accent, 0.15, 0.4)
	p.Grid = p.Wall.Mix(paint.Muted, 0.1)
	return p
}

func given(c color.RGBA, otherwise paint.Color) paint.Color {
	if c.A == 0 {
		return otherwise
	}
	return paint.Color{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255, A: 1}
}

func within(c paint.Color, darkest, brightest float64) paint.Color {
	for c.Luminance() > brightest {
		c = c.Mix(paint.Color{A: 1}, 0.02)
	}
	for c.Luminance() < darkest {
		c = paint.Color{R: min(1, c.R*1.02+0.002), G: min(1, c.G*1.02+0.002), B: min(1, c.B*1.02+0.002), A: 1}
	}
	return c
}

// floors draws each pattern. All are fainter than the grid, which is drawn over them.
var floors = map[levels.Pattern]func(*paint.Canvas, Palette){
	"chart": drawChart, "plates": drawPlates, "planks": drawPlanks, "flagstones": drawFlagstones, "hexagons": drawHexagons,
}

func drawFloor(c *paint.Canvas, p Palette, pattern levels.Pattern) {
	c.Fill(wholeWorld, p.Floor.Light()) // with no opacity: see ground.kage
	c.Glow(wholeWorld.Center(), levels.Width*0.7, p.Accent.Fade(0.07).Light())
	if draw := floors[cmp.Or(pattern, "chart")]; draw != nil {
		draw(c, p)
	}
	const major = 5
	line := func(i int) paint.Color {
		if i%major == 0 {
			return p.Grid.Fade(0.5)
		}
		return p.Grid.Fade(0.22)
	}
	for col := range levels.Cols {
		c.Fill(paint.R(float64(col*tile), 0, 0.5, levels.Height), line(col))
	}
	for row := range levels.Rows {
		c.Fill(paint.R(0, float64(row*tile), levels.Width, 0.5), line(row))
	}
}

// grain returns a number from 0 to 1 that looks random, and is fixed for a place.
func grain(x, y int) float64 {
	_, fraction := math.Modf(math.Abs(math.Sin(float64(x)*12.9898+float64(y)*78.233) * 43758.5453))
	return fraction
}

// drawChart draws a sea chart's compass rose.
func drawChart(c *paint.Canvas, p Palette) {
	const radius = 110
	at, ink := wholeWorld.Center(), p.Grid.Fade(0.4)
	c.Ring(at, radius, 1, ink)
	c.Ring(at, radius*0.6, 1, ink)
	for degrees := 0.0; degrees < 360; degrees += 5 {
		way := world.Heading(degrees * math.Pi / 180)
		c.Line(at.Add(way.Scale(radius-5)), at.Add(way.Scale(radius-1)), 1, ink)
	}
	for point := range 8 {
		way := world.Heading(float64(point) * math.Pi / 4)
		tip := at.Add(way.Scale(radius * (0.9 - 0.35*float64(point%2))))
		side := paint.Across(way).Scale(9)
		c.Polygon(ink.Fade(0.8), at, tip, at.Add(way.Scale(22)).Add(side))
		c.Polygon(ink.Fade(0.35), at, tip, at.Add(way.Scale(22)).Sub(side))
	}
}

// drawPlates draws riveted steel plates, some with a tread.
func drawPlates(c *paint.Canvas, p Palette) {
	const side = 5 * tile
	for i := range levels.Width / side * (levels.Height / side) {
		col, row := i%(levels.Width/side), i/(levels.Width/side)
		plate := paint.R(float64(col*side), float64(row*side), side, side).Inset(2, 2)
		c.Round(plate, 3, p.Wall.Fade(0.04+0.17*grain(col, row)))
		for corner := range 4 {
			c.Disc(plate.Center().Add(world.Heading((float64(corner)+0.5)*math.Pi/2).Scale(74)), 2, p.Accent.Fade(0.2))
		}
		for k := range 9 * ((col + row) % 2) {
			at := plate.Center().Add(paint.V(float64(k%3-1), float64(k/3-1)).Scale(tile))
			c.Box(paint.Box{At: at, Along: world.Heading((float64(k%2) - 0.5) * math.Pi / 2), W: 13, H: 3, Corner: 1.5}, p.Wall.Fade(0.3))
		}
	}
}

// drawPlanks draws a deck.
func drawPlanks(c *paint.Canvas, p Palette) {
	const length, width = 6 * tile, tile / 2.0
	for row := range int(levels.Height / width) {
		for col := -1; col*length < levels.Width; col++ {
			plank := paint.R(float64(col*length+row*7%6*tile), float64(row)*width, length, width)
			c.Fill(plank.Inset(1, 0.75), p.Wall.Fade(0.06+0.2*grain(col, row)))
		}
	}
}

// drawFlagstones draws paving in staggered courses.
func drawFlagstones(c *paint.Canvas, p Palette) {
	const length, width = 3 * tile, 2 * tile
	for row := range levels.Height / width {
		for col := -1; col*length < levels.Width; col++ {
			stone := paint.R(float64(col*length+row%2*tile), float64(row*width), length, width)
			c.Round(stone.Inset(2, 2), 7, p.Wall.Mix(p.Accent, 0.3*grain(row, col)).Fade(0.08+0.15*grain(col, row)))
		}
	}
}

// drawHexagons draws a honeycomb.
func drawHexagons(c *paint.Canvas, p Palette) {
	const radius = 29
	across, down := radius*math.Sqrt(3), radius*1.5
	for row := 0; float64(row-1)*down < levels.Height; row++ {
		for col := 0; float64(col-1)*across < levels.Width; col++ {
			corners := regular(6, radius-2, 30)
			for i := range corners {
				corners[i] = corners[i].Add(paint.V((float64(col)+float64(row%2)/2)*across, float64(row)*down))
			}
			c.Polygon(p.Wall.Fade(0.06+0.2*grain(col, row)), corners...)
		}
	}
}
