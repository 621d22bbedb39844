package feats

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Attempt follows the player through a round, to judge what it counts for.
type Attempt struct {
	level  *levels.Level
	played bool          // until the round was over
	whole  bool          // from its start, on one team, and never unopposed
	slowed bool          // at any time
	left   time.Duration // on the clock, when last seen in play

	// One who is sent across by the round's last kill has not won with the other side.
	side, team world.Team // the last that they were on for a while, and the present one
	joined     world.Tick // the present one
}

// Follow takes in a frame. Slowed says that the player is making time pass slowly, or by steps.
func (a *Attempt) Follow(m *display.Match, slowed bool) {
	const grace = 3 * time.Second // to get in
	if m.Level != a.level {
		*a = Attempt{level: m.Level}
	}
	if m.Level == nil || m.Round.Over || m.Round.Phase != world.Playing {
		return
	}
	rules := m.Setup.Rules
	you := m.Player(m.Setup.You)
	a.played, a.slowed, a.left = you.Name != "", a.slowed || slowed, m.TimeLeft()
	if you.Team != a.team {
		a.team, a.joined, a.whole = you.Team, m.Tick, false
	} else if m.Tick.Since(a.joined) >= world.TickRate {
		a.side = a.team
	}
	opposed := len(m.Players()) > 1 || rules.Spec().Drones
	a.whole = a.played && opposed && (a.whole || a.left >= rules.Length-grace)
}

// Figures returns what the round puts up against the player's bests, and whether it counts. Only rounds with the same opposition compare.
func (a *Attempt) Figures(m *display.Match, streak int, opposition string) (figures settings.Best, counts bool) {
	rules := m.Setup.Rules
	figures = settings.Best{Rules: contest(rules) + " " + opposition, Score: m.Player(m.Setup.You).Score, Streak: streak}
	if beatTheClock := a.left > time.Second; a.whole && beatTheClock && a.Outcome(m).Won {
		figures.WinSeconds = max(1, int((rules.Length - a.left).Round(time.Second).Seconds()))
	}
	return figures, a.played && !a.slowed && m.Setup.You != world.Nobody
}

// contest names the rules under which rounds can be compared. Settings store it.
func contest(r world.Rules) string {
	return fmt.Sprintf("%s goal=%d length=%s pace=%s drones=%d", r.Mode, r.Goal, r.Length, r.Pace, r.Drones)
}

// DescribeBests says which records a round has beaten, or else what they are. It is empty if there are none.
func DescribeBests(before, round settings.Best) (text string, beaten bool) {
	after := before.With(round)
	var all, news []string
	for _, record := range [...]struct {
		name     string
		was, now int
		format   func(int) string
	}{
		{"score", before.Score, after.Score, strconv.Itoa},
		{"streak", before.Streak, after.Streak, strconv.Itoa},
		{"win in", before.WinSeconds, after.WinSeconds, func(s int) string { return fmt.Sprintf("%d:%02d", s/60, s%60) }},
	} {
		if record.now == 0 {
			continue
		}
		part := record.name + " " + record.format(record.now)
		if all = append(all, part); record.was == 0 {
			news = append(news, part)
		} else if record.now != record.was {
			news = append(news, part+" (was "+record.format(record.was)+")")
		}
	}
	switch {
	case len(news) > 0:
		return "New personal best: " + strings.Join(news, ", "), true
	case len(all) > 0:
		return "Your best: " + strings.Join(all, ", "), false
	}
	return "", false
}
