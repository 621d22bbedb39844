package world

import (
	"fmt"
	"strconv"
	"strings"
)

// scripted is a mode whose rules are a script. The script does all the scoring,
// and may end the round; the goal and the clock end it too, so a script that
// has failed cannot keep a round going for ever.
type scripted struct{ *ModeSpec }

func (s scripted) spec() ModeSpec { return *s.ModeSpec }
func (scripted) step(*World)      {}

func (s scripted) killed(_ *World, victim, killer *Body) {
	if killer != nil && killer.Kind == Avatar && killer != victim && (victim.Kind == Avatar || s.Sides == Together) {
		killer.Kills++
	}
}

func (s scripted) checkEnd(w *World, timeUp bool) {
	switch {
	case s.Sides == Alone:
		deathmatch{}.checkEnd(w, timeUp)
	case s.Sides == TwoTeams:
		teams{}.checkEnd(w, timeUp)
	case w.Rules.reached(w.Round.TeamScores[Blue]):
		w.EndRound(Nobody, Blue)
	case timeUp && w.Rules.Goal == 0:
		w.EndRound(Nobody, Blue)
	case timeUp:
		w.EndRound(Nobody, Swarm)
	}
}

func (s scripted) goalText(r Rules) string {
	switch {
	case s.Objective != "":
		return strings.ReplaceAll(s.Objective, "{goal}", strconv.Itoa(r.Goal))
	case r.Goal == 0 && s.Sides == Together:
		return "Hold out until the time is up"
	case r.Goal == 0:
		return fmt.Sprintf("Most %s when the time is up", s.Unit)
	case s.Sides == Together:
		return fmt.Sprintf("Reach %d %s", r.Goal, s.Unit)
	case r.Goal == 1:
		return "The first score wins"
	}
	return fmt.Sprintf("First to %d %s", r.Goal, s.Unit)
}

func (scripted) stageText(Round) string { return "" }

func (s scripted) standing(r Rules, round Round) (left, right Counter) {
	switch s.Sides {
	case TwoTeams:
		return teams{}.standing(r, round)
	case Together:
		if left = (Counter{"Score", round.TeamScores[Blue], ColorBlue}); r.Goal > 0 {
			right = Counter{"Goal", r.Goal, ColorPink}
		}
	}
	return left, right
}

func (s scripted) resultText(r Rules, round Round) string {
	switch {
	case round.WinnerTeam == Swarm:
		return "You all lose"
	case s.Sides == Together && round.WinnerTeam == Blue:
		return "You all win"
	}
	return teams{}.resultText(r, round)
}
