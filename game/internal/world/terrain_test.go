package world

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/solarlune/resolv"

	"deadreckon/levels"
)

func eachLevel(t *testing.T, test func(*testing.T, *levels.Level)) {
	for _, name := range levels.Names() {
		level, err := levels.Builtin(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(name, func(t *testing.T) { test(t, level) })
	}
}

// wallDepth is how far a circle reaches into any wall tile, worked out apart from Terrain.
func wallDepth(level *levels.Level, at Vec, radius float64) float64 {
	depth := radius - min(at.X, at.Y, levels.Width-at.X, levels.Height-at.Y)
	for row := range levels.Rows {
		for col := range levels.Cols {
			if x, y := float64(col*levels.TileSize), float64(row*levels.TileSize); level.Walls[row][col] {
				depth = max(depth, radius-math.Hypot(max(x-at.X, at.X-x-levels.TileSize, 0), max(y-at.Y, at.Y-y-levels.TileSize, 0)))
			}
		}
	}
	return depth
}

func TestBodiesNeverEnterAWallAndNeverStick(t *testing.T) {
	eachLevel(t, func(t *testing.T, level *levels.Level) {
		terrain, random := NewTerrain(level), rand.New(rand.NewPCG(1, 2))
		for _, width := range []float64{12, 30} {
			at := At(level.Spawns[0].At)
			for range 1500 {
				by := Heading(random.Float64() * 2 * math.Pi).Scale(random.Float64() * 120)
				at = terrain.Slide(at, by, width)
				if depth := wallDepth(level, at, width/2); depth > 1e-3 {
					t.Fatalf("width %v at %v is %v cells inside a wall", width, at, depth)
				}
				ways := 0
				for eighth := range 8 {
					if terrain.Slide(at, Heading(float64(eighth)*math.Pi/4).Scale(3), width).Dist(at) > 1 {
						ways++
					}
				}
				if ways < 3 {
					t.Fatalf("width %v at %v can move only %d ways", width, at, ways)
				}
			}
		}
	})
}

func TestNoSpeedTunnels(t *testing.T) {
	terrain := NewTerrain(testLevel())
	for _, step := range []float64{200, 225, 260, 1500} {
		if got := terrain.Slide(Vec{X: 300, Y: 100}, Vec{X: step}, 12); math.Abs(got.X-494) > 1e-6 {
			t.Errorf("a step of %v ends at %v, not against the wall", step, got)
		}
	}
}

func TestSlidingKeepsItsSpeedAcrossSeams(t *testing.T) {
	terrain, at := NewTerrain(testLevel()), Vec{X: 485, Y: 250}
	for range 50 { // along the wall and onto the door, which is another block
		next, _ := terrain.Walk(at, Vec{X: 1, Y: 1}, Motion{}, ArenaPace)
		if want := (Vec{X: 485, Y: at.Y + 3/math.Sqrt2}); next.Dist(want) > 1e-6 {
			t.Fatalf("from %v to %v, want %v", at, next, want)
		}
		at = next
	}
}

func TestOverlapAgreesWithResolvsWholeShapeTest(t *testing.T) {
	terrain, random := NewTerrain(testLevel()), rand.New(rand.NewPCG(3, 4))
	door, touching := &terrain.blocks[terrain.doors[testDoor]], 0
	shape := resolv.NewRectangleFromTopLeft(500, 300, 25, 75)
	for range 2000 {
		at := Vec{X: 470 + 29*random.Float64(), Y: 270 + 135*random.Float64()}
		axis, depth := terrain.overlap(door, at, 15)
		want := Vec(resolv.NewCircle(at.X, at.Y, 15).Intersection(shape).MTV)
		if got := axis.Scale(max(depth, 0)); got.Dist(want) > 1e-6 {
			t.Fatalf("at %v: push %v, resolv's %v", at, got, want)
		}
		if depth > 0 {
			touching++
		}
	}
	if touching < 100 {
		t.Fatalf("only %d samples touched", touching)
	}
}

func TestTerrainsShareNothing(t *testing.T) {
	var walkers sync.WaitGroup
	for range 4 {
		walkers.Go(func() {
			terrain := NewTerrain(testLevel())
			for range 200 {
				if got := terrain.Slide(Vec{X: 470, Y: 100}, Vec{X: 40}, 30); math.Abs(got.X-485) > 1e-6 {
					t.Errorf("ended at %v", got)
				}
			}
		})
	}
	walkers.Wait()
}

func TestNearestFindsRoomFromAnywhere(t *testing.T) {
	eachLevel(t, func(t *testing.T, level *levels.Level) {
		terrain, random := NewTerrain(level), rand.New(rand.NewPCG(5, 6))
		places := []Vec{{X: math.NaN()}, {X: math.Inf(1), Y: -1e300}}
		for range 500 {
			places = append(places, Vec{X: 1200*random.Float64() - 100, Y: 950*random.Float64() - 100})
		}
		for _, at := range places {
			if got := terrain.Nearest(at, 30); !(wallDepth(level, got, 15) < 0.05) {
				t.Fatalf("nearest to %v is %v, in a wall", at, got)
			}
		}
	})
}

func TestRoutesLeadFromEverySpawnToEveryOther(t *testing.T) {
	eachLevel(t, func(t *testing.T, level *levels.Level) {
		terrain := NewTerrain(level)
		for id := range terrain.doors {
			terrain.SetDoor(id, false)
		}
		for _, kind := range []Kind{Avatar, Gnat} {
			for _, from := range level.Spawns {
				for _, to := range level.Spawns {
					at, goal, width := At(from.At), At(to.At), kind.Spec().Width
					_, length := terrain.Route(at, goal, width)
					for ticks := 0; at.Dist(goal) > 5; ticks++ {
						if float64(ticks)*kind.Spec().Speed/TickRate > 1.2*length+50 {
							t.Fatalf("%s from %v to %v is still at %v after a way of %.0f", kind.Spec().Name, from.At, goal, at, length)
						}
						heading, _ := terrain.Route(at, goal, width)
						at, _ = terrain.walk(kind.Spec(), at, heading, Motion{}, ArenaPace)
					}
				}
			}
		}
	})
}

func TestRaysStopAtWallsAndClosedDoors(t *testing.T) {
	terrain, east := NewTerrain(testLevel()), Vec{X: 1}
	if wall, door := terrain.Ray(Vec{X: 400, Y: 100}, east, 300), terrain.Ray(Vec{X: 400, Y: 330}, east, 300); wall != 100 || door != 100 {
		t.Errorf("wall at %v, door at %v; want 100", wall, door)
	}
	terrain.SetDoor(testDoor, false)
	if got := terrain.Ray(Vec{X: 400, Y: 330}, east, 300); got != 300 {
		t.Errorf("an open door stops a ray at %v", got)
	}
}

func TestWalkingAllocatesNothing(t *testing.T) {
	terrain := NewTerrain(testLevel())
	if n := testing.AllocsPerRun(100, func() { terrain.Walk(Vec{X: 484, Y: 100}, Vec{X: 1}, Motion{}, ArenaPace) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
