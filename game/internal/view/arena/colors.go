package arena

import (
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// ColorOf returns the color of a body of some kind. Sky is the player's own, or
// the blue team's, and orange is every other avatar's.
func ColorOf(cl *client.Client, id world.ID, kind world.Kind) paint.Color {
	switch kind {
	case world.Gnat:
		return paint.Pink
	case world.Spitter:
		return paint.Yellow
	case world.Brute:
		return paint.Red
	case world.Turret:
		if cl.Setup().Rules.FixtureTeam() == world.Blue {
			return paint.Sky
		}
		return paint.Red
	case world.Avatar:
		if team := cl.Player(id).Team; team == world.Blue || team == world.Loners && id == cl.Setup().You {
			return paint.Sky
		}
		return paint.Orange
	}
	return paint.Muted
}

// shooterColor returns the color of whoever fired a weapon, who may be gone by now.
func (v *View) shooterColor(id world.ID, weapon world.Weapon) paint.Color {
	for _, kind := range [...]world.Kind{world.Gnat, world.Spitter, world.Brute, world.Turret} {
		if kind.Spec().Weapon == weapon {
			return ColorOf(v.client, id, kind)
		}
	}
	return ColorOf(v.client, id, world.Avatar)
}

func itemColor(item levels.Item) paint.Color {
	switch item {
	case levels.Health:
		return paint.Green
	case levels.Scatter:
		return paint.Yellow
	case levels.Rocket:
		return paint.Red
	}
	return paint.Blue.Mix(paint.Ink, 0.25)
}

const lowHealth = 0.3

func healthColor(share float64) paint.Color {
	switch {
	case share <= lowHealth:
		return paint.Danger
	case share <= 2*lowHealth:
		return paint.Warning
	}
	return paint.Good
}
