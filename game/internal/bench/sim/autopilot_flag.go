package sim

import (
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
)

// AddPilotFlag declares the flag that chooses the autopilot.
func AddPilotFlag(flags *cli.Flags) func() (PilotStyle, error) {
	var style PilotStyle
	flags.WordVar((*string)(&style), "pilot", string(Keys), "the autopilot: keys moves in eight directions; twitch strafes and dodges; weak and strong aim worse and better")
	return func() (PilotStyle, error) {
		return style, cli.AsUsage(match.OneOf("pilot", style, append(PilotStyles(), Weak, Strong)))
	}
}
