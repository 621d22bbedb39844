package arena

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// modeColors are the shades of the colors that modes ask for.
var modeColors = [len(world.ColorNames)]paint.Color{
	world.ColorWhite: paint.Ink, world.ColorBlue: paint.Sky, world.ColorOrange: paint.Orange, world.ColorRed: paint.Red,
	world.ColorGreen: paint.Green, world.ColorYellow: paint.Yellow, world.ColorPink: paint.Pink, world.ColorPurple: paint.Violet,
}

// ModeColor returns the shade of a color that a mode asks for.
func ModeColor(color world.Color) paint.Color { return modeColors[int(color)%len(modeColors)] }

// ColorOf returns the color of a body of some kind. An avatar has its team's if
// two teams play, and otherwise its emblem's.
func ColorOf(state *display.State, id world.ID, kind world.Kind) paint.Color {
	switch {
	case kind.IsDrone():
		if breed, declared := state.Objectives.Breed(id); declared {
			return ModeColor(breed.Color)
		}
		return droneLookOf(kind).color
	case kind == world.Turret && state.Setup.Rules.FixtureTeam() == world.Blue:
		return paint.Sky
	case kind == world.Turret:
		return paint.Red
	case kind != world.Avatar || id >= world.MaxAvatars:
		return paint.Muted
	}
	switch team := state.Player(id).Team; {
	case !state.Setup.Rules.HasTeam(team):
		return emblemColor(EmblemOf(state, id))
	case team == world.Blue:
		return paint.Sky
	}
	return paint.Orange
}

// readable lightens a body's color enough for small text.
func readable(color paint.Color) paint.Color {
	return color.Mix(paint.Ink, paint.Clamp(0.45-color.Luminance()))
}

// shooterColor returns the color of whoever fired a shot, who may be gone by now.
func (v *View) shooterColor(id world.ID) paint.Color {
	if int(id) >= len(v.motions) {
		return paint.Muted
	}
	return ColorOf(v.state, id, v.motions[id].kind)
}

func itemColor(item levels.Item) paint.Color {
	if weapon, ok := world.ItemWeapon(item); ok {
		return lookOf(weapon).pickup
	}
	return paint.Green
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
