package tour

import (
	"math"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// These run on the host, before each step.

// place puts the named puppet somewhere, and adds it if it is new.
func place(w *world.World, name string, at world.Vec) *world.Body {
	for _, b := range w.Avatars() {
		if b.Control == world.Puppet && b.Name == name {
			w.Place(b, at, false)
			return b
		}
	}
	b := w.AddAvatar(name, world.Puppet)
	w.Place(b, at, true)
	return b
}

// reflection mirrors a place top to bottom, which keeps both on an upright phone's screen.
func reflection(at world.Vec) world.Vec { return world.Vec{X: at.X, Y: levels.Height - at.Y} }

// echo mirrors the player, and never runs faster than an avatar. At a low frame rate the player's
// moves come late and their avatar leaps on the host, which the figures would blame on reckoning.
func echo() func(*world.World) {
	at := reflection(belowMiddle)
	return func(w *world.World) {
		if you := player(w); you != nil {
			way := reflection(you.Pos).Sub(at)
			at = at.Add(way.Unit().Scale(min(way.Len(), world.Avatar.Spec().Speed/world.TickRate)))
			place(w, "Echo", at).Aim = -you.Aim
		}
	}
}

// swingingEcho follows on a spring. Keys make sharp corners, and those cost one update at any threshold; curves do not.
func swingingEcho() func(*world.World) {
	const stiffness, damping, dt = 16, 5, 1.0 / world.TickRate
	at, velocity := reflection(belowMiddle), world.Vec{}
	return func(w *world.World) {
		if you := player(w); you != nil {
			pull := reflection(you.Pos).Sub(at).Scale(stiffness).Sub(velocity.Scale(damping))
			velocity = velocity.Add(pull.Scale(dt))
			at = w.Terrain.Nearest(at.Add(velocity.Scale(dt)), world.Avatar.Spec().Width)
			place(w, "Echo", at).Aim = -you.Aim
		}
	}
}

// run sends a puppet round a loop of corners at an avatar's speed.
func run(w *world.World, name string, corners ...world.Vec) {
	length := 0.0
	for i, corner := range corners {
		length += corner.Dist(corners[(i+1)%len(corners)])
	}
	along := math.Mod(float64(w.Tick)*world.Avatar.Spec().Speed/world.TickRate, length)
	for i, from := range corners {
		leg := corners[(i+1)%len(corners)].Sub(from)
		if along <= leg.Len() {
			place(w, name, from.Add(leg.Unit().Scale(along))).Aim = world.Angle(leg)
			return
		}
		along -= leg.Len()
	}
}

// runners go round circles, each wider than the last by spread. With none, only their distance tells them apart.
func runners(spread float64) func(*world.World) {
	return func(w *world.World) { runCircles(w, spread) }
}

func runCircles(w *world.World, spread float64) {
	for i, name := range []string{"Alfa", "Bravo", "Charlie", "Delta", "Foxtrot", "Golf"} {
		center := world.Vec{X: 160 + 340*float64(i%3), Y: 200 + 350*float64(i/3)}
		var corners [72]world.Vec
		for k := range corners {
			corners[k] = center.Add(world.Heading(float64(i) + 2*math.Pi*float64(k)/float64(len(corners))).Scale(95 + spread*(float64(i)-2.5)))
		}
		run(w, name, corners[:]...)
	}
}

func target(w *world.World) { run(w, "Runner", world.Vec{X: 260, Y: 340}, world.Vec{X: 740, Y: 340}) }

func heal(w *world.World) {
	if you := player(w); you != nil && you.Active {
		you.Health = world.Avatar.Spec().Health
	}
}
