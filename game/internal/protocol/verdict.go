package protocol

import "deadreckon/game/internal/world"

var verdictNames = [world.VerdictCount]string{
	world.Unclaimed: "no_hit", world.Counted: "counted", world.TooSoon: "too_soon", world.AlreadyDead: "already_dead",
	world.Unarmed: "unarmed", world.BadOrigin: "bad_origin", world.BadAim: "bad_aim", world.Blocked: "blocked",
	world.Unexplained: "unexplained", world.Missed: "missed", world.Moved: "moved", world.TooLate: "too_late",
}

// VerdictName returns a verdict's key in JSON.
func VerdictName(v world.Verdict) string { return verdictNames[v] }
