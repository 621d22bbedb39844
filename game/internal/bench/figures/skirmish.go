//go:build !js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/net/lab"
)

// skirmishPoint is one setting of the library's example game, as the mean over some seeds.
type skirmishPoint struct {
	flags string
	Bytes float64 `json:"total_wire_bytes_per_s"`
	Near  float64 `json:"near_mean_error"`
	Mean  float64 `json:"mean_error"`
	Jump  float64 `json:"p99_jump"`
	Hits  float64 `json:"hit_agreement"`
}

func (s *study) playSkirmish(binary, flags string, seeds []uint64) (skirmishPoint, error) {
	mean, n := skirmishPoint{flags: flags}, float64(len(seeds))
	for _, seed := range seeds {
		var p skirmishPoint
		out, err := exec.CommandContext(s.ctx, binary, strings.Fields(fmt.Sprintf("-sim -json -players 16 -net average -seed %d %s", seed, flags))...).Output()
		if err = errors.Join(err, json.Unmarshal(out, &p)); err != nil {
			return mean, fmt.Errorf("skirmish %s: %w", flags, err)
		}
		mean = skirmishPoint{flags, mean.Bytes + p.Bytes/n, mean.Near + p.Near/n, mean.Mean + p.Mean/n, mean.Jump + p.Jump/n, mean.Hits + p.Hits/n}
	}
	return mean, nil
}

func skirmishRivals() (all []string) {
	for _, rate := range []int{6, 8, 10, 15} {
		all = append(all, fmt.Sprintf("-algo snapshot -interval %dms -delay 0s -rate %d", 1000/rate, rate))
		for _, setting := range []string{"exact -threshold 0.01", "exact -threshold 0.06", "sdr -threshold 0.01", "sdr -threshold 0.06",
			"sdr2 -threshold 0.03", "bands -scale 0.03", "bands -scale 0.15", "epadr -scale 0.03", "epadr -scale 0.15", "epadr -scale 0.5"} {
			for _, more := range []string{"-converge 0s", "-converge 0s -predict ahead", "-converge 70ms -predict ahead"} {
				all = append(all, fmt.Sprintf("-algo %s %s -rate %d", setting, more, rate))
			}
		}
	}
	return all
}

// skirmish holds ours against the rivals' frontier in that game. The first seed finds the frontier, and all measure it.
func (s *study) skirmish() error {
	dir, err := os.MkdirTemp("", "figures")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "skirmish")
	if out, err := exec.CommandContext(s.ctx, "go", "build", "-o", binary, "./net/replicate/example/skirmish").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	playAll := func(settings []string, seeds []uint64) (points []skirmishPoint) {
		for _, flags := range settings {
			p, failure := s.playSkirmish(binary, flags, seeds)
			points, err = append(points, p), errors.Join(err, failure)
		}
		return points
	}
	bytes, near := func(p skirmishPoint) float64 { return p.Bytes }, func(p skirmishPoint) float64 { return p.Near }
	settings := []string{"-algo " + string(ours), "-algo epadr"}
	for _, p := range lab.Frontier(playAll(skirmishRivals(), s.seeds[:1]), bytes, near) {
		settings = append(settings, p.flags)
	}
	points := playAll(settings, s.seeds)
	if err != nil {
		return err
	}
	own, frontier := points[0], lab.Frontier(points[2:], bytes, near)
	theirs, reached := lab.At(frontier, bytes, own.Bytes, near)
	if !reached {
		return errors.New("skirmish: no rival comes near; widen the search")
	}
	nearest := slices.MinFunc(frontier, func(a, b skirmishPoint) int { return int(math.Abs(a.Bytes-own.Bytes) - math.Abs(b.Bytes-own.Bytes)) })
	t := newTable(1, "Flags | Bytes | Near error | Mean error | p99 jump | Hits on the living counted")
	for _, p := range []skirmishPoint{own, nearest, points[1]} {
		t.row(code(strings.TrimPrefix(p.flags, "-algo ")), whole(p.Bytes), fixed(3, p.Near), fixed(3, p.Mean), fixed(2, p.Jump), percent(p.Hits))
	}
	return s.pages.fill("skirmish", fmt.Sprintf("%s\nAt equal bytes, `%s` has %s of the best rival's near error.\n", t, ours, fixed(2, own.Near/theirs)))
}
