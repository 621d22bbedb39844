package client

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const maxFlights = 4096

// playedEffects remembers recent effects, since one thought lost may arrive twice.
type playedEffects [4096]struct {
	origin protocol.Origin
	played bool
}

// first reports whether an effect is new.
func (p *playedEffects) first(e *protocol.Effect) bool {
	slot := &p[(37*int(e.Origin.Packet)+int(e.Origin.Index))%len(p)]
	first := !slot.played || slot.origin != e.Origin
	slot.origin, slot.played = e.Origin, true
	return first
}

// Projectile is a shot in flight, as of the present frame.
type Projectile struct {
	Owner        world.ID
	Weapon       world.Weapon
	Pos, Heading world.Vec
	Flown        float64 // cells from its start
}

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

// Projectiles returns the shots in flight.
func (m *match) Projectiles() []Projectile { return m.flying }

func (c *Client) takeEffects(effects []protocol.Effect) {
	for i := range effects {
		e := &effects[i]
		if !c.played.first(e) {
			continue
		}
		if e.Kind == protocol.Refused {
			c.stats.HitsRefused[e.Amount]++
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
		case e.Kind == world.Hurt && e.Actor == c.setup.You && e.Weapon.Instant():
			c.stats.HitsCounted++
		}
		if placed {
			c.timeEffect(e.Event)
			c.effects = append(c.effects, e.Event)
		}
	}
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
		e.At = c.terrain.SlideOnWalls(at, vel.Scale(-float64(c.tick.Since(e.Tick))/world.TickRate), world.Gnat.Spec().Width)
		e.To = e.At
		return true
	}
	length := c.setup.Rules.Range(e.Weapon)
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
	e.At, e.To = at, at.Add(heading.Scale(c.terrain.Ray(at, heading, length)))
	return true
}

// whereabouts returns where a body is shown, or was until a moment ago.
func (c *Client) whereabouts(id world.ID) (at, vel world.Vec, ok bool) {
	switch fixture := int(id) - int(world.FirstFixture); {
	case id == world.Nobody:
	case id == c.setup.You:
		return c.own.shown, vel, c.own.known
	case fixture >= 0 && fixture < len(c.level.Fixtures):
		return world.At(c.level.Fixtures[fixture].Box.Center()), vel, true
	case int(id) < len(c.copies) && c.copies[id] != nil && c.tick.Since(c.copies[id].stepped) <= 2*protocol.EffectTicks:
		return c.copies[id].to, c.copies[id].Vel, true
	}
	return at, vel, false
}

// flown returns the cells that a projectile has covered some ticks after its start, walls aside.
func (m *match) flown(f *flight, ticks float64) float64 {
	return max(ticks-f.late, 0) * f.weapon.Spec().Speed * m.setup.Rules.Pace.Scale() / world.TickRate
}

func pelletOf(e world.Event, index uint8) pellet {
	return pellet{e.Actor, e.Shot & protocol.ShotMask, index}
}

func (m *match) findFlight(p pellet) int {
	return slices.IndexFunc(m.flights, func(f flight) bool { return f.pellet == p })
}

func (m *match) launch(fired world.Event, late float64) {
	for index := range fired.Weapon.Spec().Pellets {
		p := pelletOf(fired, uint8(index))
		if len(m.flights) >= maxFlights || m.findFlight(p) >= 0 {
			continue
		}
		heading := fired.Weapon.PelletHeading(fired.Aim, index)
		m.flights = append(m.flights, flight{pellet: p, weapon: fired.Weapon, from: fired.At, heading: heading, start: fired.Tick, late: late,
			length: m.terrain.WallRay(fired.At, heading, m.setup.Rules.Range(fired.Weapon))})
	}
}

func (m *match) land(e world.Event) {
	p := pelletOf(e, e.Pellet)
	if i := m.findFlight(p); i >= 0 {
		m.flights = slices.Delete(m.flights, i, i+1)
	} else if len(m.flights) < maxFlights {
		m.flights = append(m.flights, flight{pellet: p, start: e.Tick, landed: true})
	}
}

func (c *Client) flyProjectiles() {
	c.flying = c.flying[:0]
	c.flights = slices.DeleteFunc(c.flights, func(f flight) bool {
		age := c.tick.Since(f.start)
		if f.landed {
			return age > 2*protocol.EffectTicks
		}
		flown := c.flown(&f, float64(age)+c.fraction)
		at := f.from.Add(f.heading.Scale(min(flown, f.length)))
		if flown < f.length {
			c.flying = append(c.flying, Projectile{Owner: f.owner, Weapon: f.weapon, Pos: at, Heading: f.heading, Flown: flown})
			return false
		}
		c.effects = append(c.effects, world.Event{Kind: world.Landed, Tick: c.tick, Actor: f.owner, Target: world.Nobody,
			Weapon: f.weapon, Shot: f.shot, Pellet: f.index, At: at})
		return true
	})
}
