package arena

import (
	"fmt"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
)

const streakSeconds = 1.5

// tellStreaks gives the player's own streak a short banner, unless the mode has one up, and puts the rest in the feed.
func (v *View) tellStreaks() {
	state, n := v.state, &v.news
	for _, streak := range n.streaks.Follow(&state.Match) {
		name, own := state.Player(streak.Player).Name, v.isOwn(streak.Player)
		switch {
		case state.Setup.Rules.Endless || state.Round.Over || name == "":
		case streak.Ended:
			n.post(item{notice: fmt.Sprintf("%s's streak ends at %d", name, streak.Kills), own: own, left: killSeconds})
		case own && n.banner.left <= 0:
			n.banner = banner{fmt.Sprintf("%d kills in a row", streak.Kills), "", paint.Warning, streakSeconds}
			v.speaker.Play(sound.Streak, 0)
		default:
			n.post(item{notice: fmt.Sprintf("%s has %d kills in a row", name, streak.Kills), own: own, left: killSeconds})
		}
	}
}

// LongestStreak returns the most kills that the player has made in one life of this round.
func (v *View) LongestStreak() int { return v.news.streaks.Longest(v.state.Setup.You) }
