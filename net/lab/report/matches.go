package report

import (
	"gonum.org/v1/plot/plotter"

	"deadreckon/net/reckon"
)

// Match is one algorithm's figures in a whole match. Rates are per client and second.
type Match struct {
	Algorithm               reckon.Algorithm
	PayloadBytes, WireBytes float64
	Packets, Updates        float64
	MeanError, NearError    float64
	P99Error, P99Jump       float64

	UpBytes                    float64 // what a client sends; WireBytes is what it receives
	AlignedError, ShownDelayMS float64
}

// Total returns the bytes on the wire in both directions.
func (m Match) Total() float64 { return m.WireBytes + m.UpBytes }

// Matches makes the report on one match played under several algorithms.
func Matches(about string, matches []Match) Document {
	scatter := func(title, across, up string, of func(Match) (x, y float64)) panel {
		var all []series
		for _, m := range matches {
			x, y := of(m)
			all = append(all, series{look: lookOf(string(m.Algorithm)), points: plotter.XYs{{X: onLogAxis(x), Y: onLogAxis(y)}}})
		}
		return panel{title, chart(title, across, up, all, nil)}
	}
	const across = "wire bytes a second for each client, both ways"
	panels := []panel{
		scatter("Near error against the whole bill", across, "near error, cells", func(m Match) (x, y float64) { return m.Total(), m.NearError }),
		scatter("Mean error against the whole bill", across, "mean error, cells", func(m Match) (x, y float64) { return m.Total(), m.MeanError }),
	}
	var names []string
	for _, m := range matches {
		names = append(names, string(m.Algorithm))
	}
	return Document{
		Plots: []Plot{{"match", sheet(2, figuresOf(panels), names)}},
		page: page("matches.html", struct {
			About   string
			Names   []string
			Matches []Match
			Panels  []panel
		}{about, names, matches, panels}),
	}
}
