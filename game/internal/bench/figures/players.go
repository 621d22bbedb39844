//go:build !js

package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

var (
	traceNames = []string{"qw_4on4_dm2", "qw_duel_povdmm4", "qw_duel_tron", "hl2dm_duel_airfusion"}
	// tunedOn are the traces that our algorithm was tuned on, which can say nothing for it.
	tunedOn = traceNames[:2]
)

// realPlayers holds our algorithm against the best rival on recorded movement, and the autopilots against the people.
func (s *study) realPlayers() error {
	if s.traces == "" {
		return nil
	}
	against := newTable(3, "Trace | Network | Best rival | Our bytes | Our near error | Bytes | Near error | Mean error | p99 jump")
	turns := newTable(1, "Movement | Updates a second")
	var contests []contest
	for _, name := range traceNames {
		t, err := trace.Load(filepath.Join(s.traces, name+".csv"), trace.Options{Body: 32})
		if err == nil {
			err = addTurns(turns, code(name), t)
		}
		if err != nil {
			return err
		}
		if slices.Contains(tunedOn, name) {
			continue
		}
		for _, network := range []string{"none", "average"} {
			a, err := s.traceArena(t, network)
			if err != nil {
				return err
			}
			c, err := a.bestRival(leastBytes, 1, a.bothRates()...)
			if err != nil {
				return err
			}
			contests = append(contests, c)
			against.row(append([]string{code(name), code(network), c.name(), whole(c.ours.Mean(sweep.Bytes)), fixed(2, c.ours.Mean(sweep.NearError))},
				c.cells(sweep.Bytes, sweep.NearError, sweep.MeanError, p99Jump)...)...)
		}
	}
	for _, pilot := range sim.PilotStyles() {
		t, err := record(pilot)
		if err == nil {
			err = addTurns(turns, "the autopilot "+code(string(pilot)), t)
		}
		if err != nil {
			return err
		}
	}
	return cmp.Or(s.pages.fill("players", against.String()), s.pages.fill("turns", turns.String()),
		s.pages.fill("headline-players", fmt.Sprintf(
			"- On two recordings of real players that it was not tuned on, it sends positions in **%s** less bandwidth than the best rival that is as accurate nearby and as smooth. "+
				"Counting distant players too, it can be %.1f times as far off.\n",
			saving(ratios(contests, sweep.Bytes)), slices.Max(ratios(contests, sweep.MeanError)))))
}

// traceArena scores tunings as `lab score` does. Its screen is a sample of the trace.
func (s *study) traceArena(t *trace.Trace, network string) (a *arena, err error) {
	const screenBudget = 20_000 // pairs of players times ticks
	conditions, _ := transport.Preset(network)
	scorer := func(budget int) func(sweep.Setting) (sweep.Point, error) {
		return func(tuning sweep.Setting) (sweep.Point, error) {
			tuned, err := tuning.Simulation()
			if err != nil {
				return sweep.Point{}, err
			}
			score, err := lab.Measure(t, tuned.Match.Reckoning(), lab.Setup{Network: conditions, Seed: 1, Rate: tuned.Match.SendRate,
				Near: reckon.DefaultConfig(ours).Radius / 2, Budget: budget})
			var r sim.Result
			r.Total, r.NearMeanError, r.MeanError, r.P99Jump = score.Total, score.NearMeanError, score.MeanError, score.P99Jump
			return sweep.Point{Setting: tuning, Results: []sim.Result{r}}, cmp.Or(err, s.ctx.Err())
		}
	}
	a = &arena{screen: scorer(screenBudget), play: scorer(0), algorithms: lab.Algorithms(), tickRate: reckon.TickRate}
	a.ours, err = a.play(sweep.Setting{"algo": string(ours), "converge": compare.DefaultConverge.String()})
	return a, err
}

// addTurns tells how hard some movement is to predict, by the updates that SDR needs at one body width.
func addTurns(turns *table, name string, t *trace.Trace) error {
	score, err := lab.Measure(t, compare.Setting{Algorithm: reckon.SDR, Threshold: trace.Body, Converge: compare.DefaultConverge}.Config(), lab.Setup{})
	turns.row(name, fixed(1, score.UpdatesPerSecond))
	return err
}

func record(pilot sim.PilotStyle) (*trace.Trace, error) {
	file, err := recorded("-clients 16 -bots 0 -pilot " + string(pilot) + " -record")
	if err != nil {
		return nil, err
	}
	return trace.Read(file, trace.Options{})
}
