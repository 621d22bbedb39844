package world

import (
	"math"
	"slices"

	"deadreckon/levels"
)

// RespawnTicks is how long an avatar stays dead, unless the mode says otherwise.
const RespawnTicks = 2 * TickRate

const (
	shieldTicks = 3 * TickRate / 2
	// searchEvery is the fewest ticks between two searches for one avatar's safest spawn point, which are slow.
	searchEvery = TickRate / 4
)

// entry is an avatar's coming respawn.
type entry struct {
	due    bool
	at     Tick
	timed  bool // by the mode
	placed bool // likewise
	place  Vec
}

// Respawn has an avatar enter anew after some ticks, at a place or with nil at a safe one. It is out of the arena until then.
func (w *World) Respawn(b *Body, ticks int, place *Vec) {
	if b.Control == Puppet || w.Round.Over {
		return
	}
	if ticks > 0 {
		w.withdraw(b)
	}
	if b.Out, b.entry = false, (entry{due: true, at: w.Tick.Add(ticks), timed: true}); place != nil {
		b.entry.placed, b.entry.place = true, *place
	}
}

// Eliminate takes an avatar out of the round, with no death, until Respawn.
func (w *World) Eliminate(b *Body) {
	if b.Control != Puppet && !w.Round.Over && !b.Out {
		w.withdraw(b)
		b.Out, b.Lasted, b.entry = true, w.played()-b.Away, entry{}
	}
}

// Returns gives the tick at which an avatar is to enter, if its mode has chosen one.
func (b *Body) Returns() (Tick, bool) { return b.entry.at, b.entry.timed }

func (w *World) withdraw(b *Body) {
	if b.Active {
		b.Health, b.Active, b.changedAt, b.Vel = 0, false, w.Tick, Vec{}
	}
}

// Shielded reports whether b has just entered, so that shots pass through it. Firing ends that.
func (w *World) Shielded(b *Body) bool { return b.Kind == Avatar && b.shieldUntil.Since(w.Tick) > 0 }

func (w *World) respawn() {
	for _, b := range w.avatars {
		switch entry := b.entry; {
		case !entry.due || w.Round.Over || w.Tick.Since(entry.at) < 0:
		case entry.placed:
			w.spawnAt(b, entry.place)
		case w.Tick.Since(b.searchedAt) >= searchEvery:
			w.spawn(b)
		}
	}
}

// spawn enters b at the safest spawn point, with some chance so that it cannot be camped.
func (w *World) spawn(b *Body) {
	var best Vec
	bestSafety := math.Inf(-1)
	for _, point := range w.Level.Spawns {
		at := At(point.At)
		safety := w.safety(b, at) * (1 + w.random.Float64()/4)
		if point.Team != 0 && w.Rules.HasTeam(b.Team) && Team(point.Team) != b.Team {
			safety -= 10 * levels.Width
		}
		if slices.ContainsFunc(w.Objectives.Marks, func(m Mark) bool { return m.Shape == ShapeHazard && m.Covers(at, 0) }) {
			safety -= 5 * levels.Width
		}
		if safety > bestSafety {
			best, bestSafety = at, safety
		}
	}
	b.searchedAt = w.Tick
	w.spawnAt(b, best)
}

func (w *World) spawnAt(b *Body, at Vec) {
	w.Teleport(b, at)
	b.shieldUntil, b.pushes = w.Tick.Add(shieldTicks), nil
	b.Aim = Angle(Middle().Sub(at))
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
