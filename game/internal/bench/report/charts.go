package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
)

const chartWidth, chartHeight = 400, 330

// series is a curve in a chart.
type series struct {
	style  style
	points plotter.XYs
	usual  int // the point drawn large, or -1
}

// Plot implements plot.Plotter.
func (s series) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var line []vg.Point
	for _, point := range s.points {
		line = append(line, vg.Point{X: x(point.X), Y: y(point.Y)})
	}
	c.StrokeLines(s.style.line(), line)
	for i, at := range line {
		if i == s.usual {
			s.style.mark(c, at, 5)
		} else {
			s.style.mark(c, at, 2.4)
		}
	}
}

// chart draws series on logarithmic axes, the first on top.
func chart(title, across, up string, all []series, xTicks plot.Ticker) figure {
	return figure{chartWidth, chartHeight, func(c draw.Canvas) {
		p := plot.New()
		p.BackgroundColor = nil
		p.Title.Text, p.Title.Padding, p.Title.TextStyle.Font, p.Title.TextStyle.Color = title, 8, textStyle(14, ink).Font, rgb(ink)
		p.X.Label.Text, p.Y.Label.Text = across, up
		grid := plotter.NewGrid()
		grid.Vertical.Color, grid.Horizontal.Color = rgb(gridInk), rgb(gridInk)
		grid.Vertical.Width, grid.Horizontal.Width = 0.7, 0.7
		p.Add(grid)
		for _, s := range slices.Backward(all) {
			p.Add(s)
			left, right, bottom, top := plotter.XYRange(s.points)
			p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = min(p.X.Min, left), max(p.X.Max, right), min(p.Y.Min, bottom), max(p.Y.Max, top)
		}
		for _, axis := range []*plot.Axis{&p.X, &p.Y} {
			axis.Min, axis.Max = axis.Min/1.2, axis.Max*1.2
			axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(roundTicks)
			axis.Padding, axis.Tick.Length, axis.Label.Padding = 0, 4, 4
			axis.Color, axis.Tick.Color = rgb(truthInk), rgb(truthInk)
			axis.Label.TextStyle.Font, axis.Tick.Label.Font = textStyle(12, muted).Font, textStyle(12, muted).Font
			axis.Label.TextStyle.Color, axis.Tick.Label.Color = rgb(muted), rgb(muted)
		}
		if xTicks != nil {
			p.X.Tick.Marker = xTicks
		}
		p.Draw(draw.Crop(c, 2, -8, 2, 0))
	}}
}

// roundTicks marks a logarithmic axis at as many round numbers as have room.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	steps := []float64{1, 2, 5}
	switch {
	case high > 3000*low:
		steps = []float64{1}
	case high < 3*low:
		return plot.DefaultTicks{}.Ticks(low, high)
	case high < 8*low:
		steps = []float64{1, 1.5, 2, 3, 4, 5, 7}
	}
	for power := math.Floor(math.Log10(low)); power <= math.Log10(high); power++ {
		for _, step := range steps {
			if value := step * math.Pow(10, power); value >= low && value <= high {
				ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprintf("%.8g", value)})
			}
		}
	}
	return ticks
}

// onLogAxis lifts zero, which such an axis lacks, to the least value worth telling from it.
func onLogAxis(value float64) float64 { return max(value, 0.01) }

// quantity is one axis of a trade-cells.
type quantity struct {
	name, label string
	of          func(lab.Score) float64 // NaN where there is none
}

func costs() []quantity {
	return []quantity{
		{"bytes", "payload bytes a second for each pair", func(s lab.Score) float64 { return s.BytesPerSecond }},
		{"updates", "updates a second for each pair", func(s lab.Score) float64 { return s.UpdatesPerSecond }},
	}
}

func nearError(s lab.Score) float64 {
	if !s.NearSeen {
		return math.NaN()
	}
	return s.NearMeanError
}

func errorsOf(c compare.Comparison) []quantity {
	all := []quantity{
		{"Near error", "near error, cells", nearError},
		{"Mean error", "mean error, cells", func(s lab.Score) float64 { return s.MeanError }},
	}
	if !c.Curves[0].Usual().NearSeen {
		return all[1:]
	}
	return all
}

// wireTradeOffs charts each error against the whole bill. Each algorithm is at
// its best: only the settings that none of its others beats on both are drawn.
func wireTradeOffs(c compare.Comparison) (panels []panel) {
	aligned := quantity{"Aligned error", "aligned error, cells", func(s lab.Score) float64 { return s.AlignedError }}
	for _, y := range append(errorsOf(c), aligned) {
		var all []series
		for _, curve := range c.Curves {
			s, points, least := series{style: styleOf(curve.Name), usual: -1}, curve.All(), math.Inf(1)
			slices.SortStableFunc(points, func(a, b compare.Point) int { return cmp.Compare(a.Total, b.Total) })
			for _, p := range points {
				if cells := y.of(p.Score); cells < least {
					least, s.points = cells, append(s.points, plotter.XY{X: onLogAxis(p.Total), Y: onLogAxis(cells)})
				}
			}
			all = append(all, s)
		}
		title := y.name + " against the whole bill"
		panels = append(panels, panel{title, chart(title, "wire bytes a second for each observer, both ways", y.label, all, nil)})
	}
	return panels
}

// tradeOffs charts each error against each part of the cost.
func tradeOffs(c compare.Comparison) (panels []panel) {
	for _, cost := range costs() {
		for _, y := range errorsOf(c) {
			var all []series
			for _, curve := range c.Curves {
				s := series{style: styleOf(curve.Name), usual: -1}
				for i, p := range curve.Points {
					if math.IsNaN(y.of(p.Score)) {
						continue
					}
					if i == curve.Default {
						s.usual = len(s.points)
					}
					s.points = append(s.points, plotter.XY{X: onLogAxis(cost.of(p.Score)), Y: onLogAxis(y.of(p.Score))})
				}
				all = append(all, s)
			}
			title := y.name + " against " + cost.name
			panels = append(panels, panel{title, chart(title, cost.label, y.label, all, nil)})
		}
	}
	return panels
}

// jumps charts how far a copy moves in one tick, from the median to the rarest.
func jumps(c compare.Comparison) panel {
	tail := func(name string, d *measure.Histogram) series {
		s := series{style: styleOf(name), usual: -1}
		for _, oneIn := range []float64{2, 5, 10, 20, 50, 100, 300, 1000, 3000, 10000} {
			s.points = append(s.points, plotter.XY{X: oneIn, Y: max(0.1, d.Quantile(1-1/oneIn))})
		}
		return s
	}
	var all []series
	for _, curve := range c.Curves {
		all = append(all, tail(curve.Name, curve.Usual().Jumps))
	}
	all = append(all, tail(truthName, c.Curves[0].Usual().TrueJumps))
	ticks := plot.ConstantTicks{{Value: 2, Label: "50"}, {Value: 10, Label: "90"}, {Value: 100, Label: "99"}, {Value: 1000, Label: "99.9"}, {Value: 10000, Label: "99.99"}}
	const title = "Shown movement in one tick"
	return panel{title, chart(title, "percentile", "cells", all, ticks)}
}
