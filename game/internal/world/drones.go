package world

import (
	"math"
	"slices"
)

const (
	nestSpread    = 20  // cells
	nestClearance = 150 // cells; drones prefer a nest with no avatar this near
	heldPerTick   = 10  // drones that enter in a tick when their number is held

	// idRestTicks keeps a dead drone's ID unused until claims and events that name it have aged out.
	idRestTicks = rewindTicks
)

// holdDrones keeps their number at Rules.Drones, in any mode.
func (w *World) holdDrones() {
	for range min(w.Rules.Drones-len(w.Drones()), heldPerTick) {
		w.hatch(w.droneKind(math.MaxInt))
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

// hatch enters a drone at a nest, if an ID is free.
func (w *World) hatch(kind Kind) bool {
	b := w.freeDrone()
	if b == nil {
		return false
	}
	width := kind.Spec().Width
	scatter := Heading(2 * math.Pi * w.random.Float64()).Scale(nestSpread * w.random.Float64())
	w.enterDrone(b, kind, w.pickBreed(), w.Terrain.Slide(w.Terrain.Nearest(w.quietNest(), width), scatter, width))
	return true
}

// AddDrone enters a drone of a breed, or with nil of a built-in kind, at the
// nearest place where it fits. It returns nil if no ID is free.
func (w *World) AddDrone(kind Kind, breed *BreedSpec, at Vec) *Body {
	b := w.freeDrone()
	if b != nil {
		w.enterDrone(b, kind, breed, w.Terrain.Nearest(at, kind.Spec().Width))
	}
	return b
}

// RemoveDrone takes a drone away at the end of the step, with no death and no score.
func (w *World) RemoveDrone(b *Body) { b.Active, b.changedAt = false, w.Tick }

func (w *World) freeDrone() (b *Body) {
	switch {
	case len(w.retired) > 0 && w.Tick.Since(w.retired[0].changedAt) >= idRestTicks:
		b = w.retired[0]
		w.retired = slices.Delete(w.retired, 0, 1)
		*b = Body{ID: b.ID, trail: b.trail}
	case w.droneIDs < MaxDrones:
		b = &Body{ID: FirstDrone + ID(w.droneIDs)}
		w.droneIDs++
	}
	return b
}

func (w *World) enterDrone(b *Body, kind Kind, breed *BreedSpec, at Vec) {
	if b.Kind, b.Breed, b.Team = kind, breed, Swarm; breed != nil {
		b.Kind = breed.Like
	}
	w.noteBreed(b)
	w.insert(b)
	w.enter(b, at)
}

func (w *World) quietNest() (nest Vec) {
	for range 4 {
		nest = At(w.Level.Nests[w.random.IntN(len(w.Level.Nests))])
		if !slices.ContainsFunc(w.avatars, func(b *Body) bool { return b.Active && b.Pos.Dist(nest) < nestClearance }) {
			break
		}
	}
	return nest
}

func (w *World) retireDrones() {
	w.bodies = slices.DeleteFunc(w.bodies, func(b *Body) bool {
		if b.Active || !b.Kind.IsDrone() {
			return false
		}
		w.byID[b.ID], w.retired = nil, append(w.retired, b)
		w.record(Event{Kind: Removed, Actor: b.ID})
		return true
	})
}
