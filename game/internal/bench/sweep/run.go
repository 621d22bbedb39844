package sweep

import (
	"context"
	"fmt"
	"io"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/parallel"
)

// Sweep is settings, each to be run with every seed.
type Sweep struct {
	Settings []Setting
	Seeds    []uint64
}

// Run is one finished match, or the reason why it could not be played.
type Run struct {
	Setting Setting
	Seed    uint64
	Result  sim.Result
	Err     error
}

// Check reports the first setting that sim would refuse, and the first level or script that cannot be read.
func (s Sweep) Check() (inputs []string, err error) {
	scenarios := map[string]bool{}
	for _, setting := range s.Settings {
		simulation, err := setting.simulation()
		if scenario := setting.Scenario().String(); err == nil && !scenarios[scenario] {
			scenarios[scenario], inputs = true, append(inputs, simulation.Inputs()...)
			_, err = simulation.Match.HostOptions()
		}
		if err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// Play runs the matches on all cores, and tells finished of each, in order. When
// ctx ends it returns the points so far. An error from finished ends the sweep too.
func (s Sweep) Play(ctx context.Context, finished func(Run) error) (points []Point, err error) {
	last := -1 // the setting of the last point
	err = parallel.InOrder(ctx, len(s.Settings)*len(s.Seeds), s.play, func(job int, run Run) error {
		if run.Err != nil && ctx.Err() != nil {
			return nil // cut short
		}
		if run.Err == nil {
			if setting := job / len(s.Seeds); setting != last {
				points, last = append(points, Point{Setting: run.Setting, Algorithm: run.Result.Algorithm}), setting
			}
			point := &points[len(points)-1]
			point.Results = append(point.Results, run.Result)
		}
		return finished(run)
	})
	return points, err
}

func (s Sweep) play(ctx context.Context, job int) Run {
	run := Run{Setting: s.Settings[job/len(s.Seeds)], Seed: s.Seeds[job%len(s.Seeds)]}
	setting := run.Setting.With("seed", fmt.Sprint(run.Seed))
	simulation, err := setting.simulation()
	if err == nil {
		run.Result, err = simulation.Run(ctx, io.Discard)
	}
	if err != nil {
		run.Err = fmt.Errorf("%v: %w", setting, err)
	}
	return run
}
