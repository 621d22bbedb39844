//go:build !js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/reckon"
)

const (
	skirmishTickRate = 30
	// skirmishCell is the metres in a thirtieth of Skirmish's body.
	skirmishCell = 0.02
)

// skirmishGame is the library's example game, built.
type skirmishGame struct {
	*study
	binary string
	cores  chan struct{} // one is held by each process
}

// inMetres converts a tuning's lengths from cells.
func inMetres(tuning sweep.Setting) sweep.Setting {
	for _, p := range reckon.Params() {
		if cells, err := p.Parse(tuning[p.Name]); err == nil && p.Kind == reckon.Length {
			tuning = tuning.With(p.Name, p.Format(rounded(cells*skirmishCell)))
		}
	}
	return tuning
}

// play reads the game's JSON, whose keys are sim's.
func (g skirmishGame) play(length string, seeds []uint64, tuning sweep.Setting) (sweep.Point, error) {
	results, err := each(seeds, func(seed uint64) (r sim.Result, err error) {
		g.cores <- struct{}{}
		defer func() { <-g.cores }()
		flags := fmt.Sprintf("-sim -json -players 16 -net average -for %s -seed %d %v", length, seed, inMetres(tuning))
		out, err := exec.CommandContext(g.ctx, g.binary, strings.Fields(flags)...).Output()
		if err = errors.Join(err, json.Unmarshal(out, &r)); err != nil {
			return r, fmt.Errorf("skirmish %s: %w", flags, err)
		}
		return r, nil
	})
	return sweep.Point{Setting: tuning, Results: results}, err
}

// skirmish holds our algorithm against the best rival in that game. Its screen is a short match.
func (s *study) skirmish() error {
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	game := skirmishGame{s, filepath.Join(dir, "skirmish"), make(chan struct{}, runtime.GOMAXPROCS(0))}
	if out, err := exec.CommandContext(s.ctx, "go", "build", "-o", game.binary, "./net/replicate/example/skirmish").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	a := &arena{algorithms: reckon.Algorithms(), tickRate: skirmishTickRate,
		fixed:  []string{"radius"}, // it says what is near in that game
		screen: func(tuning sweep.Setting) (sweep.Point, error) { return game.play("20s", s.seeds[:1], tuning) },
		play:   func(tuning sweep.Setting) (sweep.Point, error) { return game.play("1m", s.seeds, tuning) }}
	if a.ours, err = a.play(sweep.Setting{"algo": string(ours)}); err != nil {
		return err
	}
	c, err := a.bestRival(leastError, 2, a.bothRates()...)
	if err != nil {
		return err
	}
	usual, err := a.play(sweep.Setting{"algo": string(reckon.EPADR)})
	if err != nil {
		return err
	}
	t := newTable(1, "Flags | Bytes | Near error | Mean error | p99 jump")
	for _, p := range []sweep.Point{c.ours, c.rival(), usual} {
		t.row(tuningOf(inMetres(p.Setting)), whole(p.Mean(sweep.Bytes)), fixed(3, p.Mean(sweep.NearError)), fixed(3, p.Mean(sweep.MeanError)), fixed(2, p.Mean(p99Jump)))
	}
	return s.pages.fill("skirmish", fmt.Sprintf("%s\n`%s` has %s of the best rival's near error and %s of its mean error, on %s of its bytes and with %s of its p99 jump.\n",
		t, ours, fixed(2, c.ratio(sweep.NearError)), fixed(2, c.ratio(sweep.MeanError)), fixed(2, c.ratio(sweep.Bytes)), fixed(2, c.ratio(p99Jump))))
}
