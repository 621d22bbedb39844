//go:build !js

package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/game/internal/cli"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
)

// ours is the algorithm that the rivals are held against.
const ours = reckon.Foresight

func p99Jump(r *sim.Result) float64    { return r.P99Jump }
func inputDelay(r *sim.Result) float64 { return r.InputDelayMS }

// grid lists the settings of a command line of sweep.
func grid(line string) []sweep.Setting {
	var g sweep.Grid
	for pair := range slices.Chunk(strings.Fields(line), 2) {
		axis, _ := sweep.ParseAxis(pair[0][1:], pair[1]) // the lines are this program's own
		g = append(slices.DeleteFunc(g, func(a sweep.Axis) bool { return a.Flag == axis.Flag }), axis)
	}
	return g.Settings()
}

// rivals lists every other algorithm at each rate, over the given lists of thresholds, scales and times to converge.
func rivals(rates []int, thresholds, scales, converge string) (all []sweep.Setting) {
	glides := " -converge " + converge
	for _, a := range reckon.Algorithms() {
		spec, _ := reckon.Lookup(a)
		for _, rate := range rates {
			line := fmt.Sprintf("-algo %s -rate %d", a, rate)
			ms := 1000 / rate
			switch {
			case a == ours:
			case spec.Has("delay"):
				all = append(all, grid(fmt.Sprintf("%s -interval %dms -delay 0,%dms,default", line, ms, ms))...)
			case spec.Has("interval"):
				all = append(all, grid(fmt.Sprintf("%s -interval %dms,%dms", line, ms, 3*ms)+glides)...)
			case spec.Has("scale"):
				all = append(all, grid(line+" -scale "+scales+glides)...)
			default:
				all = append(all, grid(line+" -threshold "+thresholds+glides)...)
			}
		}
	}
	return all
}

// play measures some tunings in a scenario, which is flags of sim with one value each.
func (s *study) play(scenario string, seeds []uint64, tunings []sweep.Setting) ([]sweep.Point, error) {
	plan := sweep.Sweep{Seeds: seeds}
	for _, tuning := range tunings {
		setting := grid(scenario)[0]
		maps.Copy(setting, tuning)
		plan.Settings = append(plan.Settings, setting)
	}
	done, total := 0, len(tunings)*len(seeds)
	progress := cli.NewProgress(os.Stderr, fmt.Sprintf("%d runs of %s", total, scenario))
	defer progress.Clear()
	points, err := plan.Play(s.ctx, func(run sweep.Run) error {
		done++
		progress.Show(float64(done) / float64(total))
		return run.Err
	})
	return points, cmp.Or(err, s.ctx.Err())
}

// shortlist returns the tunings that no other beats clearly, on both bytes and an error.
// A short match with one seed is noisy, so slack is the factor that counts as clear.
func shortlist(points []sweep.Point, wrong sweep.Measure, slack float64) (tunings []sweep.Setting) {
	for _, p := range points {
		if !slices.ContainsFunc(points, func(q sweep.Point) bool {
			return q.Mean(sweep.Bytes) <= p.Mean(sweep.Bytes) && q.Mean(wrong)*slack < p.Mean(wrong)
		}) {
			tunings = append(tunings, p.Setting.Tuning())
		}
	}
	return tunings
}

// contest is our algorithm at its defaults, and the rivals at their best, in one scenario.
type contest struct {
	ours   sweep.Point
	rivals []sweep.Point
}

// search finds the rivals' best settings around ours. It tries all the candidates
// briefly, and then plays the best of those that come close on every seed.
type search struct {
	brief      string // flags that shorten the scenario
	candidates []sweep.Setting
	equal      sweep.Measure // the figure at which the two sides are compared
	within     float64       // the factor by which a candidate's may differ from ours
	slack      float64       // as for shortlist
}

func (s *study) hold(scenario string, search search) (contest, error) {
	own := grid("-algo " + string(ours))
	tried, err := s.play(scenario+" "+search.brief, s.seeds[:1], slices.Concat(own, search.candidates))
	if err != nil {
		return contest{}, err
	}
	target := tried[0].Mean(search.equal)
	around := slices.DeleteFunc(tried[1:], func(p sweep.Point) bool {
		return p.Mean(search.equal) > target*search.within || p.Mean(search.equal) < target/search.within
	})
	if len(around) == 0 {
		return contest{}, fmt.Errorf("%s: no rival comes near; widen the search", scenario)
	}
	points, err := s.play(scenario, s.seeds, slices.Concat(own, shortlist(around, sweep.NearError, search.slack)))
	if err != nil {
		return contest{}, err
	}
	return contest{points[0], points[1:]}, nil
}

// ratio divides one of our figures by the rivals', at the place on their
// frontier of near error where another figure equals ours. If the frontier ends
// before that place, its nearest end stands in, and bounded is true.
func (c contest) ratio(equal, wanted sweep.Measure) (ratio float64, bounded bool) {
	theirs, reached := lab.At(sweep.Frontier(c.rivals, sweep.NearError), equal.Of, c.ours.Mean(equal), wanted.Of)
	if !reached {
		theirs = c.nearest(equal).Mean(wanted)
	}
	return c.ours.Mean(wanted) / theirs, !reached
}

// cell writes a ratio, with a mark if it is only a bound.
func (c contest) cell(equal, wanted sweep.Measure) string {
	ratio, bounded := c.ratio(equal, wanted)
	if bounded {
		return fixed(2, ratio) + "†"
	}
	return fixed(2, ratio)
}

// nearest returns the point of the rivals' frontier at which a figure is closest to ours.
func (c contest) nearest(equal sweep.Measure) sweep.Point {
	gap := func(p sweep.Point) float64 { return math.Abs(math.Log(p.Mean(equal) / c.ours.Mean(equal))) }
	return slices.MinFunc(sweep.Frontier(c.rivals, sweep.NearError), func(a, b sweep.Point) int { return cmp.Compare(gap(a), gap(b)) })
}

func flagsOf(p sweep.Point) string {
	return code(strings.TrimPrefix(p.Setting.Tuning().String(), "-algo "))
}

// saving writes the least and the most by which some ratios fall short of 1. A loss comes out negative.
func saving(ratios []float64) string {
	return fmt.Sprintf("%.0f%% to %.0f%%", 100*(1-slices.Max(ratios)), 100*(1-slices.Min(ratios)))
}

// closer writes a ratio of errors in words.
func closer(ratio float64) string {
	if ratio > 1 {
		return fmt.Sprintf("%.0f%% further off", 100*(ratio-1))
	}
	return fmt.Sprintf("%.0f%% closer", 100*(1-ratio))
}
