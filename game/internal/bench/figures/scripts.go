//go:build !js

package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// benchmark runs a benchmark of package scripting that reports counts, not times.
// It calls each with the parts of a case's name, and its figures by unit.
func (s *study) benchmark(name string, each func(parts []string, figures map[string]float64)) error {
	out, err := exec.CommandContext(s.ctx, "go", "test", "./game/internal/scripting", "-run", "^$", "-bench", name, "-benchtime", "1x", "-cpu", "1").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	for line := range strings.Lines(string(out)) {
		if fields := strings.Fields(line); len(fields) > 2 && strings.HasPrefix(line, "Benchmark") {
			figures := map[string]float64{}
			for i := 2; i+1 < len(fields); i += 2 {
				if figures[fields[i+1]], err = strconv.ParseFloat(fields[i], 64); err != nil {
					return err
				}
			}
			each(strings.Split(fields[0], "/")[1:], figures)
		}
	}
	return nil
}

// scripts measures the scheduler under overload, and the bots in the scripted modes.
func (s *study) scripts() error {
	overload := newTable(2, "Budget | Policy | Steps over budget | Missed deadlines | Completed | Longest wait")
	err := s.benchmark("Overload", func(parts []string, f map[string]float64) {
		overload.row(parts[0], code(parts[1]), percent(f["%over"]/100), whole(f["missed"]), whole(f["completed"]), whole(f["longest-wait-ms"])+" ms")
	})
	objectives := newTable(3, "Mode | Level | Bots | Rounds won | Score | Rival's score")
	err = cmp.Or(err, s.benchmark("Objectives", func(parts []string, f map[string]float64) {
		objectives.row(code(parts[0]), code(parts[1]), strings.Replace(parts[2], "-", " against ", 1), fixed(0, f["%won"])+"%", fixed(1, f["score"]), fixed(1, f["rival-score"]))
	}))
	if err != nil {
		return err
	}
	return cmp.Or(s.pages.fill("overload", overload.String()), s.pages.fill("objectives", objectives.String()))
}
