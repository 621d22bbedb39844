//go:build !js

package main

import (
	"path/filepath"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
)

// link is a match on a bad link.
type link struct{ name, scenario string }

func (s *study) badLinks() error {
	const minute = deathmatch + " -for 1m"
	err := s.fillLinks("links", []link{
		{"`wifi`", minute + " -net wifi"},
		{"`mobile`", minute + " -net mobile"},
		{"3,000 bytes a second, in the horde", horde + " -net average -capacity 3000"},
	})
	if err != nil || s.links == "" {
		return err
	}
	var recorded []link
	for _, name := range []string{"ATT-LTE-driving-2016", "Verizon-EVDO-driving"} {
		path := filepath.Join(s.links, name)
		recorded = append(recorded, link{code(name), strings.Join([]string{deathmatch, "-for 2m -rtt 60ms -downlink", path + ".down", "-uplink", path + ".up"}, " ")})
	}
	return s.fillLinks("recorded-links", recorded)
}

func (s *study) fillLinks(block string, links []link) error {
	t := newTable(2, "Link | Algorithm | Bytes | Near error | p99 error | Queue at p95 | Disconnects")
	for _, l := range links {
		points, err := s.play(l.scenario, s.seeds, grid("-algo epadr,"+string(ours)))
		if err != nil {
			return err
		}
		for _, p := range points {
			disconnects := float64(len(p.Results)) * p.Mean(func(r *sim.Result) float64 { return float64(r.Disconnects) })
			t.row(l.name, flagsOf(p), whole(p.Mean(sweep.Bytes)), fixed(2, p.Mean(sweep.NearError)), fixed(0, p.Mean(func(r *sim.Result) float64 { return r.P99Error })),
				fixed(0, p.Mean(func(r *sim.Result) float64 { return r.QueueP95MS }))+" ms", whole(disconnects))
		}
	}
	return s.pages.fill(block, t.String())
}
