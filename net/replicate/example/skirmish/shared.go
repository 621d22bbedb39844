package main

import (
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// Aim is where a player faces. Status is what the others need to know of them.
type Aim struct {
	Angle float64 `step:"0.2"`
}
type Status struct {
	Aim           Aim
	Health, Score int
}

// Shot goes to the host, with what it hit on the shooter's screen. Tracer goes to everyone.
type Shot struct {
	Life   uint8   // the shooter's
	Angle  float64 `step:"0.02"`
	Target replicate.Sighting
}
type Tracer struct {
	Shooter reckon.ID
	Angle   float64 `step:"0.02"`
	Length  float64 `step:"0.2"`
}

func (b Body) Place() (vec, uint8) { return b.Pos, b.Life }

func config(algorithm reckon.Algorithm) reckon.Config {
	c := reckon.DefaultConfig(algorithm).InUnits(bodyWidth)
	c.TickRate, c.Move = tickRate, slide
	return c
}
