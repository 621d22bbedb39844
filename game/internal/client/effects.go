package client

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const maxFlights = 4096

// playedEffects remembers recent serials, since an effect thought lost may arrive twice.
type playedEffects [4096]struct {
	serial protocol.Serial
	played bool
}

func (p *playedEffects) first(serial protocol.Serial) bool {
	slot := &p[int(serial)%len(p)]
	first := !slot.played || slot.serial != serial
	slot.serial, slot.played = serial, true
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
	for _, e := range effects {
		if !c.played.first(e.Serial) {
			continue
		}
		switch {
		case e.Kind == world.Fired && !e.Weapon.Instant():
			c.launch(e.Event, 0)
		case e.Kind == world.Landed:
			c.land(e.Event)
		case e.Kind == world.Hurt && e.Actor == c.setup.You && e.Weapon.Instant():
			c.stats.HitsCounted++
		}
		c.effects = append(c.effects, e.Event)
	}
}

func (m *match) findFlight(p pellet) int {
	return slices.IndexFunc(m.flights, func(f flight) bool { return f.pellet == p })
}

func (m *match) launch(fired world.Event, late float64) {
	for index := range fired.Weapon.Spec().Pellets {
		p := pellet{fired.Actor, fired.Shot, uint8(index)}
		if len(m.flights) >= maxFlights || m.findFlight(p) >= 0 {
			continue
		}
		heading := fired.Weapon.PelletHeading(fired.Aim, index)
		m.flights = append(m.flights, flight{pellet: p, weapon: fired.Weapon, from: fired.At, heading: heading, start: fired.Tick, late: late,
			length: m.terrain.WallRay(fired.At, heading, m.setup.Rules.Range(fired.Weapon))})
	}
}

func (m *match) land(e world.Event) {
	p := pellet{e.Actor, e.Shot, e.Pellet}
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
		flown := max(float64(age)+c.fraction-f.late, 0) * f.weapon.Spec().Speed * c.setup.Rules.Pace.Scale() / world.TickRate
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
