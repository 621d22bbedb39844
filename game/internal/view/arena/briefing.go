package arena

import (
	"strings"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// briefing tells the mode, its rule and the player's team: as a round starts, on joining, and when the team changes.
type briefing struct {
	left    float64 // seconds
	playing bool
	team    string
	crowded bool // there was no room for it when it was last drawn
	changed bool // it tells only of the player's new team
}

// start leaves time to read it all.
func (b *briefing) start(rules world.Rules) {
	const glance, wordsPerSecond = 3, 4
	if !rules.Endless {
		b.left = glance + float64(len(strings.Fields(rules.Spec().Summary+" "+rules.GoalText())))/wordsPerSecond
	}
}

// role returns whether the player is in the roster, and the name of their team if they have one.
func (v *View) role() (playing bool, team string) {
	you := v.state.Player(v.state.Setup.You)
	return you.Name != "", v.state.Setup.Rules.TeamName(you.Team)
}

// followBriefing counts only the seconds in which the briefing can be seen.
func (v *View) followBriefing(seconds float64) {
	b := &v.news.briefing
	if !v.covered && !b.crowded && v.news.obituary == "" {
		b.left -= seconds
	}
	playing, team := v.role()
	if playing && (!b.playing || team != b.team) {
		const glance = 2.5 // seconds
		if b.changed = b.team != "" && team != b.team && b.left <= 0; b.changed {
			b.left = glance
		} else {
			b.start(v.state.Setup.Rules)
		}
		b.team = team
	}
	b.playing = playing
}

func (v *View) briefingCard(widest float64) card {
	b, setup := &v.news.briefing, &v.state.Setup
	spec := setup.Rules.Spec()
	color := readable(ColorOf(v.state, setup.You, world.Avatar))
	if b.changed {
		return newCard(widest, "Your team is now "+b.team, "", color, 3*b.left)
	}
	k := newCard(widest, spec.Title, "", paint.Ink, 3*b.left)
	if b.playing && b.team != "" {
		k.add("Your team: "+b.team, figure.In(color))
	}
	k.add(spec.Summary, plain.In(paint.Ink))
	k.add(setup.Rules.GoalText(), plain)
	return k
}
