// Package world holds the rules of a match: movement, weapons, damage, rounds
// and score. It does no I/O, and all its chance comes from a seed.
//
// A World decides nothing for its bodies. Between two calls of Step, whoever
// controls a body (the host for a player, a script for the rest) sets its Steer
// and Aim and calls Fire, Give or SetActive. Step then moves everything, flies
// the projectiles and advances the round. What happened is listed by Events
// until Flush.
//
// What a scripted mode can do to players is in kit.go, motion.go, spawning.go and wounds.go.
//
// A mode is one file (mode.go has the interface), and a weapon one row of weapons.go.
//
// Lag compensation is in lag_compensation.go and impacts.go, on the past positions of history.go.
//
// Terrain is the part that clients share: they predict their own avatar and
// judge their own shots with the same code as the host.
package world

import "deadreckon/net/reckon"

// The world measures in the reckoner's units.
type (
	Vec  = reckon.Vec
	ID   = reckon.ID
	Tick = reckon.Tick
)

// Nobody is the ID of no body.
const Nobody = reckon.Nobody

// TickRate is the number of steps in a second.
const TickRate = reckon.TickRate
