// Package feats judges a round for its players: who won, streaks, awards and personal bests.
//
// It draws nothing. It reads only the round and the roster's tallies, which every
// client has, so all see the same whenever they joined.
package feats

import (
	"cmp"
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

// Ranking returns the players in their order, but with a finished round's winner first, whom a mode may choose by other means.
// Like [display.Match.Players], it is valid until the next call of either.
func Ranking(m *display.Match) []display.Player {
	players := m.Players()
	i := slices.IndexFunc(players, func(p display.Player) bool { return p.ID == m.Round.Winner })
	if !m.Round.Over || i < 0 {
		return players
	}
	winner := players[i]
	copy(players[1:], players[:i])
	for i := range players {
		if players[i].Place <= winner.Place {
			players[i].Place++
		}
	}
	players[0], players[0].Place = winner, 1
	return players
}

// Outcome judges a round that is over.
func (a *Attempt) Outcome(m *display.Match) Outcome {
	rules, round, players := m.Setup.Rules, m.Round, Ranking(m)
	verdict := rules.Verdict(round, m.Player(round.Winner).Name)
	details := []string{rules.Spec().Title}
	i := slices.IndexFunc(players, func(p display.Player) bool { return p.ID == m.Setup.You })
	if i < 0 {
		return Outcome{Headline: verdict, Detail: details[0]}
	}
	you, alone := players[i], rules.Spec().Sides == world.Alone
	if you.Team == round.WinnerTeam {
		you.Team = cmp.Or(a.side, you.Team)
	}
	o := Outcome{Headline: "A draw"}
	switch {
	case round.Winner == you.ID, round.WinnerTeam != world.Loners && round.WinnerTeam == you.Team:
		o.Won, o.Headline = true, "You won"
	case round.Winner != world.Nobody, round.WinnerTeam != world.Loners:
		o.Lost, o.Headline = true, "You lost"
	case alone && rules.Goal > 0 && you.Place > 1 && players[1].Place == 1:
		o.Lost, o.Headline, verdict = true, "You lost", "Others tied for first"
	}
	if team := rules.TeamName(you.Team); team != "" {
		details = append(details, "Your team: "+team)
	}
	if verdict != o.Headline && round.Winner != you.ID {
		details = append(details, verdict)
	}
	if alone && o.Lost {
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
