//go:build !js

package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
)

func p99Jump(r *sim.Result) float64    { return r.P99Jump }
func inputDelay(r *sim.Result) float64 { return r.InputDelayMS }
func tightError(r *sim.Result) float64 { return r.ErrorWithin[0].MeanError }
func wideError(r *sim.Result) float64  { return r.ErrorWithin[2].MeanError }

// grid lists the settings of a command line of sweep.
func grid(line string) []sweep.Setting {
	var g sweep.Grid
	for pair := range slices.Chunk(strings.Fields(line), 2) {
		axis, _ := sweep.ParseAxis(pair[0][1:], pair[1]) // the lines are this program's own
		g = append(slices.DeleteFunc(g, func(a sweep.Axis) bool { return a.Flag == axis.Flag }), axis)
	}
	return g.Settings()
}

// settingOf adds a tuning to a scenario, which is flags of sim with one value each.
func settingOf(scenario string, tuning sweep.Setting) sweep.Setting {
	setting := grid(scenario)[0]
	maps.Copy(setting, tuning)
	return setting
}

// play measures some tunings in a scenario. Near error is that within the default R/2, whatever R a tuning has.
func (s *study) play(scenario string, seeds []uint64, tunings []sweep.Setting) ([]sweep.Point, error) {
	plan := sweep.Sweep{Seeds: seeds}
	for _, tuning := range tunings {
		plan.Settings = append(plan.Settings, settingOf(scenario, tuning))
	}
	points, err := plan.Play(s.ctx, func(run sweep.Run) error { return run.Err })
	for _, p := range points {
		for i := range p.Results {
			r := &p.Results[i]
			r.NearMeanError, r.NearSightings = r.ErrorWithin[1].MeanError, r.ErrorWithin[1].Sightings
		}
	}
	return points, cmp.Or(err, s.ctx.Err())
}

func (s *study) playOne(scenario string, tuning sweep.Setting) (sweep.Point, error) {
	points, err := s.play(scenario, s.seeds, []sweep.Setting{tuning})
	if err != nil {
		return sweep.Point{}, err
	}
	return points[0], nil
}

func flagsOf(p sweep.Point) string { return tuningOf(p.Setting) }
