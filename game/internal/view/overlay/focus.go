package overlay

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// maxTraced is the most things with traces and markers. More would hide the game, and each other.
const maxTraced = 16

// focus is which things the overlays are about.
type focus struct {
	traced    []candidate // avatars before drones, nearest first
	reckoned  int         // how many things there are to choose from
	told      []world.ID  // those of a guest's last samples
	inspected world.ID
	compared  world.ID
}

type candidate struct {
	id   world.ID
	kind world.Kind
	rank float64
}

// kind returns the kind of a thing, if it is traced.
func (f *focus) kind(id world.ID) (world.Kind, bool) {
	for _, c := range f.traced {
		if c.id == id {
			return c.kind, true
		}
	}
	return 0, false
}

func (f *focus) update(state *display.State, shown choice.Set) {
	eye := state.Eye
	f.traced, f.reckoned = f.traced[:0], 0
	if samples := state.Debug.Samples; len(samples) > 0 && !state.Setup.Local {
		f.told = f.told[:0]
		for _, sample := range samples {
			if !slices.Contains(f.told, sample.ID) {
				f.told = append(f.told, sample.ID)
			}
		}
	}
	f.chooseTraced(state.Things(), eye)
	if shown.Has(choice.Scheduler) && state.Thing(f.inspected) == nil && state.Player(f.inspected).Name == "" {
		f.inspected = nearest(state, func(t *display.Thing) float64 {
			switch {
			case !scripted(state, t):
				return math.Inf(1)
			case t.Kind.Moves():
				return t.Pos.Dist(eye)
			}
			return t.Pos.Dist(eye) + secondChoice
		})
	}
	if shown.Has(choice.Rivals) && (state.Player(f.compared).Name == "" || f.compared == state.Setup.You) {
		f.compared = nearest(state, func(t *display.Thing) float64 {
			if !hasRivals(t) {
				return math.Inf(1)
			}
			return t.Pos.Dist(eye)
		})
	}
}

// secondChoice, added to a distance, ranks a thing after all those without it.
const secondChoice = 1e4

func (f *focus) chooseTraced(things []display.Thing, eye paint.Vec) {
	for i := range things {
		t := &things[i]
		if t.Copy == nil {
			continue
		}
		f.reckoned++
		c := candidate{t.ID, t.Kind, t.Pos.Dist(eye)}
		if slices.Contains(f.told, t.ID) { // the host's choice is not quite this one, and has true paths
			c.rank /= 2
		}
		if t.Kind.IsDrone() {
			c.rank += secondChoice
		}
		if at, _ := slices.BinarySearchFunc(f.traced, c, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) }); at < maxTraced {
			f.traced = slices.Insert(f.traced[:min(len(f.traced), maxTraced-1)], at, c)
		}
	}
}

func scripted(state *display.State, t *display.Thing) bool {
	return t.Kind != world.Avatar || state.Player(t.ID).Control == world.Bot
}

func hasRivals(t *display.Thing) bool { return t.Kind == world.Avatar && !t.Own }

// nearest returns the thing at the least finite distance, or Nobody.
func nearest(state *display.State, distance func(*display.Thing) float64) world.ID {
	best, least, things := world.Nobody, math.Inf(1), state.Things()
	for i := range things {
		if d := distance(&things[i]); d < least {
			best, least = things[i].ID, d
		}
	}
	return best
}

// pick turns the shown overlays to the thing at a place, give or take some cells.
func (f *focus) pick(state *display.State, shown choice.Set, at paint.Vec, slack float64) {
	t := state.Thing(nearest(state, func(t *display.Thing) float64 {
		if t.Own || !extent(t).Inset(-slack, -slack).Contains(at) {
			return math.Inf(1)
		}
		return t.Pos.Dist(at)
	}))
	if t != nil && shown.Has(choice.Scheduler) && scripted(state, t) {
		f.inspected = t.ID
	}
	if t != nil && shown.Has(choice.Rivals) && hasRivals(t) {
		f.compared = t.ID
	}
}

func extent(t *display.Thing) paint.Rect {
	if t.Kind == world.Door {
		return paint.Rect(t.Fixture.Box)
	}
	return paint.Around(t.Pos, t.Kind.Spec().Width, t.Kind.Spec().Width)
}

// drawBrackets marks the inspected thing, if there is one.
func drawBrackets(c *paint.Canvas, t *display.Thing) {
	const arm = 7
	if t == nil {
		return
	}
	box := extent(t).Inset(-5, -5)
	for _, way := range [...]paint.Vec{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		corner := box.Center().Add(paint.V(way.X*box.W/2, way.Y*box.H/2))
		c.Line(corner, corner.Sub(paint.V(way.X*arm, 0)), 2*c.Point(), paint.Accent)
		c.Line(corner, corner.Sub(paint.V(0, way.Y*arm)), 2*c.Point(), paint.Accent)
	}
}
