package scripting

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/assets"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

var playerModes = []world.Mode{"infection", "gungame", "lastman"}

// botRound plays a round at a mode's defaults, with a bot in the player's place. The seed chooses the level too.
func botRound(t testing.TB, mode world.Mode, seed uint64) (s *stage, took time.Duration) {
	spec := stockSpec(mode)
	names := spec.Levels
	if len(names) == 0 {
		names = levels.Names()
	}
	s = modeStage(t, names[seed%uint64(len(names))], world.Rules{Mode: mode}, spec.Bots+1, Options{Seed: seed})
	for !s.w.Round.Over {
		s.step()
	}
	if len(s.said) > 0 {
		t.Errorf("%s with seed %d: %q", mode, seed, s.said)
	}
	return s, world.Duration(s.w.Tick.Since(s.w.Began))
}

func TestTheModesThatControlPlayersAreShort(t *testing.T) {
	for _, mode := range playerModes {
		if lines := strings.Count(string(must(assets.Scripts.ReadFile("scripts/"+string(mode)+".yhv"))), "\n"); lines >= 100 {
			t.Errorf("%s has %d lines", mode, lines)
		}
	}
}

func TestBotsFinishEachModeInOneToFourMinutes(t *testing.T) {
	seeds := uint64(10)
	if testing.Short() {
		seeds = 1
	}
	for _, mode := range playerModes {
		wins, inTime := map[world.Team]int{}, uint64(0)
		for seed := range seeds {
			s, took := botRound(t, mode, seed)
			if wins[s.w.Round.WinnerTeam]++; took >= time.Minute && took <= 4*time.Minute {
				inTime++
			}
			winner := s.w.Body(s.w.Round.Winner)
			for _, b := range s.w.Avatars() {
				switch {
				case mode == "infection" && (b.Team == world.Orange) != b.Ammo.Has(world.Claw),
					mode == "infection" && b.Team == world.Blue && (b.Deaths > 1 || s.w.Round.WinnerTeam != world.Blue),
					mode == "lastman" && winner != nil && (b == winner) == b.Out,
					mode == "gungame" && b.Score == s.w.Rules.Goal && !b.Ammo.Has(world.Claw):
					t.Errorf("%s with seed %d ends as %+v, and avatar %d has %+v, out %v, with %v", mode, seed, s.w.Round, b.ID, b.Tally, b.Out, b.Ammo)
				}
			}
		}
		if inTime < seeds*8/10 || mode == "infection" && min(wins[world.Blue], wins[world.Orange]) < int(seeds/10) {
			t.Errorf("%s: %d of %d rounds took one to four minutes; the teams won %v", mode, inTime, seeds, wins)
		}
	}
}

func TestTheLastTwoToFallAreTheOnlyOnesWhoCanWin(t *testing.T) {
	s := modeStage(t, "open", world.Rules{Mode: "lastman"}, 0, Options{})
	early, ann, bob := s.person(left), s.person(left), s.person(right)
	s.run(4 * time.Second)
	early.Score, bob.Kills = 9, 1
	s.w.Eliminate(early)
	s.run(time.Second)
	for _, b := range []*world.Body{ann, bob} {
		b.Deaths = 4
		s.w.Harm(b, 999)
	}
	if s.run(time.Second); s.w.Round.Winner != bob.ID {
		t.Errorf("%+v", s.w.Round)
	}
}

// BenchmarkRounds plays 200 rounds of each mode, evenly over its levels.
func BenchmarkRounds(b *testing.B) {
	const rounds, firstSeed = 200, 9000
	for _, mode := range playerModes {
		b.Run(string(mode), func(b *testing.B) {
			var lengths []float64
			shares := map[string]float64{"%1-to-4-min": 0, "%time-up": 0}
			for seed := range uint64(rounds) {
				s, took := botRound(b, mode, firstSeed+seed)
				lengths = append(lengths, took.Seconds())
				round, winner := s.w.Round, "nobody"
				if round.WinnerTeam != world.Loners {
					winner = teamNames[round.WinnerTeam]
				} else if round.Winner != world.Nobody {
					winner = skills[s.actors[round.Winner].skill]
				}
				shares[fmt.Sprintf("%%%s-won", winner)]++
				if took >= time.Minute && took <= 4*time.Minute {
					shares["%1-to-4-min"]++
				}
				if took >= s.w.Rules.Length {
					shares["%time-up"]++
				}
			}
			for name, count := range shares {
				b.ReportMetric(100*count/rounds, name)
			}
			slices.Sort(lengths)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(lengths[0], "shortest-s")
			b.ReportMetric(lengths[rounds/2], "median-s")
			b.ReportMetric(lengths[rounds-1], "longest-s")
		})
	}
}
