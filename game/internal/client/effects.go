package client

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const (
	maxFlights = 4096
	// lateTicks is how long after its tick an effect may still arrive.
	lateTicks = 2 * world.TickRate
)

// flight is a projectile's start and end, which is all that there is to know of it.
type flight struct {
	pellet
	weapon        world.Weapon
	from, heading world.Vec
	length        float64
	start         world.Tick
	late          float64 // ticks after start
	landed        bool    // its Landed came before its Fired; kept a while to cancel that
}

type pellet struct {
	owner world.ID
	shot  world.ShotNumber
	index uint8
}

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
				c.launch(e.Event, 0)
			}
		case e.Kind == world.Landed:
			c.land(e.Event)
		case e.Kind == world.Hurt && e.Actor == c.Setup.You && e.Weapon.Instant():
			c.Stats.HitsCounted++
		}
		if placed {
			c.Effects = append(c.Effects, e.Event)
		}
	}
	return c.Effects[first:]
}

// place puts an effect where this client shows the body or the projectile that it belongs to, if it shows it.
func (c *Client) place(e *world.Event) (placed bool) {
	switch e.Kind {
	case world.Fired:
		return c.placeShot(e)
	case world.Landed:
		i := c.findFlight(pelletOf(*e, e.Pellet))
		if placed = i >= 0 && !c.flights[i].landed; placed {
			f := &c.flights[i]
			e.At = f.from.Add(f.heading.Scale(min(c.flown(f, float64(e.Tick.Since(f.start))), f.length)))
		}
		return placed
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

// flown returns the cells that a projectile has covered some ticks after its start, walls aside.
func (c *Client) flown(f *flight, ticks float64) float64 {
	return max(ticks-f.late, 0) * f.weapon.Spec().Speed * c.Setup.Rules.Pace.Scale() / world.TickRate
}

func pelletOf(e world.Event, index uint8) pellet {
	return pellet{e.Actor, e.Shot & protocol.ShotMask, index}
}

func (c *Client) findFlight(p pellet) int {
	return slices.IndexFunc(c.flights, func(f flight) bool { return f.pellet == p })
}

func (c *Client) launch(fired world.Event, late float64) {
	for index := range fired.Weapon.Spec().Pellets {
		p := pelletOf(fired, uint8(index))
		if len(c.flights) >= maxFlights || c.findFlight(p) >= 0 {
			continue
		}
		heading := fired.Weapon.PelletHeading(fired.Aim, index)
		c.flights = append(c.flights, flight{pellet: p, weapon: fired.Weapon, from: fired.At, heading: heading, start: fired.Tick, late: late,
			length: c.Terrain.WallRay(fired.At, heading, c.Setup.Rules.Range(fired.Weapon))})
	}
}

func (c *Client) land(e world.Event) {
	p := pelletOf(e, e.Pellet)
	if i := c.findFlight(p); i >= 0 {
		c.flights = slices.Delete(c.flights, i, i+1)
	} else if len(c.flights) < maxFlights {
		c.flights = append(c.flights, flight{pellet: p, start: e.Tick, landed: true})
	}
}

func (c *Client) flyProjectiles() {
	c.Projectiles = c.Projectiles[:0]
	c.flights = slices.DeleteFunc(c.flights, func(f flight) bool {
		age := c.Tick.Since(f.start)
		if f.landed {
			return age > lateTicks
		}
		flown := c.flown(&f, float64(age)+c.Fraction)
		at := f.from.Add(f.heading.Scale(min(flown, f.length)))
		if flown < f.length {
			c.Projectiles = append(c.Projectiles, display.Projectile{Owner: f.owner, Shot: f.shot, Pellet: f.index, Weapon: f.weapon, Pos: at, Heading: f.heading, Flown: flown})
			return false
		}
		c.Effects = append(c.Effects, world.Event{Kind: world.Landed, Tick: c.Tick, Actor: f.owner, Target: world.Nobody,
			Weapon: f.weapon, Shot: f.shot, Pellet: f.index, At: at})
		return true
	})
}
