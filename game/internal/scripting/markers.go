package scripting

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// hazardHitsPerSecond is how often a hazard does its damage.
const hazardHitsPerSecond = 4

var errTooManyMarks = fmt.Errorf("there may be %d markers and hazards at once: despawn those that are done with", world.MaxMarks)

// marker is what an actor has if it is a marker or a hazard: an entity with a place, but no body.
type marker struct {
	world.Mark
	carrier     *actor // nil unless it is carried
	carrierLife uint8
	carrierTeam world.Team
	damage      int // a second
}

// newMarker returns a marker as a script declares it.
func newMarker(s *script, at world.Vec) *marker {
	m := &marker{Mark: world.Mark{Shape: world.ShapeHazard, Color: s.color(), Label: cleanText(s.text("label"), world.MaxLabel),
		At: at, Radius: s.number("radius"), Outside: s.Settings["outside"].Bool()}, damage: int(s.number("damage"))}
	if s.Role == markerRole {
		m.Shape = world.Shape(slices.Index(world.ShapeNames[:], s.text("shape")))
	}
	return m
}

// addMarker returns nil if there is no room for another.
func (r *Runner) addMarker(s *script, m *marker) *actor {
	id := slices.Index(r.markers[:], nil)
	if id < 0 {
		return nil
	}
	m.ID, m.At = world.MarkID(id), inArena(m.At)
	a := &actor{runner: r, body: placeholder(m.At), script: s, marker: m}
	r.markers[id] = a
	a.publishMarker()
	r.spawnEntity(a, s.Kind.Name())
	return a
}

// coverRegions puts a hazard on each region that has its name.
func (r *Runner) coverRegions(s *script) {
	for _, region := range r.world.Level.Regions {
		if strings.EqualFold(region.Name, s.Kind.Name()) {
			m := newMarker(s, world.At(region.Box.Center()))
			m.Box = world.Vec{X: region.Box.W, Y: region.Box.H}
			r.addMarker(s, m)
		}
	}
}

func inArena(at world.Vec) world.Vec {
	return world.Vec{X: min(max(at.X, 0), levels.Width), Y: min(max(at.Y, 0), levels.Height)}
}

// publishMarker copies a marker to the world's objectives, rounded as the wire rounds it.
func (a *actor) publishMarker() {
	whole := func(v world.Vec) world.Vec { return inArena(world.Vec{X: math.Round(v.X), Y: math.Round(v.Y)}) }
	mark := a.marker.Mark
	mark.At, mark.Box, mark.Radius, mark.Progress = whole(mark.At), whole(mark.Box), math.Round(mark.Radius), math.Round(100*mark.Progress)/100
	if mark.Carrier = world.Nobody; a.marker.carrier != nil {
		mark.Carrier = a.marker.carrier.body.ID
	}
	a.runner.world.Objectives.SetMark(mark)
}

// resize makes a marker a circle that reaches a radius after some ticks.
func (a *actor) resize(radius float64, ticks int) {
	m, now := a.marker, a.runner.world.Tick
	if m.Box, m.Resize = (world.Vec{}), (world.Resize{}); ticks == 0 {
		m.Radius = radius
	} else {
		m.Resize = world.Resize{From: math.Round(m.Radius), To: math.Round(radius), Began: now, Ends: now.Add(ticks)}
	}
}

// putDown sets a marker down at a place.
func (a *actor) putDown(at world.Vec) {
	a.body.Pos = inArena(at)
	a.marker.At, a.marker.carrier = a.body.Pos, nil
	a.publishMarker()
}

// updateMarkers resizes the markers, moves what is carried, and drops it where its carrier died, left, changed sides or entered anew.
func (r *Runner) updateMarkers() {
	for _, a := range r.markers {
		if a == nil {
			continue
		}
		if a.marker.Advance(r.world.Tick, 0); a.marker.carrier == nil {
			continue
		}
		if who := a.marker.carrier; who.body.Active && who.body.Life == a.marker.carrierLife && who.body.Team == a.marker.carrierTeam {
			a.body.Pos = who.body.Pos
		} else {
			a.putDown(a.body.Pos)
			r.signal(dropEvent, who.entity.Value(), a.entity.Value())
		}
	}
}

// applyHazards lets each hazard hurt the avatars and drones whose centres are in it.
func (r *Runner) applyHazards() {
	const every = world.TickRate / hazardHitsPerSecond
	if r.world.Tick%every != 0 {
		return
	}
	nth := int(r.world.Tick / every % hazardHitsPerSecond)
	for _, a := range r.markers {
		if a == nil || a.marker.damage == 0 || a.marker.carrier != nil {
			continue
		}
		m := a.marker
		damage := m.damage*(nth+1)/hazardHitsPerSecond - m.damage*nth/hazardHitsPerSecond // whole numbers that add up
		reach := max(m.Radius, m.Box.Len()/2)
		if m.Outside {
			reach = world.MaxReach
		}
		r.found = r.world.Near(r.found[:0], m.At, reach, world.MaxBodies)
		for _, b := range r.found {
			if b.Kind.Moves() && m.Covers(b.Pos, 0) {
				r.world.Burn(b, damage)
			}
		}
	}
}
