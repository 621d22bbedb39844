package feats

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

// Streaks counts each player's kills since their last death, through one round.
type Streaks [world.MaxAvatars]streak

type streak struct {
	seen         world.Tally
	now, longest int
}

// Streak is one that is worth telling.
type Streak struct {
	Player world.ID
	Kills  int
	Ended  bool
}

// Follow takes in a frame. It returns the streaks that have passed a mark, and the long ones that have ended.
// The player's own are told sooner than the others'.
func (s *Streaks) Follow(m *display.Match) (told []Streak) {
	scale := 1
	if m.Setup.Rules.Spec().Drones { // they fall by the dozen
		scale = 10
	}
	for i := range s {
		one, id, tally := &s[i], world.ID(i), m.Roster[i].Tally
		was, step := one.now, 5*scale
		switch {
		case m.Round.Phase != world.Playing:
			*one = streak{}
		case tally.Kills < one.seen.Kills || tally.Deaths < one.seen.Deaths: // the place or the scores were cleared
			*one = streak{}
		case tally.Deaths > one.seen.Deaths: // kills that are heard of with a death may have come after it
			if one.now = 0; was >= step {
				told = append(told, Streak{id, was, true})
			}
		default:
			one.now += tally.Kills - one.seen.Kills
			if first := 3 * scale; one.now/step > was/step || id == m.Setup.You && was < first && one.now >= first {
				told = append(told, Streak{id, one.now, false})
			}
		}
		one.seen, one.longest = tally, max(one.longest, one.now)
	}
	return told
}

// Longest returns a player's longest streak so far.
func (s *Streaks) Longest(id world.ID) int {
	if id >= world.MaxAvatars {
		return 0
	}
	return s[id].longest
}
