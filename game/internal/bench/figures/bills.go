//go:build !js

package main

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
)

const smallMatch = "-clients 4 -bots 2"

// span writes the least and the most of some figures.
func span(decimals int, figures []float64) string {
	return fixed(decimals, slices.Min(figures)) + " to " + fixed(decimals, slices.Max(figures))
}

// bills measures what the default overlays add, and what a narrow uplink does to inputs.
func (s *study) bills() error {
	overlays := newTable(1, "Match | Bytes with the default overlays, against none")
	for _, scenario := range []string{smallMatch, deathmatch, horde} {
		with, err := s.play(scenario+" -net average", s.seeds, grid(ways))
		if err != nil {
			return err
		}
		without, err := s.play(scenario+" -net average -overlays none", s.seeds, grid(ways))
		if err != nil {
			return err
		}
		var ratios []float64
		for i := range with {
			ratios = append(ratios, with[i].Mean(sweep.Bytes)/without[i].Mean(sweep.Bytes))
		}
		overlays.row(code(scenario), span(2, ratios))
	}
	uplink := newTable(1, "Network | Input delay, no limit | At twice the need | Ratio | Least possible ratio")
	for _, network := range []string{"good", "average", "poor"} {
		scenario := smallMatch + " -net " + network
		free, err := s.play(scenario, s.seeds, grid(ways))
		if err != nil {
			return err
		}
		var before, after, ratios, floors []float64
		for i, way := range grid(ways) {
			capacity := fmt.Sprintf(" -capacity %.0f", 2*free[i].Mean(func(r *sim.Result) float64 { return r.Up }))
			narrow, err := s.playOne(scenario+capacity, way)
			if err != nil {
				return err
			}
			was, is := free[i].Mean(inputDelay), narrow.Mean(inputDelay)
			passing := 1000 / (2 * free[i].Mean(func(r *sim.Result) float64 { return r.UpPacketsPerS }))
			before, after, ratios, floors = append(before, was), append(after, is), append(ratios, is/was), append(floors, 1+passing/was)
		}
		uplink.row(code(network), span(0, before), span(0, after), span(1, ratios), span(1, floors))
	}
	return cmp.Or(s.pages.fill("overlays", overlays.String()), s.pages.fill("uplink", uplink.String()))
}
