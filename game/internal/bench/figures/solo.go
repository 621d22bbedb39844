//go:build !js

package main

import (
	"fmt"
	"math"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// solo measures how close the bots keep the rounds of a pilot who plays alone.
func (s *study) solo() error {
	t := newTable(3, "Mode | Pilot | Bots | First round: margin | Gap | Won | Later rounds: margin | Gap | Won")
	for _, mode := range []world.Mode{world.Deathmatch, world.Teams} {
		for _, pilot := range []sim.PilotStyle{sim.Idle, sim.Weak, sim.Strong} {
			for _, skill := range []string{scripting.MixedSkill, scripting.AdaptiveSkill} {
				if pilot == sim.Idle && skill == scripting.MixedSkill {
					continue
				}
				first, later, err := s.soloRounds(mode, pilot, skill)
				if err != nil {
					return err
				}
				row := append([]string{code(string(mode)), code(string(pilot)), code(skill)}, closeness(first)...)
				t.row(append(row, closeness(later)...)...)
			}
		}
	}
	return s.pages.fill("solo", t.String())
}

func (s *study) soloRounds(mode world.Mode, pilot sim.PilotStyle, skill string) (first, later []sim.SoloRound, err error) {
	const seeds, rounds = 20, 3
	m := match.Default()
	m.Mode, m.Bots, m.Skill = mode, match.DescribeMode(mode, "").Bots, skill
	network, _ := transport.Preset("good")
	for m.Seed = 1; m.Seed <= seeds; m.Seed++ {
		options, err := m.HostOptions()
		if err != nil {
			return nil, nil, err
		}
		played, err := sim.PlaySolo(s.ctx, options, pilot, network, rounds)
		if err != nil {
			return nil, nil, err
		}
		first, later = append(first, played[0]), append(later, played[1:]...)
	}
	return first, later, nil
}

// closeness returns the mean margin, the mean gap and the share won.
func closeness(rounds []sim.SoloRound) []string {
	var margin, gap, won float64
	for _, r := range rounds {
		margin, gap = margin+float64(r.Margin), gap+math.Abs(float64(r.Margin))
		if r.Won {
			won++
		}
	}
	n := float64(len(rounds))
	return []string{fmt.Sprintf("%+.1f", margin/n), fixed(1, gap/n), fixed(0, 100*won/n) + "%"}
}
