package sim

import (
	"math"
	"testing"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/scripting"
	"deadreckon/net/transport"
)

func TestSoloBotsFollowAWeakPilotAndAStrongOne(t *testing.T) {
	const seeds = 3
	play := func(pilot PilotStyle, skill string) (gap, deathsAMinute float64) {
		for seed := range uint64(seeds) {
			o := options(t, "foundry", func(m *match.Options) { m.Bots, m.Skill, m.Seed = 5, skill, 50+seed })
			rounds, err := PlaySolo(t.Context(), o, pilot, transport.Conditions{}, 1)
			if err != nil {
				t.Fatal(err)
			}
			gap += math.Abs(float64(rounds[0].Margin)) / seeds
			deathsAMinute += float64(rounds[0].Deaths) / rounds[0].Length.Minutes() / seeds
		}
		return gap, deathsAMinute
	}
	mixedGap, _ := play(Weak, scripting.MixedSkill)
	weakGap, _ := play(Weak, scripting.AdaptiveSkill)
	_, mixedDeaths := play(Strong, scripting.MixedSkill)
	strongGap, strongDeaths := play(Strong, scripting.AdaptiveSkill)
	if mixedGap < 10 || weakGap > 5 {
		t.Errorf("the weak pilot's first round ends %.1f apart, and %.1f against mixed bots", weakGap, mixedGap)
	}
	if strongGap > 7 || strongDeaths <= mixedDeaths {
		t.Errorf("the strong pilot's first round ends %.1f apart; it dies %.1f times a minute, and %.1f against mixed bots", strongGap, strongDeaths, mixedDeaths)
	}
}
