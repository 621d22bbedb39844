package overlay

import (
	"math"
	"slices"
	"testing"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

func TestCardsAndArenaTileAnyScreen(t *testing.T) {
	for _, size := range [][2]float64{{1000, 750}, {1333, 750}, {1800, 750}, {1280, 600}, {800, 600}, {700, 750}, {1000, 1400}, {390, 844}, {844, 390}, {340, 480}} {
		for shown := choice.None; shown <= choice.All; shown += choice.Of(choice.Traces) {
			o, area := New(), paint.R(10, 20, size[0], size[1])
			o.Shown, o.basis.config.Algorithm = shown, reckon.EPADR
			arena := o.Layout(area)
			parts, covered := slices.Concat([]paint.Rect{arena}, o.dock.places, o.dock.blanks), 0.0
			for i, part := range parts {
				covered += part.Intersect(area).W * part.Intersect(area).H
				if slices.ContainsFunc(parts[:i], part.Inset(0.01, 0.01).Overlaps) {
					t.Errorf("%v with %v: %v overlaps another of %v", size, shown, part, parts)
				}
			}
			if math.Abs(covered-area.W*area.H) > 0.01 {
				t.Errorf("%v with %v: %v do not cover the area", size, shown, parts)
			}
			if arena.W < area.W*0.4 || arena.H < area.H*0.5 {
				t.Errorf("%v with %v: only %v is left to play in", size, shown, arena)
			}
			for i, s := range o.dock.slots {
				if o.dock.places[i].Empty() && o.dock.tabs[i].Empty() {
					t.Errorf("%v with %v: %s cannot be reached", size, shown, s.name)
				}
			}
		}
	}
}

func TestTheUsualWindowShowsEveryCardAtOnce(t *testing.T) {
	o := New()
	o.Shown, o.basis.config.Algorithm = choice.Of(choice.Traces, choice.Rings, choice.Updates, choice.Network, choice.Scheduler, choice.Rivals), reckon.EPADR
	arena := o.Layout(paint.R(0, 0, levels.Width, levels.Height))
	if arena.W < 0.7*levels.Width || arena.H < 0.7*levels.Height {
		t.Errorf("the arena has only %v", arena)
	}
	for i, s := range o.dock.slots {
		if place := o.dock.places[i]; place.H < o.dock.height(s, place.W) {
			t.Errorf("%s has only %v", s.name, place)
		}
	}
}

func TestTabsTurnToWhatIsSwitchedOnOrTapped(t *testing.T) {
	o, phone := New(), paint.R(0, 0, 390, 844)
	index := func(name string) int {
		return slices.IndexFunc(o.dock.slots, func(s *slot) bool { return s.name == name })
	}
	inFront := func(name string) {
		t.Helper()
		if o.Layout(phone); o.dock.places[index(name)].Empty() {
			t.Errorf("%s is not in front: %v", name, o.dock.places)
		}
	}
	o.Shown.Toggle(choice.Network)
	inFront("Network")
	o.Shown.Toggle(choice.Scheduler)
	inFront("Scheduler")
	if !o.Click(o.dock.tabs[index("Inspector")].Center()) || o.Click(o.dock.arena.Center()) {
		t.Error("a tab should take a tap, and the arena should not")
	}
	inFront("Inspector")
	o.Shown.Toggle(choice.Scheduler)
	inFront("Network")
}
