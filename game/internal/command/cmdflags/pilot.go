package cmdflags

import (
	"deadreckon/game/internal/autopilot"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
)

// Pilot declares the flag that chooses the autopilot.
func Pilot(flags *cli.Flags) func() (autopilot.Style, error) {
	var style autopilot.Style
	flags.WordVar((*string)(&style), "pilot", string(autopilot.Keys), "the autopilot: keys moves in eight directions; twitch strafes and dodges")
	return func() (autopilot.Style, error) {
		return style, asUsage(session.OneOf("pilot", style, autopilot.Styles()))
	}
}
