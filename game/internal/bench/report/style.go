package report

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"deadreckon/net/reckon"
)

func rgb(hex uint32) color.Color {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

const (
	ink       = 0x1c2430
	muted     = 0x566070
	gridInk   = 0xe6e9ee
	truthInk  = 0xc4cad3
	blue      = 0x0072b2
	vermilion = 0xd55e00
)

// style tells one curve from the rest by colour, by marker and by dashes, so
// that colour is never needed. The colours are Okabe and Ito's.
type style struct {
	color  uint32
	marker marker
	dashes []vg.Length
	width  vg.Length
}

// styleOf hands out styles in the order of the registry, so each algorithm has the
// same one on every page. Any other name, such as a variant's, gets a hollow circle.
func styleOf(name string) style {
	triangle := []vg.Point{{Y: 1.3}, {X: 1.15, Y: -0.8}, {X: -1.15, Y: -0.8}}
	wedge := []vg.Point{{Y: -1.3}, {X: 1.15, Y: 0.8}, {X: -1.15, Y: 0.8}}
	square := []vg.Point{{X: -0.85, Y: -0.85}, {X: 0.85, Y: -0.85}, {X: 0.85, Y: 0.85}, {X: -0.85, Y: 0.85}}
	diamond := []vg.Point{{X: -1.25}, {Y: -1.25}, {X: 1.25}, {Y: 1.25}}
	styles := []style{
		{blue, marker{}, nil, 2},
		{ink, marker{corners: square}, nil, 1.2},
		{0x7a7a7a, marker{corners: square, hollow: true}, []vg.Length{2, 2}, 1.2},
		{0x009e73, marker{corners: triangle, hollow: true}, []vg.Length{5, 2}, 1.2},
		{0xcc79a7, marker{corners: wedge}, []vg.Length{6, 2, 1, 2}, 1.2},
		{0xe69f00, marker{corners: triangle}, nil, 1.2},
		{ink, marker{corners: diamond, hollow: true}, []vg.Length{2, 2}, 1.2},
		{0x56b4e9, marker{corners: wedge, hollow: true}, nil, 1.2},
		{vermilion, marker{corners: diamond}, nil, 2},
	}
	switch place := slices.Index(reckon.Algorithms(), reckon.Algorithm(name)); {
	case name == truthName:
		return style{truthInk, marker{none: true}, nil, 5}
	case place < 0:
		return style{0x56b4e9, marker{hollow: true}, []vg.Length{5, 2}, 1.2}
	case place < len(styles):
		return styles[place]
	default:
		added := place - len(styles)
		return style{[]uint32{0x7b3294, 0x8c510a, 0x01665e}[added%3], marker{corners: star(4 + added/2), hollow: added%2 == 1}, nil, 2}
	}
}

func star(points int) (corners []vg.Point) {
	for i := range 2 * points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		corners = append(corners, vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(1.6-vg.Length(i%2)))
	}
	return corners
}

const truthName = "the truth"

// marker is a polygon, or a circle if it has no corners.
type marker struct {
	corners      []vg.Point
	hollow, none bool
}

func (l style) line() draw.LineStyle {
	return draw.LineStyle{Color: rgb(l.color), Width: l.width, Dashes: l.dashes}
}

func (l style) mark(c draw.Canvas, at vg.Point, radius vg.Length) {
	if l.marker.none {
		return
	}
	outline := circle(at, radius)
	if corners := l.marker.corners; corners != nil {
		outline = nil
		outline.Move(at.Add(corners[0].Scale(radius)))
		for _, corner := range corners[1:] {
			outline.Line(at.Add(corner.Scale(radius)))
		}
		outline.Close()
	}
	if !l.marker.hollow {
		c.SetColor(rgb(l.color))
		c.Fill(outline)
		return
	}
	c.SetColor(color.White)
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: rgb(l.color), Width: 1.1})
	c.Stroke(outline)
}

func circle(at vg.Point, radius vg.Length) (path vg.Path) {
	path.Move(at.Add(vg.Point{X: radius}))
	path.Arc(at, radius, 0, 2*math.Pi)
	path.Close()
	return path
}

// swatch is the piece of a legend that shows a style.
func swatch(name string) figure {
	return figure{26, 12, func(c draw.Canvas) {
		l, middle := styleOf(name), c.Center()
		c.StrokeLine2(l.line(), middle.X-13, middle.Y, middle.X+13, middle.Y)
		l.mark(c, middle, 3.4)
	}}
}

func textStyle(size vg.Length, hex uint32) text.Style {
	return text.Style{
		Color: rgb(hex), Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: text.Plain{Fonts: font.DefaultCache},
	}
}

// figure is a drawing of a given size, in points.
type figure struct {
	width, height vg.Length
	draw          func(draw.Canvas)
}

// svg returns the figure as an element.
func (f figure) svg() string {
	canvas := vgsvg.New(f.width, f.height)
	f.draw(draw.New(canvas))
	var out strings.Builder
	canvas.WriteTo(&out) // a Builder cannot fail
	_, element, _ := strings.Cut(out.String(), "<svg ")
	// Arial has Liberation Sans's metrics, and is where that is not.
	element = strings.ReplaceAll(element, "font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;", "")
	return `<svg style="font-family:'Liberation Sans',Arial,sans-serif;stroke-linejoin:round" ` + element
}

// sheet lays figures of one size out in rows, on white, over a legend if names are given.
func sheet(columns int, figures []figure, names []string) figure {
	const gap, legendRow, legendColumn = 12, 18, 158
	cell := vg.Point{X: figures[0].width + gap, Y: figures[0].height + gap}
	width := vg.Length(columns)*cell.X + gap
	perRow := int(width / legendColumn)
	foot := vg.Length((len(names)+perRow-1)/perRow) * legendRow
	height := vg.Length((len(figures)+columns-1)/columns)*cell.Y + gap + foot
	return figure{width, height, func(c draw.Canvas) {
		place := func(f figure, x, y vg.Length) {
			f.draw(draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{Min: vg.Point{X: x, Y: y}, Max: vg.Point{X: x + f.width, Y: y + f.height}}})
		}
		c.SetColor(color.White)
		c.Fill(c.Rectangle.Path())
		for i, f := range figures {
			place(f, gap+vg.Length(i%columns)*cell.X, height-vg.Length(i/columns+1)*cell.Y)
		}
		for i, name := range names {
			x, y := 3*gap+vg.Length(i%perRow)*legendColumn, foot-vg.Length(i/perRow)*legendRow-gap
			place(swatch(name), x, y)
			c.FillText(textStyle(12, ink), vg.Point{X: x + 32, Y: y}, name)
		}
	}}
}
