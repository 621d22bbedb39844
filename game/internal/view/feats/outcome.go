// Package feats judges a round for its players: who won, streaks, awards and personal bests.
//
// It draws nothing. It reads only the round and the roster's tallies, which every
// client has, so all see the same whenever they joined.
package feats

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

// Outcome is how a finished round came out for the player.
type Outcome struct {
	Won, Lost        bool // neither in a draw, or for a spectator
	Headline, Detail string
}

// OutcomeOf judges a round that is over.
func OutcomeOf(m *display.Match) Outcome {
	rules, round, players := m.Setup.Rules, m.Round, m.Players()
	verdict := rules.Verdict(round, world.Nobody, m.Player(round.Winner).Name)
	details := []string{rules.Spec().Title}
	i := slices.IndexFunc(players, func(p display.Player) bool { return p.ID == m.Setup.You })
	if i < 0 {
		return Outcome{Headline: verdict, Detail: details[0]}
	}
	you, alone := players[i], rules.Spec().Sides == world.Alone
	o := Outcome{Headline: "A draw"}
	switch {
	case round.Winner == you.ID, round.WinnerTeam != world.Loners && round.WinnerTeam == you.Team:
		o.Won, o.Headline = true, "You won"
	case round.Winner != world.Nobody, round.WinnerTeam != world.Loners:
		o.Lost, o.Headline = true, "You lost"
	case alone && you.Place > 1 && players[1].Place == 1:
		o.Lost, o.Headline, verdict = true, "You lost", "Others tied for first"
	}
	if team := rules.TeamName(you.Team); team != "" {
		details = append(details, "Your team: "+team)
	}
	if verdict != o.Headline && round.Winner != you.ID {
		details = append(details, verdict)
	}
	if alone && o.Lost && you.Place > 1 {
		details = append(details, fmt.Sprintf("You came %s of %d", ordinal(you.Place), len(players)))
	}
	o.Detail = strings.Join(details, separator)
	return o
}

const separator = "  ·  "

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}
