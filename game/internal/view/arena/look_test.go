package arena

import (
	"image/color"
	"maps"
	"slices"
	"testing"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

func TestTouchControlsCoverNothingAtAnySize(t *testing.T) {
	for short := 320.0; short <= 1100; short += 13 {
		for long := max(560, short); long <= 1400; long += 17 {
			for _, size := range [][2]float64{{short, long}, {long, short}} {
				screen := paint.NewScreen(size[0], size[1], 2)
				whole := screen.Bounds()
				legend, panel := whole, whole
				if legend.CutBottom(57); whole.W > whole.H {
					panel.CutRight(min(290, whole.W/2))
				} else {
					panel.CutTop(0.48 * whole.H)
				}
				for i, field := range []paint.Rect{whole, legend, panel} {
					if problem := checkTouchLayout(screen, field, i < 2); problem != "" {
						t.Fatalf("%v, in %v: %s", size, field, problem)
					}
				}
			}
		}
	}
}

// With no panel open, the controls must keep off the arena altogether, and so off the scoreboard and the avatar.
func checkTouchLayout(screen paint.Screen, field paint.Rect, roomy bool) string {
	l := PlaceTouchControls(screen, field, 4, true)
	placed, sticks := arrange(screen, l.Arena, true, world.Middle()), l.Sticks
	slots := maps.Collect((&View{layout: placed, state: new(display.State)}).slots)
	parts := slices.Concat(l.Buttons, []paint.Rect{sticks.CutLeft(controls.StickSize), sticks.CutRight(controls.StickSize)})
	if len(l.Buttons) != 4 || roomy && (l.Sticks.Empty() || placed.view.Scale < leastTouchScale) {
		return "a control is missing, or the world is too small"
	}
	for i, part := range parts {
		part = part.Inset(0.01, 0.01)
		switch {
		case part.Empty():
		case !field.Holds(part):
			return "a control is off the screen"
		case slices.ContainsFunc(parts[:i], part.Overlaps):
			return "a control covers another"
		case part.Overlaps(placed.top) || part.Overlaps(placed.bottom):
			return "a control covers a bar"
		case i >= len(l.Buttons) && slices.ContainsFunc(world.Arsenal(), func(w world.Weapon) bool {
			return fingerReach(slots[w]).Inset(0, 0.01).Contains(part.Center())
		}):
			return "a thumb on a stick picks a weapon"
		case part.Overlaps(l.Arena) && (i < len(l.Buttons) || roomy):
			return "a control covers the arena"
		}
	}
	return ""
}

func TestEachLevelHasItsOwnLookAndAnyLookStaysReadable(t *testing.T) {
	var all []*levels.Level
	for _, name := range levels.All() {
		level, err := levels.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, level)
	}
	patterns, palettes := map[levels.Pattern]bool{}, map[Palette]bool{}
	for _, level := range all {
		patterns[level.Look.Pattern], palettes[PaletteOf(level)] = true, true
	}
	if len(patterns) < 5 || len(palettes) < 5 {
		t.Errorf("the levels have %d floors and %d palettes", len(patterns), len(palettes))
	}
	for _, pattern := range levels.Patterns() {
		if floors[pattern] == nil {
			t.Errorf("%s is not drawn", pattern)
		}
	}
	for _, c := range []color.RGBA{{}, {0, 0, 0, 255}, {255, 255, 255, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}} {
		all = append(all, &levels.Level{Name: "plain", Look: levels.Look{Floor: c, Wall: c, Accent: c}})
	}
	for _, level := range all {
		p := PaletteOf(level)
		if got := paint.Contrast(p.Wall, p.Floor); got < 1.5 {
			t.Errorf("%s %v: walls and floor have a contrast of %.2f", level.Name, level.Look, got)
		}
		for _, signal := range paint.PlayerColors {
			if got := paint.Contrast(signal, p.Floor); got < 3 {
				t.Errorf("%s %v: %v has a contrast of %.2f with the floor", level.Name, level.Look, signal, got)
			}
		}
	}
}

// Colors repeat beyond eight players, and some eyes see none, so the shapes must differ by themselves.
func TestShapesDifferInOutline(t *testing.T) {
	covers := func(shape [][]paint.Vec, p paint.Vec) bool {
		return slices.ContainsFunc(shape, func(part []paint.Vec) bool {
			var left, right bool
			for i, corner := range part {
				side := paint.Across(part[(i+1)%len(part)].Sub(corner)).Dot(p.Sub(corner))
				left, right = left || side < 0, right || side > 0
			}
			return left != right
		})
	}
	names := room.EmblemShapes()
	if len(names) != len(shapes) || len(room.EmblemColors()) != len(paint.PlayerColors) {
		t.Fatal("the emblems' names and looks differ in number")
	}
	for i, a := range shapes {
		for j, b := range shapes[:i] {
			var either, one float64
			for k := range 60 * 60 {
				p := paint.V(float64(k%60)/20-1.5, float64(k/60)/20-1.5)
				if covers(a, p) || covers(b, p) {
					if either++; covers(a, p) != covers(b, p) {
						one++
					}
				}
			}
			if one/either < 0.14 {
				t.Errorf("%s and %s differ in only %.0f%% of their area", names[i], names[j], 100*one/either)
			}
		}
	}
}

func TestEveryPageOfTheScoresHasTheOwnLineAndEveryLineHasAPage(t *testing.T) {
	for _, count := range []int{1, 6, 13, 64, world.MaxAvatars} {
		r := new(display.State)
		for id := range world.ID(count) {
			r.Roster[id].ID, r.Roster[id].Name = id, "Ann"
		}
		for _, size := range []paint.Vec{{X: 300, Y: 90}, {X: 300, Y: 400}, {X: 570, Y: 180}, {X: 960, Y: 640}} {
			for _, r.Setup.You = range []world.ID{0, world.ID(count / 2), world.ID(count - 1), world.Nobody} {
				scores, seen := FitScores(r, size.X, size.Y), map[int]bool{}
				for page := range scores.Pages() {
					listed := scores.listed(page)
					for _, i := range listed {
						seen[i] = true
					}
					if len(listed) > scores.rows*scores.columns || r.Setup.You != world.Nobody && !slices.Contains(listed, int(r.Setup.You)) {
						t.Errorf("player %d of %d in %v: page %d lists %v", r.Setup.You, count, size, page, listed)
					}
				}
				if w, h := scores.Size(); len(seen) != count || w > size.X || h > size.Y || size.X > 900 && count <= 64 && scores.Pages() > 1 {
					t.Errorf("%d players in %v: %d are listed, on %d pages of %v by %v", count, size, len(seen), scores.Pages(), w, h)
				}
			}
		}
	}
}
