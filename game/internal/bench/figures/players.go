//go:build !js

package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

var traceNames = []string{"qw_4on4_dm2", "qw_duel_povdmm4", "qw_duel_tron", "hl2dm_duel_airfusion"}

// realPlayers holds our algorithm against the best rival on recorded movement, and the autopilots against the people.
func (s *study) realPlayers() error {
	if s.traces == "" {
		return nil
	}
	ratios := newTable(3, "Trace | Network | Best rival | Our bytes | Our near error | Bytes | Mean error | p99 jump")
	turns := newTable(1, "Movement | Updates a second")
	candidates := slices.DeleteFunc(rivals([]int{6, 10, 15, 20, 30, 60}, "0.5,2,5", "0.025,0.05,0.1,0.2,0.4", "0"), func(tuning sweep.Setting) bool {
		return !slices.Contains(lab.Algorithms(), reckon.Algorithm(tuning["algo"]))
	})
	var bytes, mean []float64
	for _, name := range traceNames {
		t, err := trace.Load(filepath.Join(s.traces, name+".csv"), trace.Options{Body: 32})
		if err == nil {
			err = addTurns(turns, code(name), t)
		}
		if err != nil {
			return err
		}
		for _, network := range []string{"none", "average"} {
			points, err := s.score(t, network, append(grid("-algo "+string(ours)), candidates...))
			if err != nil {
				return err
			}
			c := contest{points[0], points[1:]}
			ratios.row(code(name), code(network), flagsOf(c.nearest(sweep.NearError)), whole(c.ours.Mean(sweep.Bytes)), fixed(2, c.ours.Mean(sweep.NearError)),
				c.cell(sweep.NearError, sweep.Bytes), c.cell(sweep.NearError, sweep.MeanError), c.cell(sweep.NearError, p99Jump))
			bytesRatio, _ := c.ratio(sweep.NearError, sweep.Bytes)
			meanRatio, _ := c.ratio(sweep.NearError, sweep.MeanError)
			bytes, mean = append(bytes, bytesRatio), append(mean, meanRatio)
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
	return cmp.Or(s.pages.fill("players", ratios.String()), s.pages.fill("turns", turns.String()),
		s.pages.fill("headline-players", fmt.Sprintf(
			"- On four recordings of real players, it sends positions in **%s** less bandwidth for the same accuracy nearby. "+
				"Counting distant players too, it can be %.1f times as far off.\n", saving(bytes), slices.Max(mean))))
}

// score measures some tunings on a trace, as `lab score` does.
func (s *study) score(t *trace.Trace, network string, tunings []sweep.Setting) (points []sweep.Point, err error) {
	conditions, _ := transport.Preset(network)
	fmt.Fprintln(os.Stderr, len(tunings), "scores on", network)
	points = make([]sweep.Point, len(tunings))
	group, ctx := errgroup.WithContext(s.ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(tunings) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			setting := compare.Setting{Algorithm: reckon.Algorithm(tunings[i]["algo"]), Converge: compare.DefaultConverge}
			for _, p := range reckon.Params() {
				if value, err := p.Parse(tunings[i][p.Name]); err == nil {
					setting = setting.With(p.Name, value)
				}
			}
			rate, _ := strconv.Atoi(tunings[i]["rate"]) // 0, which is no limit, if it is left out
			score, err := lab.Measure(t, setting.Config(), lab.Setup{Network: conditions, Seed: 1, Rate: rate})
			var r sim.Result
			r.Total, r.NearMeanError, r.MeanError, r.P99Jump = score.Total, score.NearMeanError, score.MeanError, score.P99Jump
			points[i] = sweep.Point{Setting: tunings[i], Results: []sim.Result{r}}
			return err
		})
	}
	return points, cmp.Or(group.Wait(), s.ctx.Err())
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
