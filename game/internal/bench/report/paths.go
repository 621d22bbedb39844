package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"deadreckon/game/internal/bench/paper"
	"deadreckon/net/reckon"
)

// viewport is what several drawings of one path share, so that they have one scale.
type viewport struct {
	width, height vg.Length
	low, high     reckon.Vec
	observer      *reckon.Vec
	rings         []float64
}

func newViewport(width, height vg.Length, drawings []paper.Drawing, observer *reckon.Vec, rings []float64) viewport {
	s := viewport{width: width, height: height, observer: observer, rings: rings}
	var also []reckon.Vec
	if observer != nil {
		reach := reckon.Vec{X: slices.Max(rings), Y: slices.Max(rings)}
		also = append(also, observer.Sub(reach), observer.Add(reach))
	}
	s.low, s.high = extent(drawings, also...)
	return s
}

// extent returns a box round the true paths and some more points. Its margin
// has room for a copy's usual straying; what strays further is cut off.
func extent(drawings []paper.Drawing, points ...reckon.Vec) (low, high reckon.Vec) {
	for _, d := range drawings {
		for _, p := range d.Path {
			points = append(points, p.True)
		}
	}
	for i, p := range points {
		if i == 0 {
			low, high = p, p
		}
		low, high = reckon.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, reckon.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	margin := reckon.Vec{X: 50, Y: 50}
	return low.Sub(margin), high.Add(margin)
}

// draw shows the true path, the reckoned one over it, and where updates were sent.
func (s viewport) draw(d paper.Drawing) panel {
	var updates int
	for _, p := range d.Path {
		if p.Updated {
			updates++
		}
	}
	title := fmt.Sprintf("%s: %d updates", d.Algorithm, updates)
	return panel{title, figure{s.width, s.height, func(c draw.Canvas) {
		const head, foot = 24, 18
		c.FillText(textStyle(13, ink), vg.Point{X: c.Min.X + 6, Y: c.Max.Y - 18}, title)
		area := draw.Crop(c, 4, -4, foot, -head)
		scale := min(area.Size().X/vg.Length(s.high.X-s.low.X), area.Size().Y/vg.Length(s.high.Y-s.low.Y))
		place := func(p reckon.Vec) vg.Point {
			p = p.Sub(s.low.Lerp(s.high, 0.5))
			return area.Center().Add(vg.Point{X: vg.Length(p.X), Y: vg.Length(-p.Y)}.Scale(scale))
		}
		if s.observer != nil {
			c.SetLineStyle(draw.LineStyle{Color: rgb(muted), Width: 0.6, Dashes: []vg.Length{3, 3}})
			for _, radius := range s.rings {
				c.Stroke(circle(place(*s.observer), vg.Length(radius)*scale))
			}
			c.Fill(circle(place(*s.observer), 3))
		}
		var truth, shown []vg.Point
		for _, p := range d.Path {
			truth, shown = append(truth, place(p.True)), append(shown, place(p.Shown))
		}
		c.StrokeLines(draw.LineStyle{Color: rgb(truthInk), Width: 4.5}, simplify(truth))
		c.StrokeLines(draw.LineStyle{Color: rgb(blue), Width: 1.2}, area.ClipLinesXY(simplify(shown))...)
		c.SetColor(rgb(vermilion))
		var dots vg.Path
		for i, p := range d.Path {
			if p.Updated {
				dots = append(dots, circle(truth[i], 1.9)...)
			}
		}
		c.Fill(dots)
		scaleBar(c, scale)
	}}}
}

func scaleBar(c draw.Canvas, scale vg.Length) {
	cells := math.Pow(10, math.Floor(math.Log10(float64(c.Size().X/2/scale))))
	x, y := c.Min.X+6, c.Min.Y+9
	end := x + vg.Length(cells)*scale
	c.StrokeLine2(draw.LineStyle{Color: rgb(muted), Width: 1}, x, y, end, y)
	c.FillText(textStyle(10, muted), vg.Point{X: end + 5, Y: y - 5}, fmt.Sprintf("%g cells", cells))
}

// simplify drops the points that would not show, by Douglas and Peucker's method.
func simplify(line []vg.Point) []vg.Point {
	const tolerance = 0.2
	if len(line) < 3 {
		return line
	}
	from, along := line[0], line[len(line)-1].Sub(line[0])
	worst, at := vg.Length(0), 0
	for i, p := range line {
		off := p.Sub(from)
		if lengthSq := along.Dot(along); lengthSq > 0 {
			off = off.Sub(along.Scale(min(1, max(0, off.Dot(along)/lengthSq))))
		}
		if off.Dot(off) > worst {
			worst, at = off.Dot(off), i
		}
	}
	if worst <= tolerance*tolerance {
		return []vg.Point{from, line[len(line)-1]}
	}
	return slices.Concat(simplify(line[:at+1]), simplify(line[at:])[1:])
}
