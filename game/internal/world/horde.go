package world

import (
	"math"
	"slices"
)

const (
	waveBreakTicks = 3 * TickRate
	nestSpread     = 20  // cells
	nestClearance  = 150 // cells; drones prefer a nest with no avatar this near
	heldPerTick    = 10  // drones that enter in a tick when their number is held

	// idRestTicks keeps a dead drone's ID unused until claims and events that name it have aged out.
	idRestTicks = rewindTicks
)

// horde is the state of the waves.
type horde struct {
	waiting    int // drones of this wave that have yet to enter
	nextWave   Tick
	losses     int
	mostAllies int
	dealt      int // drone IDs used so far
}

func (w *World) waveBeaten() bool { return w.horde.waiting == 0 && len(w.Drones()) == 0 }

func (w *World) stepHorde() {
	h := &w.horde
	switch {
	case w.Round.Over:
	case !w.inWaves():
		for range min(w.Rules.Drones-len(w.Drones()), heldPerTick) {
			w.hatch(w.droneKind(math.MaxInt))
		}
	case !w.waveBeaten():
		h.nextWave = w.Tick.Add(waveBreakTicks)
		// A wave pours in over some ten seconds, whatever its size.
		if h.waiting > 0 && w.random.IntN(10*TickRate) < max(w.waveSize(), TickRate) && w.hatch(w.droneKind(w.Round.Wave)) {
			h.waiting--
		}
	case w.Tick.Since(h.nextWave) >= 0:
		w.Round.Wave++
		h.waiting = w.waveSize()
	}
}

func (w *World) waveSize() int {
	return min((3+w.Round.Wave*(w.Round.Wave+7)/3)*(2+len(w.avatars))*2/3, MaxDrones/2)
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
	var b *Body
	switch {
	case len(w.retired) > 0 && w.Tick.Since(w.retired[0].changedAt) >= idRestTicks:
		b = w.retired[0]
		w.retired = slices.Delete(w.retired, 0, 1)
		*b = Body{ID: b.ID, trail: b.trail}
	case w.horde.dealt < MaxDrones:
		b = &Body{ID: FirstDrone + ID(w.horde.dealt)}
		w.horde.dealt++
	default:
		return false
	}
	b.Kind, b.Team = kind, Swarm
	width := kind.Spec().Width
	scatter := Heading(2 * math.Pi * w.random.Float64()).Scale(nestSpread * w.random.Float64())
	w.insert(b)
	w.enter(b, w.Terrain.Slide(w.Terrain.Nearest(w.quietNest(), width), scatter, width))
	return true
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
