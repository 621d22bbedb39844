package feats

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

// Award names the one player who did something best.
type Award struct {
	Title  string
	Player display.Player
	Figure string
}

const (
	maxAwards = 3
	leastFeat = 3 // kills or deaths; fewer are luck
)

// Awards returns those of a round. A tie wins none, and nor does a player alone.
func Awards(m *display.Match) (awards []Award) {
	players := m.Players()
	if len(players) < 2 {
		return nil
	}
	kills := 0
	for _, p := range players {
		kills += p.Kills
	}
	// One who hid, or came late, has few deaths too.
	fought := func(p display.Player) bool { return p.Kills >= leastFeat && 2*p.Kills*len(players) >= kills }
	scoresOtherwise := m.Setup.Rules.Spec().Sides != world.Alone && m.Setup.Rules.Script != nil
	for _, contest := range [...]struct {
		title string
		judge func(display.Player) (merit float64, figure string, enters bool)
	}{
		{"Top scorer", func(p display.Player) (float64, string, bool) {
			return float64(p.Score), count(p.Score, "point"), scoresOtherwise && p.Score > 0
		}},
		{"Most kills", func(p display.Player) (float64, string, bool) {
			return float64(p.Kills), count(p.Kills, "kill"), p.Kills >= leastFeat
		}},
		{"Hardest to kill", func(p display.Player) (float64, string, bool) {
			return -float64(p.Deaths), count(p.Deaths, "death"), fought(p)
		}},
		{"Best trader", func(p display.Player) (float64, string, bool) {
			return float64(p.Kills - p.Deaths), fmt.Sprintf("%d for %d", p.Kills, p.Deaths), fought(p) && p.Kills > p.Deaths
		}},
		{"Never gave up", func(p display.Player) (float64, string, bool) {
			return float64(p.Deaths), count(p.Deaths, "death"), p.Kills > 0 && p.Deaths >= leastFeat
		}},
	} {
		var leader Award
		var most float64
		leaders := 0
		for _, p := range players {
			switch merit, figure, enters := contest.judge(p); {
			case !enters:
			case leaders == 0 || merit > most:
				leader, most, leaders = Award{contest.title, p, figure}, merit, 1
			case merit == most:
				leaders++
			}
		}
		// One award each, so that a round's winner does not take them all.
		if leaders == 1 && !slices.ContainsFunc(awards, func(a Award) bool { return a.Player.ID == leader.Player.ID }) {
			awards = append(awards, leader)
		}
	}
	return awards[:min(len(awards), maxAwards)]
}

func count(n int, unit string) string {
	if n != 1 {
		unit += "s"
	}
	return fmt.Sprint(n, " ", unit)
}
