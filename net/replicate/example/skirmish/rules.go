package main

import (
	"math"
	"math/rand/v2"

	"deadreckon/net/reckon"
)

// This file is the game. It would be the same with no network.

// Lengths are in metres.
const (
	tickRate = 30

	arenaWidth, arenaHeight = 24, 16

	bodyWidth   = 0.6
	speed       = 4.0 // a second
	shotRange   = 10
	boltSpeed   = 12 // a second
	boltRadius  = 0.08
	reloadTicks = tickRate / 3
	fullHealth  = 100
	damage      = 20
)

type vec = reckon.Vec

// pillars are round, and far enough apart that a body touches one at most.
var pillars = []vec{{X: 6, Y: 4}, {X: 18, Y: 4}, {X: 12, Y: 8}, {X: 6, Y: 12}, {X: 18, Y: 12}}

const pillarRadius = 1.2

// Keys are those that a player holds.
type Keys struct{ Up, Down, Left, Right bool }

// Body is what keys move.
type Body struct {
	Pos  vec
	Life uint8 // counts its respawns
}

// walk returns a body after one tick, and the velocity that it tried.
func walk(b Body, k Keys) (Body, vec) {
	intent := vec{X: axis(k.Left, k.Right), Y: axis(k.Up, k.Down)}.Unit().Scale(speed)
	b.Pos = slide(b.Pos, intent.Scale(1.0/tickRate), bodyWidth)
	return b, intent
}

func axis(less, more bool) float64 {
	switch {
	case less && !more:
		return -1
	case more && !less:
		return 1
	}
	return 0
}

// slide moves a round body along the walls and the pillars.
func slide(at, by vec, width float64) vec {
	radius, steps := width/2, min(math.Ceil(by.Len()/(width/2)), 200)
	for range int(steps) {
		at = at.Add(by.Scale(1 / steps))
		for _, pillar := range pillars {
			if at.Dist(pillar) < pillarRadius+radius {
				at = pillar.Add(at.Sub(pillar).Unit().Scale(pillarRadius + radius))
			}
		}
		at = vec{X: min(max(at.X, radius), arenaWidth-radius), Y: min(max(at.Y, radius), arenaHeight-radius)}
	}
	return at
}

func heading(angle float64) vec { return vec{X: math.Cos(angle), Y: math.Sin(angle)} }

func angleOf(v vec) float64 { return math.Atan2(v.Y, v.X) }

// strike returns how far a shot goes before it meets a circle, or +Inf.
func strike(from, way, centre vec, radius float64) float64 {
	along := centre.Sub(from).Dot(way)
	if off := centre.Dist(from.Add(way.Scale(along))); along >= 0 && off <= radius {
		return max(along-math.Sqrt(radius*radius-off*off), 0)
	}
	return math.Inf(1)
}

// reach returns how far a shot goes if it meets no body.
func reach(from, way vec) float64 {
	length := float64(shotRange)
	for _, pillar := range pillars {
		length = min(length, strike(from, way, pillar, pillarRadius))
	}
	return length
}

// canHit reports whether any shot from one place could hit a body at another.
func canHit(from, target vec) bool {
	way := target.Sub(from).Unit()
	side := vec{X: -way.Y, Y: way.X}.Scale(bodyWidth / 2)
	clear := func(to vec) bool { return reach(from, to.Sub(from).Unit()) >= from.Dist(to)-bodyWidth }
	return clear(target) || clear(target.Add(side)) || clear(target.Sub(side))
}

// weapon is what a player fires in a frame.
type weapon uint8

const (
	noWeapon weapon = iota
	rifle
	launcher // of bolts
)

// fighter is a player as the host has them.
type fighter struct {
	Body
	vel           vec
	health, score int
	reload        int       // ticks; it may run a little ahead, since shots arrive unevenly
	firedDead     [256]bool // by a bolt's number: they had died before it reached the host
}

func (f *fighter) respawn(random *rand.Rand) {
	place := vec{X: random.Float64() * arenaWidth, Y: random.Float64() * arenaHeight}
	f.Body, f.vel, f.health = Body{slide(place, vec{X: 0.01}, bodyWidth), f.Life + 1}, vec{}, fullHealth
}

func (f *fighter) moveTo(from, to Body) {
	f.Body, f.vel, f.reload = to, to.Pos.Sub(from.Pos).Scale(tickRate), max(f.reload-1, 0)
}

// fire reports whether the gun was ready.
func (f *fighter) fire() bool {
	if f.reload > reloadTicks/2 {
		return false
	}
	f.reload += reloadTicks
	return true
}

func (f *fighter) wound(target *fighter, random *rand.Rand) {
	if target.health -= damage; target.health <= 0 {
		f.score++
		target.respawn(random)
	}
}
