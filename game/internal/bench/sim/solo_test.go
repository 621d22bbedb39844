package sim

import (
	"math"
	"testing"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// firstRounds returns the mean margin and gap of a pilot's first round, and how many it won, over some seeds.
func firstRounds(t *testing.T, mode world.Mode, pilot PilotStyle, skill string, seeds uint64) (margin, gap float64, won int) {
	for seed := range seeds {
		o := options(t, "foundry", func(m *match.Options) { m.Mode, m.Bots, m.Skill, m.Seed = mode, 5, skill, 50+seed })
		rounds, err := PlaySolo(t.Context(), o, pilot, transport.Conditions{}, 1)
		if err != nil {
			t.Fatal(err)
		}
		part := float64(rounds[0].Margin) / float64(seeds)
		if margin, gap = margin+part, gap+math.Abs(part); rounds[0].Won {
			won++
		}
	}
	t.Logf("%s, %s pilot, %s bots: margin %+.1f, gap %.1f, won %d of %d", mode, pilot, skill, margin, gap, won, seeds)
	return margin, gap, won
}

func TestSoloBotsEaseOffForAWeakPilot(t *testing.T) {
	for _, mode := range []world.Mode{world.Deathmatch, world.Teams} {
		_, mixed, _ := firstRounds(t, mode, Weak, scripting.MixedSkill, 2)
		if _, gap, _ := firstRounds(t, mode, Weak, scripting.AdaptiveSkill, 3); mixed < 10 || gap > 6 {
			t.Errorf("%s: the first round ends %.1f apart, and %.1f against mixed bots", mode, gap, mixed)
		}
	}
}

// With a form that never moves, the pilot wins every round, by about 10.
func TestSoloBotsKeepUpWithAStrongPilot(t *testing.T) {
	const seeds = 10
	if margin, gap, won := firstRounds(t, world.Deathmatch, Strong, scripting.AdaptiveSkill, seeds); math.Abs(margin) > 6 || won == seeds {
		t.Errorf("it wins %d of %d first rounds, with a margin of %+.1f and a gap of %.1f", won, seeds, margin, gap)
	}
}

func TestAnIdlePlayerLosesClearly(t *testing.T) {
	for _, mode := range []world.Mode{world.Deathmatch, world.Teams} {
		if margin, _, won := firstRounds(t, mode, Idle, scripting.AdaptiveSkill, 2); won > 0 || margin > -7 {
			t.Errorf("%s: it wins %d rounds, with a margin of %+.1f", mode, won, margin)
		}
	}
}
