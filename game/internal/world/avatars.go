package world

import (
	"slices"

	"deadreckon/levels"
)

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
	b := &Body{ID: id, Kind: Avatar, Name: name, Control: control, Team: team, Away: w.played()}
	w.insert(b)
	if control != Puppet {
		w.spawn(b)
	}
	return b
}

// SetTeam moves an avatar to the other side, where it enters anew if it is alive.
// It reports false if the mode has no such team or chooses the sides itself, or the round is over.
func (w *World) SetTeam(b *Body, team Team) bool {
	if !w.Rules.HasTeam(team) || w.Round.Over || w.teamsAssigned {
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

// Use records that an avatar pressed the use key, for scripts to act on.
func (w *World) Use(b *Body) {
	if b.Active {
		w.record(Event{Kind: Used, Actor: b.ID, At: b.Pos})
	}
}
