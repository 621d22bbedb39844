package world

import (
	"fmt"
	"time"
)

// Teams is a deathmatch between two sides.
const Teams Mode = "teams"

type teams struct{ deathmatch }

func (teams) spec() ModeSpec {
	return ModeSpec{Name: Teams, Title: "Teams", Summary: "Blue against orange.", Sides: TwoTeams,
		Unit: "kills", Goal: 40, Length: 4 * time.Minute, Bots: 5}
}

func (teams) checkEnd(w *World, timeUp bool) {
	switch blue, orange := w.Round.TeamScores[Blue], w.Round.TeamScores[Orange]; {
	case !timeUp && max(blue, orange) < w.Rules.Goal:
	case blue > orange:
		w.EndRound(Nobody, Blue)
	case orange > blue:
		w.EndRound(Nobody, Orange)
	default:
		w.EndRound(Nobody, Loners)
	}
}

func (teams) standing(_ Rules, round Round) (left, right Counter) {
	return Counter{"Blue", round.TeamScores[Blue], ColorBlue}, Counter{"Orange", round.TeamScores[Orange], ColorOrange}
}

func (teams) resultText(_ Rules, round Round) string {
	switch blue, orange := round.TeamScores[Blue], round.TeamScores[Orange]; round.WinnerTeam {
	case Blue:
		return fmt.Sprintf("Blue wins, %d to %d", blue, orange)
	case Orange:
		return fmt.Sprintf("Orange wins, %d to %d", orange, blue)
	}
	return ""
}
