package world

import (
	"math"
	"slices"
)

const (
	nestSpread    = 20  // cells
	nestClearance = 150 // cells; drones prefer a nest with no avatar this near
	topUpPerTick  = 10  // drones that enter in a tick when their number is held

	// idReuseTicks keeps a dead drone's ID unused until claims and events that name it have aged out.
	idReuseTicks = maxRewindTicks
)

// topUpDrones keeps the number of drones at Rules.Drones, in any mode.
func (w *World) topUpDrones() {
	for range min(w.Rules.Drones-len(w.Drones()), topUpPerTick) {
		w.spawnDrone(w.droneKind(math.MaxInt))
	}
}

// droneKind brings in spitters with the second wave and brutes with the third.
func (w *World) droneKind(wave int) Kind {
	switch roll := w.random.IntN(10); {
	case roll == 0 && wave >= 3:
		return Brute
	case roll <= 2 && wave >= 2:
		return Spitter
	}
	return Gnat
}

// spawnDrone adds a drone at a nest, if there is room.
func (w *World) spawnDrone(kind Kind) bool {
	b := w.newDrone()
	if b == nil {
		return false
	}
	width := kind.Spec().Width
	scatter := Heading(2 * math.Pi * w.random.Float64()).Scale(nestSpread * w.random.Float64())
	w.placeDrone(b, kind, w.pickBreed(), w.Terrain.Slide(w.Terrain.Nearest(w.pickNest(), width), scatter, width))
	return true
}

// AddDrone adds a drone of a breed, or with nil of a built-in kind, at the
// nearest place where it fits. It returns nil if there is no room.
func (w *World) AddDrone(kind Kind, breed *BreedSpec, at Vec) *Body {
	b := w.newDrone()
	if b != nil {
		w.placeDrone(b, kind, breed, w.Terrain.Nearest(at, kind.Spec().Width))
	}
	return b
}

// RemoveDrone takes a drone away at the end of the step, with no death and no score.
func (w *World) RemoveDrone(b *Body) { b.Active, b.changedAt = false, w.Tick }

// newDrone returns a blank body with a free ID, or nil.
func (w *World) newDrone() (b *Body) {
	switch {
	case !w.roomForDrone():
	case len(w.deadDrones) > 0 && w.Tick.Since(w.deadDrones[0].changedAt) >= idReuseTicks:
		b = w.deadDrones[0]
		w.deadDrones = slices.Delete(w.deadDrones, 0, 1)
		*b = Body{ID: b.ID, history: b.history}
	case w.droneIDs < w.droneIDLimit():
		b = &Body{ID: FirstDrone + ID(w.droneIDs)}
		w.droneIDs++
	}
	return b
}

func (w *World) placeDrone(b *Body, kind Kind, breed *BreedSpec, at Vec) {
	if b.Kind, b.Breed, b.Team = kind, breed, Swarm; breed != nil {
		b.Kind = breed.Like
	}
	w.publishBreed(b)
	w.insert(b)
	w.beginLife(b, at)
}

// pickNest tries a few times for a nest with no avatar near.
func (w *World) pickNest() (nest Vec) {
	for range 4 {
		nest = At(w.Level.Nests[w.random.IntN(len(w.Level.Nests))])
		if !slices.ContainsFunc(w.avatars, func(b *Body) bool { return b.Active && b.Pos.Dist(nest) < nestClearance }) {
			break
		}
	}
	return nest
}

func (w *World) removeDeadDrones() {
	w.bodies = slices.DeleteFunc(w.bodies, func(b *Body) bool {
		if b.Active || !b.Kind.IsDrone() {
			return false
		}
		w.byID[b.ID], w.deadDrones = nil, append(w.deadDrones, b)
		w.record(Event{Kind: Removed, Actor: b.ID})
		return true
	})
}
