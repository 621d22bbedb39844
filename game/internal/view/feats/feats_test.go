package feats

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// roundOf seats A, B and so on with a score, kills and deaths each. The player is A, and two teams take turns.
func roundOf(mode world.Mode, tallies ...[3]int) *display.Match {
	m := &display.Match{Level: new(levels.Level), Setup: protocol.Setup{Rules: world.Rules{Mode: mode}.WithDefaults()}}
	for i, t := range tallies {
		p := protocol.Player{ID: world.ID(i), Name: string(rune('A' + i))}
		switch mode {
		case world.Teams:
			p.Team = world.Blue + world.Team(i%2)
		case world.Horde:
			p.Team = world.Blue
		}
		m.Roster[i] = display.Player{Player: p, Tally: world.Tally{Score: t[0], Kills: t[1], Deaths: t[2]}}
	}
	return m
}

func TestEachPlayerIsToldTheirOwnOutcome(t *testing.T) {
	for _, c := range []struct {
		mode        world.Mode
		you, winner world.ID
		team        world.Team
		want        string
	}{
		{world.Deathmatch, 0, 0, world.Loners, "You won: Deathmatch"},
		{world.Deathmatch, 2, 0, world.Loners, "You lost: Deathmatch  ·  A wins  ·  You came 3rd of 3"},
		{world.Deathmatch, 0, 2, world.Loners, "You lost: Deathmatch  ·  C wins  ·  You came 2nd of 3"}, // as a script may decide
		{world.Deathmatch, 1, world.Nobody, world.Loners, "A draw: Deathmatch"},
		{world.Deathmatch, 2, world.Nobody, world.Loners, "You lost: Deathmatch  ·  Others tied for first  ·  You came 3rd of 3"},
		{world.Deathmatch, world.Nobody, 0, world.Loners, "A wins: Deathmatch"},
		{world.Teams, 0, world.Nobody, world.Blue, "You won: Teams  ·  Your team: Blue  ·  Blue wins"},
		{world.Teams, 1, world.Nobody, world.Blue, "You lost: Teams  ·  Your team: Orange  ·  Blue wins"},
		{world.Teams, 2, world.Nobody, world.Loners, "A draw: Teams  ·  Your team: Blue"},
		{world.Horde, 0, world.Nobody, world.Swarm, "You lost: Horde  ·  The horde wins at wave 1"},
	} {
		m := roundOf(c.mode, [3]int{5}, [3]int{5}, [3]int{1})
		m.Setup.You, m.Round = c.you, world.Round{Over: true, Winner: c.winner, WinnerTeam: c.team}
		if o := new(Attempt).Outcome(m); o.Headline+": "+o.Detail != c.want {
			t.Errorf("got %+v, want %s", o, c.want)
		}
	}
}

func TestNoAwardIsForNothing(t *testing.T) {
	for want, tallies := range map[string][][3]int{
		"[A Most kills B Hardest to kill C Never gave up]": {{20, 20, 9}, {9, 9, 4}, {3, 3, 17}, {0, 0, 0}},
		"[A Most kills]": {{9, 9, 0}, {0, 0, 9}},
		"[]":             {{5, 5, 5}, {5, 5, 5}, {1, 1, 0}},
	} {
		var got []string
		for _, award := range Awards(roundOf(world.Deathmatch, tallies...)) {
			got = append(got, award.Player.Name, award.Title)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%v gives %v, want %s", tallies, got, want)
		}
	}
	if awards := Awards(roundOf(world.Horde, [3]int{90, 90, 1})); awards != nil {
		t.Errorf("a player alone gets %v", awards)
	}
}

func TestStreaksAreToldAtTheirMarksAndEndWithADeath(t *testing.T) {
	var streaks Streaks
	var told []Streak
	for _, now := range [][2]int{{2, 0}, {3, 0}, {4, 0}, {6, 0}, {7, 0}, {7, 1}, {9, 1}, {9, 2}} {
		tally := [3]int{0, now[0], now[1]}
		told = append(told, streaks.Follow(roundOf(world.Deathmatch, tally, tally))...)
	}
	if want := []Streak{{0, 3, false}, {0, 6, false}, {1, 6, false}, {0, 7, true}, {1, 7, true}}; !slices.Equal(told, want) || streaks.Longest(0) != 7 {
		t.Errorf("told %v, with the longest %d", told, streaks.Longest(0))
	}
	if streaks.Follow(roundOf(world.Deathmatch, [3]int{})); streaks.Longest(0) != 0 {
		t.Error("a streak outlived the scores")
	}
	if told := new(Streaks).Follow(roundOf(world.Deathmatch, [3]int{0, 12, 3})); told != nil {
		t.Errorf("a late joiner is told %v", told)
	}
}

func TestAWinIsTimedOnlyForOneWhoWasThereFromTheStart(t *testing.T) {
	for joined, want := range map[time.Duration]int{time.Second: 100, time.Minute: 0} {
		var attempt Attempt
		m := roundOf(world.Teams, [3]int{7}, [3]int{2})
		m.Round.Ends = m.Tick.Add(world.Ticks(m.Setup.Rules.Length))
		for _, now := range []time.Duration{joined, 100 * time.Second} {
			m.Tick = world.Tick(world.Ticks(now))
			attempt.Follow(m, false)
		}
		m.Round = world.Round{Over: true, Winner: world.Nobody, WinnerTeam: world.Blue}
		attempt.Follow(m, false)
		if figures, counts := attempt.Figures(m, 2, ""); !counts || figures.WinSeconds != want || figures.Score != 7 {
			t.Errorf("joining after %v gives %+v, %v", joined, figures, counts)
		}
	}
}

func TestWhoIsSentAcrossByTheLastKillHasLost(t *testing.T) {
	for before, won := range map[int]bool{1: false, 10 * world.TickRate: true} {
		const end = 60 * world.TickRate
		var attempt Attempt
		m := roundOf(world.Teams, [3]int{}, [3]int{})
		m.Round.Ends = m.Tick.Add(world.Ticks(m.Setup.Rules.Length))
		for tick := range end {
			if m.Tick = world.Tick(tick); tick == end-before {
				m.Roster[0].Team = world.Orange
			}
			attempt.Follow(m, false)
		}
		m.Round = world.Round{Over: true, Winner: world.Nobody, WinnerTeam: world.Orange}
		if figures, _ := attempt.Figures(m, 0, ""); attempt.Outcome(m).Won != won || figures.WinSeconds != 0 {
			t.Errorf("crossing %d ticks before the end gives %+v and %+v", before, attempt.Outcome(m), figures)
		}
		if m.Round.WinnerTeam = world.Blue; attempt.Outcome(m).Won {
			t.Errorf("crossing %d ticks before the end wins with the side that was left", before)
		}
	}
}

func TestWithNoGoalPlayersRankByHowLongTheyLasted(t *testing.T) {
	m := roundOf(world.Deathmatch, [3]int{0}, [3]int{9}, [3]int{1}, [3]int{5})
	m.Setup.Rules.Goal, m.Round = 0, world.Round{Over: true, Winner: 2}
	for id, lasted := range map[world.ID]int{0: 900, 1: 300, 3: 0} {
		m.Roster[id].Out, m.Roster[id].Lasted = true, lasted
	}
	for you, place := range map[world.ID]string{0: "2nd", 1: "3rd", 3: "4th"} {
		m.Setup.You = you
		if o := new(Attempt).Outcome(m); !strings.HasSuffix(o.Detail, "You came "+place+" of 4") {
			t.Errorf("%d: %+v", you, o)
		}
	}
}
