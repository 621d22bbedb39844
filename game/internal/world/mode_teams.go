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
	case !timeUp && !w.Rules.reached(max(blue, orange)):
	case blue > orange:
		w.EndRound(Nobody, Blue)
	case orange > blue:
		w.EndRound(Nobody, Orange)
	default:
		w.EndRound(Nobody, Loners)
	}
}

func (teams) standing(r Rules, round Round) (left, right Counter) {
	return Counter{r.TeamName(Blue), round.TeamScores[Blue], ColorBlue}, Counter{r.TeamName(Orange), round.TeamScores[Orange], ColorOrange}
}

func (teams) resultText(r Rules, round Round) string {
	winner := round.WinnerTeam
	if !r.HasTeam(winner) {
		return ""
	}
	text := r.TeamName(winner) + " wins"
	if r.Spec().TeamNames[winner] != "" {
		text = r.TeamName(winner) + " win" // a mode's own names are plurals
	}
	if ours, theirs := round.TeamScores[winner], round.TeamScores[Blue+Orange-winner]; r.Goal > 0 && ours > theirs {
		text += fmt.Sprintf(", %d to %d", ours, theirs)
	}
	return text
}
