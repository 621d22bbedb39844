package levels

import (
	"fmt"
	"math"
	"slices"
)

// Limits on a level's content.
const (
	maxSpawns  = 128 // and as many nests
	maxRegions = 32
	maxName    = 40 // characters
)

// avatarRadius is the room that a spawn needs on every side.
const avatarRadius = 15

// labels name a level's objects as its map does. A level from a host has none.
type labels struct{ spawns, nests, fixtures, regions []string }

func label(known []string, kind string, i int) string {
	if i < len(known) {
		return known[i]
	}
	return fmt.Sprintf("%s %d", kind, i+1)
}

func (l *Level) validate(r *report, names labels) {
	for _, limit := range []struct {
		what        string
		count, most int
	}{
		{"spawns", len(l.Spawns), maxSpawns},
		{"nests", len(l.Nests), maxSpawns},
		{"doors, turrets and pickups", len(l.Fixtures), MaxFixtures},
		{"regions", len(l.Regions), maxRegions},
	} {
		if limit.count > limit.most {
			r.failf("the level has %d %s, and the limit is %d", limit.count, limit.what, limit.most)
			return
		}
	}
	if len(l.Spawns) == 0 {
		r.failf(`the level has no spawn; add an object of the class "spawn"`)
		return
	}
	ground := l.reachability()
	for i, spawn := range l.Spawns {
		name := label(names.spawns, "spawn", i)
		l.checkSpawn(r, ground, name, spawn.At)
		if spawn.Team < 0 || spawn.Team > 2 {
			r.failf("%s: its team is %d, and must be 1, 2, or 0 for anyone", name, spawn.Team)
		}
	}
	for i, nest := range l.Nests {
		l.checkSpawn(r, ground, label(names.nests, "nest", i), nest)
	}
	for i, fixture := range l.Fixtures {
		l.checkFixture(r, ground, label(names.fixtures, "fixture", i), fixture)
	}
	for i, region := range l.Regions {
		name := label(names.regions, "region", i)
		if !region.Box.hasArea() || !region.Box.inside() {
			r.failf("%s: it must be a rectangle on the map", name)
		}
		if region.EPFactor < 1 || region.EPFactor > 4 {
			r.failf("%s: its epfactor is %d, and must be 1 to 4", name, region.EPFactor)
		}
	}
	for _, area := range ground.cutOff {
		r.failf("unreachable area at tile (%d, %d): fill it with wall, or open a way to it at least 2 tiles wide", area.X, area.Y)
	}
}

// checkSpawn checks a spawn or a nest.
func (l *Level) checkSpawn(r *report, ground *reachability, name string, at Point) {
	if !l.checkPlace(r, name, at) {
		return
	}
	body := Rect{at.X - avatarRadius, at.Y - avatarRadius, 2 * avatarRadius, 2 * avatarRadius}
	switch {
	case l.touchesWall(body):
		r.failf("%s at %s is within %d cells of a wall, so an avatar would start in it", name, at.place(), avatarRadius)
	case slices.ContainsFunc(l.Fixtures, func(f Fixture) bool { return f.Kind == Door && f.Box.overlaps(body) }):
		r.failf("%s at %s is in a door", name, at.place())
	case !ground.reaches(at):
		r.failf("%s at %s is unreachable from the rest of the level", name, at.place())
	}
}

func (l *Level) checkFixture(r *report, ground *reachability, name string, f Fixture) {
	at := f.Box.Center()
	if !l.checkPlace(r, name, at) {
		return
	}
	switch {
	case f.Kind < Door || f.Kind > Pickup || f.Script == "":
		r.failf("%s: it is of no known kind", name)
	case !f.Box.inside():
		r.failf("%s at %s reaches outside the map", name, at.place())
	case f.Kind == Door && !f.Box.hasArea():
		r.failf("%s at %s has no size; draw it as a rectangle", name, at.place())
	case f.Kind != Pickup:
	case !slices.Contains(items, f.Item):
		r.failf("%s: unknown item %q; the items are %s", name, f.Item, list(items))
	case !ground.reaches(at):
		r.failf("%s at %s is unreachable from the rest of the level", name, at.place())
	}
}

func (l *Level) checkPlace(r *report, name string, at Point) bool {
	if !(at.X >= 0 && at.X < Width && at.Y >= 0 && at.Y < Height) {
		r.failf("%s at %s is outside the map", name, at.place())
		return false
	}
	if col, row := at.tile(); l.Walls[row][col] {
		r.failf("%s at %s is in a wall, tile (%d, %d)", name, at.place(), col, row)
		return false
	}
	return true
}

func (l *Level) touchesWall(r Rect) bool {
	for row := int(math.Floor(r.Y / TileSize)); float64(row*TileSize) < r.Y+r.H; row++ {
		for col := int(math.Floor(r.X / TileSize)); float64(col*TileSize) < r.X+r.W; col++ {
			if !l.isFloor(col, row) {
				return true
			}
		}
	}
	return false
}

func (p Point) place() string { return fmt.Sprintf("(%g, %g)", p.X, p.Y) }

func (p Point) tile() (col, row int) { return int(p.X / TileSize), int(p.Y / TileSize) }

func (r Rect) hasArea() bool { return r.W >= 1 && r.H >= 1 }

func (r Rect) inside() bool { return r.X >= 0 && r.Y >= 0 && r.X+r.W <= Width && r.Y+r.H <= Height }

func (r Rect) overlaps(s Rect) bool {
	return r.X < s.X+s.W && s.X < r.X+r.W && r.Y < s.Y+s.H && s.Y < r.Y+r.H
}
