package world

import (
	"math"
	"slices"

	"deadreckon/levels"
)

// RespawnTicks is how long an avatar stays dead.
const RespawnTicks = 2 * TickRate

const shieldTicks = 3 * TickRate / 2

// AddAvatar adds an avatar, or returns nil if no ID is free. Any but a puppet enters at once.
func (w *World) AddAvatar(name string, control Control) *Body {
	return w.AddAvatarAs(name, control, Nobody, Loners)
}

// AddAvatarAs is AddAvatar for one who has played before. It gets the ID if that
// is free and the team if the mode has it, and otherwise what a newcomer would.
func (w *World) AddAvatarAs(name string, control Control, id ID, team Team) *Body {
	if id >= MaxAvatars || w.byID[id] != nil {
		// A winner who has left is still the winner, so that ID is not dealt again.
		for id = 0; w.byID[id] != nil || id == w.Round.Winner; id++ {
			if id == MaxAvatars-1 {
				return nil
			}
		}
	}
	if !w.Rules.HasTeam(team) {
		team = w.smallerTeam(control)
	}
	b := &Body{ID: id, Kind: Avatar, Name: name, Control: control, Team: team}
	w.insert(b)
	if control != Puppet {
		w.spawn(b)
	}
	return b
}

// SetTeam moves an avatar to the other side, where it enters anew if it is alive.
// It reports false if the mode has no such team, or the round is over.
func (w *World) SetTeam(b *Body, team Team) bool {
	if !w.Rules.HasTeam(team) || w.Round.Over {
		return false
	}
	if b.Team != team {
		if b.Team = team; b.Active && b.Control != Puppet {
			w.spawn(b)
		}
	}
	return true
}

// RemoveAvatar takes an avatar out of the round. Its projectiles fly on, for nobody's score.
func (w *World) RemoveAvatar(b *Body) {
	isB := func(other *Body) bool { return other == b }
	w.bodies, w.avatars = slices.DeleteFunc(w.bodies, isB), slices.DeleteFunc(w.avatars, isB)
	w.byID[b.ID], b.Active = nil, false
	w.record(Event{Kind: Removed, Actor: b.ID})
}

// smallerTeam returns the smaller side; of two equal ones, that with fewer of the newcomer's sort.
func (w *World) smallerTeam(control Control) Team {
	switch w.Rules.Spec().Sides {
	case Together:
		return Blue
	case TwoTeams:
		var weight [Swarm]int
		for _, b := range w.avatars {
			weight[b.Team] += MaxAvatars
			if b.Control == control {
				weight[b.Team]++
			}
		}
		if weight[Orange] < weight[Blue] {
			return Orange
		}
		return Blue
	}
	return Loners
}

// Place moves a puppet on the next step. If it was absent, or jumps, it enters there anew.
func (w *World) Place(puppet *Body, at Vec, jump bool) {
	if !Finite(at) {
		return
	}
	at = Vec{X: min(max(at.X, 0), levels.Width), Y: min(max(at.Y, 0), levels.Height)}
	if jump || !puppet.Active {
		w.beginLife(puppet, at)
	}
	puppet.placed = at
}

// Teleport starts a new life of an avatar at the nearest place where it fits.
func (w *World) Teleport(b *Body, to Vec) { w.beginLife(b, w.Terrain.Nearest(to, b.Kind.Spec().Width)) }

// Relocate is Teleport for an avatar that keeps its health and weapons.
func (w *World) Relocate(b *Body, to Vec) {
	health, weapon, ammo, ready := b.Health, b.Weapon, b.Ammo, b.readyAt
	w.Teleport(b, to)
	b.Health, b.Weapon, b.Ammo, b.readyAt = health, weapon, ammo, ready
}

// Use records that an avatar pressed the use key, for scripts to act on.
func (w *World) Use(b *Body) {
	if b.Active {
		w.record(Event{Kind: Used, Actor: b.ID, At: b.Pos})
	}
}

// Shielded reports whether b has just entered, so that shots pass through it. Firing ends that.
func (w *World) Shielded(b *Body) bool { return b.Kind == Avatar && b.shieldUntil.Since(w.Tick) > 0 }

func (w *World) respawn() {
	for _, b := range w.avatars {
		if !b.Active && b.Control != Puppet && !w.Round.Over && w.Tick.Since(b.changedAt) >= RespawnTicks {
			w.spawn(b)
		}
	}
}

// spawn enters b at the safest spawn point, with some chance so that it cannot be camped.
func (w *World) spawn(b *Body) {
	var best Vec
	bestSafety := math.Inf(-1)
	for _, point := range w.Level.Spawns {
		safety := w.safety(b, At(point.At)) * (1 + w.random.Float64()/4)
		if point.Team != 0 && w.Rules.HasTeam(b.Team) && Team(point.Team) != b.Team {
			safety -= 10 * levels.Width
		}
		if safety > bestSafety {
			best, bestSafety = At(point.At), safety
		}
	}
	w.Teleport(b, best)
	b.shieldUntil = w.Tick.Add(shieldTicks)
	b.Aim = Angle(Middle().Sub(best))
	w.record(Event{Kind: Spawned, Actor: b.ID, At: b.Pos})
}

// safety is the distance from a place to the nearest enemy; an avatar or turret in plain sight counts as twice as near.
func (w *World) safety(b *Body, at Vec) float64 {
	nearest := float64(levels.Width)
	for _, other := range w.bodies {
		if !other.Active || other == b {
			continue
		}
		distance := other.Pos.Dist(at)
		switch {
		case !b.Opposes(other):
			if other.Kind != Avatar || distance > 2*b.Radius() {
				continue
			}
			distance += 100 // a friend who stands on the point only makes it less attractive
		case !other.Kind.IsDrone() && distance/2 < nearest && w.Terrain.Sees(at, other.Pos):
			distance /= 2
		}
		nearest = min(nearest, distance)
	}
	return nearest
}
