package report

import (
	"gonum.org/v1/plot/plotter"

	"deadreckon/game/internal/bench/sim"
)

// Matches makes the report on one match played under several algorithms.
func Matches(about string, matches []sim.Result) Document {
	var panels []panel
	scatter := func(title, up string, errorOf func(sim.Result) (cells float64, measured bool)) {
		var all []series
		for _, m := range matches {
			if cells, measured := errorOf(m); measured {
				all = append(all, series{style: styleOf(string(m.Algorithm)), points: plotter.XYs{{X: onLogAxis(m.Total), Y: onLogAxis(cells)}}})
			}
		}
		if all != nil {
			panels = append(panels, panel{title, chart(title, "wire bytes a second for each client, both ways", up, all, nil)})
		}
	}
	scatter("Near error against the whole bill", "near error, cells", func(m sim.Result) (float64, bool) { return m.NearMeanError, m.NearSightings > 0 })
	scatter("Mean error against the whole bill", "mean error, cells", func(m sim.Result) (float64, bool) { return m.MeanError, m.Sightings > 0 })
	var names []string
	for _, m := range matches {
		names = append(names, string(m.Algorithm))
	}
	d := Document{page: page("matches.html", struct {
		About   string
		Names   []string
		Matches []sim.Result
		Panels  []panel
	}{about, names, matches, panels})}
	if panels != nil {
		d.Plots = []Plot{{"match", sheet(len(panels), figuresOf(panels), names)}}
	}
	return d
}
