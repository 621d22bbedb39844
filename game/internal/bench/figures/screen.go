//go:build !js

package main

import (
	"cmp"
	"context"
	"io"
	"sync"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// excerpt is the part of a match that a screen reruns: its last seconds, as some of its players saw them.
type excerpt struct{ seconds, observers int }

// matchArena plays our algorithm in a scenario of sim, and records its first seed for the screen.
func (s *study) matchArena(scenario string, part excerpt) (*arena, error) {
	a := &arena{algorithms: reckon.Algorithms(), tickRate: world.TickRate,
		play: func(tuning sweep.Setting) (sweep.Point, error) { return s.playOne(scenario, tuning) }}
	own := sweep.Setting{"algo": string(ours)}
	r, err := newRecording(s.ctx, settingOf(scenario, own), s.seeds[0], part)
	if err != nil {
		return nil, err
	}
	if a.ours, err = a.play(own); err != nil {
		return nil, err
	}
	alone, err := r.rerun(own)
	a.screen = func(tuning sweep.Setting) (sweep.Point, error) {
		result, err := r.rerun(tuning)
		result.Total += a.ours.Mean(sweep.Bytes) - alone.Total // a rerun sends nothing but positions
		return sweep.Point{Setting: tuning, Results: []sim.Result{result}}, cmp.Or(err, s.ctx.Err())
	}
	return a, err
}

// recording is the things of an excerpt, as the host's reckoners were given them.
type recording struct {
	simulation sim.Simulation
	observers  int
	frames     [][]reckon.Thing
	regions    []reckon.Region
	terrains   sync.Pool // a terrain serves one goroutine at a time
}

// warmUp is the ticks of first sights that a rerun does not count.
const warmUp = world.TickRate / 2

func newRecording(ctx context.Context, setting sweep.Setting, seed uint64, part excerpt) (*recording, error) {
	simulation, err := setting.Simulation()
	if err != nil {
		return nil, err
	}
	simulation.Match.Seed = seed
	trial, err := simulation.Trial(io.Discard)
	if err != nil {
		return nil, err
	}
	r := &recording{simulation: simulation, observers: part.observers}
	r.terrains.New = func() any { return world.NewTerrain(trial.Host.Levels[0]) }
	trial.Host.Observe = func(h *host.Host) {
		if h.World().Round.Over || h.World().Level != trial.Host.Levels[0] {
			return
		}
		var things []reckon.Thing
		for _, b := range h.World().Bodies() {
			if thing, ok := h.Reckoned(b.ID); ok {
				things = append(things, thing)
			}
		}
		r.frames, r.regions = append(r.frames, things), h.Reckoning().Regions
	}
	_, err = trial.Run(ctx)
	r.frames = r.frames[max(0, len(r.frames)-warmUp-part.seconds*world.TickRate):]
	return r, err
}

// rerun sends the recording under a tuning. Its result has only bytes, errors and jumps.
func (r *recording) rerun(tuning sweep.Setting) (result sim.Result, err error) {
	tuned, err := tuning.Simulation()
	if err != nil {
		return result, err
	}
	terrain := r.terrains.Get().(*world.Terrain)
	defer r.terrains.Put(terrain)
	config, scene := tuned.Match.Reckoning(), reckon.NewScene()
	config.Move, config.Regions = terrain.SlideOnWalls, r.regions

	var errors measure.Errors
	var jumps measure.Histogram
	reruns, eyes := make([]*lab.Rerun, r.observers), make([]reckon.Vec, r.observers)
	usualRadius := reckon.DefaultConfig(ours).Radius
	for i := range reruns {
		if reruns[i], err = lab.NewRerun(config, scene, tuned.Match.SendRate, r.simulation.Conditions, uint64(i)); err != nil {
			return result, err
		}
		var screen measure.Screen
		reruns[i].See = func(thing *reckon.Thing, seen measure.Sighting, shown bool) {
			if !shown || seen.Tick < warmUp {
				return
			}
			errors.Add(seen.Shown.Dist(seen.True), measure.Near(thing.Pos.Dist(eyes[i]), usualRadius))
			if jump, ok := screen.Move(seen); ok {
				jumps.Add(jump)
			}
		}
	}
	for tick, things := range r.frames {
		scene.Step(reckon.Tick(tick), things)
		for i, rerun := range reruns {
			if self, alive := scene.Thing(reckon.ID(i)); alive {
				eyes[i] = self.Pos
			}
			if tick == warmUp {
				rerun.Figures = lab.Figures{}
			}
			if err := rerun.Step(reckon.Tick(tick), things, eyes[i], reckon.ID(i)); err != nil {
				return result, err
			}
		}
	}
	for _, rerun := range reruns {
		result.Total += float64(rerun.Bill.Total()) * world.TickRate / float64(rerun.Ticks*len(reruns))
	}
	result.NearMeanError, result.MeanError, result.P99Jump = errors.Near.Value(), errors.All.Value(), jumps.Quantile(0.99)
	return result, nil
}
