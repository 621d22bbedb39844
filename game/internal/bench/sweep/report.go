package sweep

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/bench/sim"
)

// Report makes a page with a section for each scenario.
func Report(points []Point) report.Document {
	var sections []report.Scenario
	for _, scenario := range Group(points, ByScenario) {
		v := decide(scenario)
		section := report.Scenario{Flags: ByScenario(scenario[0]), Verdict: v.lines, RankedBy: v.by}
		for _, group := range Group(scenario, ByAlgorithm) {
			slices.SortStableFunc(group, func(a, b Point) int { return cmp.Compare(a.Mean(Bytes), b.Mean(Bytes)) })
			near, mean, aligned := judge(group, NearError), judge(group, MeanError), judge(group, AlignedError)
			for _, p := range group {
				section.Points = append(section.Points, report.SweptPoint{
					Algorithm: p.Algorithm, Flags: p.Setting.Tuning().String(), Seeds: len(p.Results), Bytes: p.Estimate(Bytes),
					Best: slices.ContainsFunc(v.best, func(best Point) bool { return best.name() == p.name() }),
					Near: near(p), Mean: mean(p), Aligned: aligned(p),
					ShownDelayMS:  p.Mean(func(r *sim.Result) float64 { return measured(r.ShownDelayMS, r.Sightings) }),
					P99Jump:       p.Mean(func(r *sim.Result) float64 { return measured(r.P99Jump, r.Sightings) }),
					EffectDelayMS: p.Mean(EffectDelay),
					InputDelayMS:  p.Mean(func(r *sim.Result) float64 { return r.InputDelayMS }),
				})
			}
		}
		sections = append(sections, section)
	}
	return report.Frontiers(sections)
}

// judge returns a function that gives a point's error, and whether it is on its group's frontier.
func judge(group []Point, wrong Measure) func(Point) report.Judged {
	onFrontier := map[string]bool{}
	for _, p := range Frontier(group, wrong) {
		onFrontier[p.Setting.String()] = true
	}
	return func(p Point) report.Judged {
		return report.Judged{Estimate: p.Estimate(wrong), Seeds: len(p.values(wrong)), OnFrontier: onFrontier[p.Setting.String()]}
	}
}

// Print says, for each scenario, which setting won, and lists those that no other beats on both bytes and error.
func Print(out io.Writer, points []Point) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, scenario := range Group(points, ByScenario) {
		v, with := decide(scenario), cmp.Or(ByScenario(scenario[0]), "sim's defaults")
		if len(v.best) == 0 {
			fmt.Fprintf(w, "With %s:\n", with)
		} else {
			fmt.Fprintf(w, "The best of %d settings by %s, with %s:\n", len(scenario), v.by, with)
			fmt.Fprintln(w, "bytes a second\tnear error\tmean error\taligned error\tflags")
		}
		for _, p := range v.best {
			fmt.Fprintf(w, "%.0f\t%v\t%v\t%v\t%v\n", p.Mean(Bytes), p.Estimate(NearError), p.Estimate(MeanError), p.Estimate(AlignedError), p.Setting.Tuning())
		}
		fmt.Fprintf(w, "%s\n\n", strings.Join(v.lines, "\n"))
	}
	fmt.Fprintln(w, "Bytes are each client's, both ways. Errors are in cells, with a 95% confidence interval.")
	return w.Flush()
}
