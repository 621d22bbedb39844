package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"

	"deadreckon/net/reckon"
)

// Estimate is a mean over seeds. Its 95% confidence interval reaches Margin to either side.
// The mean is NaN if there was nothing to measure.
type Estimate struct{ Mean, Margin float64 }

// String returns the mean, and the margin if there is one.
func (e Estimate) String() string {
	if math.IsNaN(e.Mean) {
		return "-"
	}
	decimals := 2
	if e.Mean >= 100 {
		decimals = 0
	}
	if e.Margin == 0 {
		return fmt.Sprintf("%.*f", decimals, e.Mean)
	}
	return fmt.Sprintf("%.*f ± %.*f", decimals, e.Mean, decimals, e.Margin)
}

// Judged is an error, and whether no other setting of the same algorithm has less of it on fewer bytes.
type Judged struct {
	Estimate
	Seeds      int // that had something to measure
	OnFrontier bool
}

// SweptPoint is one setting's figures over several seeds.
type SweptPoint struct {
	Algorithm           reckon.Algorithm
	Flags               string
	Seeds               int
	Bytes               Estimate // a second for each client, both ways
	Near, Mean, Aligned Judged
	Best                bool // no setting of any algorithm beats it on both bytes and the scenario's RankedBy

	ShownDelayMS, P99Jump, EffectDelayMS, InputDelayMS float64
}

// Scenario is one kind of match under several settings. Each algorithm's points are together, cheapest first.
type Scenario struct {
	Flags    string
	Points   []SweptPoint
	Verdict  []string // which setting won, in a few sentences
	RankedBy string   // such as "near error"
}

// Frontiers makes the report on a sweep. Each scenario in which an error was measured has one plot.
func Frontiers(scenarios []Scenario) Document {
	type section struct {
		Scenario
		Names   []string
		Winners []SweptPoint
		Panels  []panel
	}
	var d Document
	var sections []section
	for i, scenario := range scenarios {
		s := section{Scenario: scenario}
		for _, p := range scenario.Points {
			s.Names = append(s.Names, string(p.Algorithm))
		}
		s.Names = slices.Compact(s.Names)
		s.Winners = slices.DeleteFunc(slices.Clone(s.Points), func(p SweptPoint) bool { return !p.Best })
		slices.SortStableFunc(s.Winners, func(a, b SweptPoint) int { return cmp.Compare(a.Bytes.Mean, b.Bytes.Mean) })
		plot := func(title string, errorOf func(SweptPoint) Judged) {
			if slices.ContainsFunc(s.Points, func(p SweptPoint) bool { return errorOf(p).OnFrontier }) {
				s.Panels = append(s.Panels, frontiers(title, s.Names, s.Points, errorOf))
			}
		}
		plot("Near error", func(p SweptPoint) Judged { return p.Near })
		plot("Mean error", func(p SweptPoint) Judged { return p.Mean })
		plot("Error with the delay taken out", func(p SweptPoint) Judged { return p.Aligned })
		if sections = append(sections, s); len(s.Panels) > 0 {
			d.Plots = append(d.Plots, Plot{fmt.Sprint("frontiers", i+1), sheet(len(s.Panels), figuresOf(s.Panels), s.Names)})
		}
	}
	d.page = page("frontiers.html", sections)
	return d
}

// frontiers charts one error against bytes: a line for each algorithm, with a cross for each point's intervals.
func frontiers(title string, names []string, points []SweptPoint, errorOf func(SweptPoint) Judged) panel {
	var lines, crosses []series
	for _, name := range names {
		line := series{style: styleOf(name), usual: -1}
		thin := style{color: line.style.color, marker: marker{none: true}, width: 0.6}
		for _, p := range points {
			if x, y := p.Bytes, errorOf(p); string(p.Algorithm) == name && y.OnFrontier {
				at := func(dx, dy float64) plotter.XY {
					// A wide interval stops short of 0, which a logarithmic axis lacks.
					return plotter.XY{X: onLogAxis(max(x.Mean+dx*x.Margin, x.Mean/4)), Y: onLogAxis(max(y.Mean+dy*y.Margin, y.Mean/4))}
				}
				line.points = append(line.points, at(0, 0))
				crosses = append(crosses, series{style: thin, usual: -1, points: plotter.XYs{at(-1, 0), at(1, 0), at(0, 0), at(0, -1), at(0, 1)}})
			}
		}
		lines = append(lines, line)
	}
	return panel{title, chart(title, "wire bytes a second per client, both ways", "cells", append(lines, crosses...), nil)}
}
