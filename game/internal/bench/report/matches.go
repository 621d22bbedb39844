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

	Seen     bool // a client was shown something; if not, no error, delay or jump was measured
	NearSeen bool // the same for NearError
}

// Total returns the bytes on the wire in both directions.
func (m Match) Total() float64 { return m.WireBytes + m.UpBytes }

// Matches makes the report on one match played under several algorithms.
func Matches(about string, matches []Match) Document {
	var panels []panel
	scatter := func(title, up string, wrong func(Match) (cells float64, measured bool)) {
		var all []series
		for _, m := range matches {
			if cells, measured := wrong(m); measured {
				all = append(all, series{look: lookOf(string(m.Algorithm)), points: plotter.XYs{{X: onLogAxis(m.Total()), Y: onLogAxis(cells)}}})
			}
		}
		if all != nil {
			panels = append(panels, panel{title, chart(title, "wire bytes a second for each client, both ways", up, all, nil)})
		}
	}
	scatter("Near error against the whole bill", "near error, cells", func(m Match) (float64, bool) { return m.NearError, m.NearSeen })
	scatter("Mean error against the whole bill", "mean error, cells", func(m Match) (float64, bool) { return m.MeanError, m.Seen })
	var names []string
	for _, m := range matches {
		names = append(names, string(m.Algorithm))
	}
	d := Document{page: page("matches.html", struct {
		About   string
		Names   []string
		Matches []Match
		Panels  []panel
	}{about, names, matches, panels})}
	if panels != nil {
		d.Plots = []Plot{{"match", sheet(len(panels), figuresOf(panels), names)}}
	}
	return d
}
