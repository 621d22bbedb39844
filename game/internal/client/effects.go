package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// lateTicks is how long after its tick an effect may still arrive.
const lateTicks = 2 * world.TickRate

// takeEffects adds what the host has told of to Effects, and returns that part of them.
func (c *Client) takeEffects() []world.Event {
	first := len(c.Effects)
	for tick, e := range c.conn.effects.Take() {
		e.Tick = tick
		if e.Kind == protocol.Refused {
			c.Stats.HitsRefused[e.Amount]++
			continue
		}
		placed := e.Exact || c.place(&e.Event)
		switch {
		case e.Kind == world.Fired:
			if e.Target = world.Nobody; placed && !e.Weapon.Instant() {
				c.showProjectiles(&e)
			}
		case e.Kind == world.Landed:
			placed = c.endProjectile(&e)
		case e.Kind == world.Hurt && e.Actor == c.Setup.You && e.Target != e.Actor:
			c.Stats.HitsCounted++
		}
		if placed {
			c.Effects = append(c.Effects, e.Event)
		}
	}
	return c.Effects[first:]
}

// place puts an effect where this client shows the body that it belongs to, if it shows it.
func (c *Client) place(e *world.Event) (placed bool) {
	switch e.Kind {
	case world.Fired:
		return c.placeShot(e)
	case world.Landed:
		return false
	}
	e.At, _, placed = c.whereabouts(e.Target)
	return placed
}

func (c *Client) placeShot(e *world.Event) bool {
	at, vel, ok := c.whereabouts(e.Actor)
	if !ok {
		return false
	}
	if !e.Weapon.Instant() {
		// The projectile is shown as far on as it has flown since, so it starts where the shooter was then.
		e.At = c.Terrain.SlideOnWalls(at, vel.Scale(-float64(c.Tick.Since(e.Tick))/world.TickRate), world.Gnat.Spec().Width)
		e.To = e.At
		return true
	}
	length := c.Setup.Rules.Range(e.Weapon)
	if e.Target != world.Nobody {
		target, _, ok := c.whereabouts(e.Target)
		if !ok {
			return false
		}
		e.Aim, length = world.Angle(target.Sub(at)), target.Dist(at)
		if thing := c.Thing(e.Target); thing != nil {
			length = max(length-thing.Kind.Spec().Width/2, 0)
		}
	}
	heading := world.Heading(e.Aim)
	e.At, e.To = at, at.Add(heading.Scale(c.Terrain.Ray(at, heading, length)))
	return true
}

// whereabouts returns where a body is shown, or was until a moment ago.
func (c *Client) whereabouts(id world.ID) (at, vel world.Vec, ok bool) {
	switch fixture := int(id) - int(world.FirstFixture); {
	case id == world.Nobody:
	case id == c.Setup.You:
		return c.own.shown, vel, c.own.known
	case fixture >= 0 && fixture < len(c.Level.Fixtures):
		return world.At(c.Level.Fixtures[fixture].Box.Center()), vel, true
	case int(id) < len(c.copies) && c.copies[id] != nil && c.Tick.Since(c.copies[id].stepped) <= lateTicks:
		return c.copies[id].to, c.copies[id].Vel, true
	}
	return at, vel, false
}
