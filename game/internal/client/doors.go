package client

import (
	"time"

	"deadreckon/game/internal/world"
)

// The reckoner knows the walls but not the doors, so a copy can meet a closed one. Usually its thing has stopped
// there, and the copy slides along the door. But the door may have shut on the copy, or between it and
// its thing. Then the screen holds the door open for the moment that the copy needs to get through.

const (
	// A copy that a door has held back catches up at catchUp times its top speed, unless its thing is longestHold cells away.
	catchUp     = 3
	longestHold = 200
)

// draw returns where to draw a copy that is reckoned to be at a place, and whether that is in a closed door.
func (s *shownCopy) draw(terrain *world.Terrain, to world.Vec, kind *world.KindSpec, elapsed time.Duration) (at world.Vec, inDoor bool) {
	width, told := kind.Width, s.Line.Pos
	switch {
	case !s.held && terrain.Fits(to, width):
		at = to
	case !s.placed || to.Dist(s.drawn) > longestHold && told.Dist(to) < told.Dist(s.drawn):
		at, s.held = terrain.Nearest(to, width), false
	default:
		goal, slide := to, terrain.Slide
		passes := !terrain.Fits(s.drawn, width) || s.held && beyondADoor(terrain, s.drawn, told, width)
		if passes {
			goal, slide = terrain.Nearest(to, width), terrain.SlideOnWalls // so that it never comes to rest in the doorway
		}
		way := goal.Sub(s.drawn)
		if limit := catchUp * kind.Speed * elapsed.Seconds(); (s.held || passes) && way.Len() > limit {
			heading, _ := terrain.Route(s.drawn, goal, width)
			way = heading.Scale(limit)
		}
		at = slide(s.drawn, way, width)
		inDoor = !terrain.Fits(at, width)
		s.held = inDoor || at.Dist(to) > 1
	}
	s.drawn, s.placed = at, true
	return at, inDoor
}

// beyondADoor reports whether the way from one place to another begins with a closed door.
func beyondADoor(terrain *world.Terrain, from, to world.Vec, width float64) bool {
	heading, length := terrain.Route(from, to, width)
	length = min(length, 2*width)
	return terrain.Ray(from, heading, length) < terrain.WallRay(from, heading, length)
}

// holdDoors notes the doors that a copy is drawn in.
func (c *Client) holdDoors(at world.Vec, width float64) {
	for i := range c.Level.Fixtures {
		f := &c.Level.Fixtures[i]
		nearest := world.Vec{X: max(f.Box.X, min(at.X, f.Box.X+f.Box.W)), Y: max(f.Box.Y, min(at.Y, f.Box.Y+f.Box.H))}
		if world.FixtureKind(f) == world.Door && nearest.Dist(at) < width/2 {
			c.heldDoors = append(c.heldDoors, world.FirstFixture+world.ID(i))
		}
	}
}

// openHeldDoors makes the held doors as the screen has them, for drawing and aiming.
func (c *Client) openHeldDoors() {
	for _, id := range c.heldDoors {
		c.Terrain.SetDoor(id, false)
		if door := c.Thing(id); door != nil {
			door.Active = false
		}
	}
}

// shutHeldDoors makes them as the host has them, for moving.
func (c *Client) shutHeldDoors() {
	for _, id := range c.heldDoors {
		look, known := c.conn.looks.Of(id)
		c.Terrain.SetDoor(id, look.Gear.Active || !known)
	}
}
