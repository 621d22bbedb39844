package sweep

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/bench/sim"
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
		simulation, err := setting.Simulation()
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

// Play runs the matches on all cores, and tells finished of each, in order and one at a time.
// When ctx ends it returns the points so far. An error from finished ends the sweep too.
func (s Sweep) Play(ctx context.Context, finished func(Run) error) (points []Point, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var lock sync.Mutex
	runs := make([]*Run, len(s.Settings)*len(s.Seeds))
	told, lastSetting := 0, -1
	for job := 0; job < len(runs) && ctx.Err() == nil; job++ {
		group.Go(func() error {
			run := s.play(ctx, s.Settings[job/len(s.Seeds)], s.Seeds[job%len(s.Seeds)])
			lock.Lock()
			defer lock.Unlock()
			for runs[job] = &run; err == nil && told < len(runs) && runs[told] != nil; told++ {
				next := runs[told]
				if next.Err == nil {
					if setting := told / len(s.Seeds); setting != lastSetting {
						points, lastSetting = append(points, Point{Setting: next.Setting, Algorithm: next.Result.Algorithm}), setting
					}
					point := &points[len(points)-1]
					point.Results = append(point.Results, next.Result)
				}
				if cutShort := next.Err != nil && ctx.Err() != nil; !cutShort {
					err = finished(*next)
				}
			}
			return err
		})
	}
	err = group.Wait()
	return points, err
}

func (s Sweep) play(ctx context.Context, setting Setting, seed uint64) Run {
	run := Run{Setting: setting, Seed: seed}
	simulation, err := setting.Simulation()
	if err == nil {
		simulation.Match.Seed = seed
		run.Result, err = simulation.Run(ctx, io.Discard)
	}
	if err != nil {
		run.Err = fmt.Errorf("%v: %w", setting.With("seed", fmt.Sprint(seed)), err)
	}
	return run
}
