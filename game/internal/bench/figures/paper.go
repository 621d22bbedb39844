//go:build !js

package main

import (
	"cmp"
	"fmt"
	"strings"

	"deadreckon/game/internal/bench/paper"
	"deadreckon/game/internal/bench/report"
)

// paper repeats the experiments of the EPADR paper.
func (s *study) paper() error {
	experiments, err := paper.Run(1, 100, nil)
	if err != nil {
		return err
	}
	change := func(fraction float64) string {
		return strings.Replace(fmt.Sprintf("%+.1f%%", 100*fraction), "-", "−", 1)
	}
	t := newTable(4, "Experiment | The paper says that EPADR has | Direction | Size | Paper | Ours")
	for _, e := range experiments {
		title := e.Title
		for _, f := range e.Findings {
			t.row(title, f.Claim, f.Direction(), f.Size(), change(f.Paper), change(f.Ours.Mean))
			title = ""
		}
		if e.AtEqualUpdates != nil {
			t.row("", "Our own check: deviation against an SDR with as many updates", "", "", "", change(e.AtEqualUpdates.Mean))
		}
	}
	return cmp.Or(s.pages.fill("paper", t.String()), savePlot("paper", report.Paper(experiments).Plots[0]))
}
