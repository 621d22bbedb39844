package world

import (
	"slices"

	"deadreckon/levels"
)

// testLevel is open ground with a wall from (500, 0) to (525, 300), then a door
// down to (525, 375), and a health and a rocket pickup.
func testLevel() *levels.Level {
	level := &levels.Level{Name: "test",
		Spawns: []levels.Spawn{{At: levels.Point{X: 100, Y: 100}, Team: 1}, {At: levels.Point{X: 900, Y: 650}, Team: 2}},
		Nests:  []levels.Point{{X: 900, Y: 100}},
		Fixtures: []levels.Fixture{
			{Kind: levels.Door, Box: levels.Rect{X: 500, Y: 300, W: 25, H: 75}},
			{Kind: levels.Pickup, Item: levels.Health, Box: levels.Rect{X: 50, Y: 700}},
			{Kind: levels.Pickup, Item: "rocket", Box: levels.Rect{X: 150, Y: 700}},
		}}
	for row := range 12 {
		level.Walls[row][20] = true
	}
	return level
}

const testDoor, testHealth, testRocket = FirstFixture, FirstFixture + 1, FirstFixture + 2

// duel returns a world in which two avatars have stood at their places for over a second.
func duel(rules Rules, at, otherAt Vec) (w *World, a, b *Body) {
	w = New(testLevel(), rules, 0xFFFFFFC0, 1) // the tick wraps during every test
	a, b = w.AddAvatar("a", Person), w.AddAvatar("b", Person)
	w.Teleport(a, at)
	w.Teleport(b, otherAt)
	w.run(70)
	w.Flush()
	return w, a, b
}

func (w *World) run(ticks int) {
	for range ticks {
		w.Step()
	}
}

func (w *World) happened(kind EventKind) bool {
	return slices.ContainsFunc(w.events, func(e Event) bool { return e.Kind == kind })
}
