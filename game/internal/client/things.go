package client

import (
	"math"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const aimHalfLife = 50 * time.Millisecond

// shownCopy is a reckoned copy on the ticks either side of the present frame.
type shownCopy struct {
	reckon.Copy
	stepped  world.Tick // the tick of to
	from, to world.Vec
	drawn    world.Vec // in the last frame
	placed   bool      // drawn belongs to this life
	held     bool      // a door keeps it from its reckoned place
	aim      float64
}

// takeCopy follows a copy for one tick.
func (c *Client) takeCopy(tick world.Tick, at world.Vec, next *reckon.Copy) {
	id, paused := next.ID, c.conn.wire.Paused()
	if kind := world.Kind(next.Tag); !kind.Moves() || int(id) >= world.MaxBodies ||
		(kind == world.Avatar) != (id < world.MaxAvatars) || kind.IsDrone() != (id >= world.FirstDrone) {
		return // no honest host sends this
	}
	if paused && id < world.MaxAvatars && c.Roster[id].Name == "" {
		return // it has left since the last tick
	}
	if missing := int(id) + 1 - len(c.copies); missing > 0 {
		c.copies = append(c.copies, make([]*shownCopy, missing)...)
	}
	shown := c.copies[id]
	fresh := shown == nil || shown.Life != next.Life
	if shown == nil {
		shown = new(shownCopy)
		c.copies[id] = shown
	}
	if fresh || next.Line.At != shown.Line.At {
		c.Stats.Updates++
	}
	if fresh || shown.stepped != tick && !paused {
		shown.placed, shown.held = false, false
	}
	if shown.Copy, shown.stepped, shown.from, shown.to = *next, tick+1, at, next.Shown; c.raw {
		shown.from, shown.to = next.Line.Pos, next.Line.Pos
	}
	if fresh && id < world.MaxAvatars {
		c.Effects = append(c.Effects, world.Event{Kind: world.Spawned, Tick: tick, Actor: id, At: shown.to})
	}
	if !paused {
		tick++
	}
	if c.Interest.Truth {
		c.debug.shown.note(tick, id, next.Life, shown.to)
	}
}

// takeLook acts on what cannot wait for the frame.
func (c *Client) takeLook(id world.ID, was, look protocol.Look, first bool) {
	if id >= world.FirstDrone {
		return
	}
	if first || look.Gear.Life != was.Gear.Life {
		c.aims[id] = look.Facing.Angle()
	}
	c.Terrain.SetDoor(id, look.Gear.Active)
}

// compose lists the things and projectiles of this frame.
func (c *Client) compose(elapsed time.Duration) {
	turn := 1 - math.Exp2(-float64(elapsed)/float64(aimHalfLife))
	c.ClearThings()
	c.shutHeldDoors()
	c.heldDoors = c.heldDoors[:0]
	for id := range world.FirstDrone {
		l, known := c.conn.looks.Of(id)
		c.aims[id] += world.Turn(c.aims[id], l.Facing.Angle()) * turn
		switch fixture := int(id) - int(world.FirstFixture); {
		case id == c.Setup.You:
			c.composeOwn()
		case fixture < 0:
			c.composeCopy(id, elapsed, turn)
		case fixture < len(c.Level.Fixtures) && known:
			f := &c.Level.Fixtures[fixture]
			c.AddThing(display.Thing{ID: id, Kind: world.FixtureKind(f), Life: l.Gear.Life, Team: c.Setup.Rules.FixtureTeam(), Name: f.Name,
				Pos: world.At(f.Box.Center()), Aim: c.aims[id], Health: int(l.Health), Weapon: l.Gear.Weapon, Active: l.Gear.Active, Fixture: f})
		}
	}
	for id := world.FirstDrone; int(id) < len(c.copies); id++ {
		c.composeCopy(id, elapsed, turn)
	}
	c.openHeldDoors()
	c.flyProjectiles()
	c.completeSamples()
}

func (c *Client) composeOwn() {
	if !c.own.known {
		return
	}
	own := &c.own
	at, vel := c.conn.moves.Shown()
	if own.shown = c.Terrain.Nearest(at, world.Avatar.Spec().Width); own.Alive {
		thing := display.Thing{ID: c.Setup.You, Life: own.Life, Own: true, Active: true, Pos: own.shown, Vel: vel}
		c.dress(&thing)
		thing.Aim, thing.Weapon = own.aim, c.Weapon
		c.AddThing(thing)
	}
}

func (c *Client) composeCopy(id world.ID, elapsed time.Duration, turn float64) {
	if int(id) >= len(c.copies) || c.copies[id] == nil || c.copies[id].stepped != c.Tick+1 {
		return
	}
	shown := c.copies[id]
	kind := world.Kind(shown.Tag)
	at, inDoor := shown.draw(c.Terrain, shown.from.Lerp(shown.to, c.Fraction), kind.Spec(), elapsed)
	thing := display.Thing{ID: id, Kind: kind, Life: shown.Life, Active: true, Pos: at, Vel: shown.Vel, Copy: &shown.Copy}
	if kind == world.Avatar {
		c.dress(&thing)
	} else {
		if shown.Vel.Dot(shown.Vel) > 1 {
			shown.aim += world.Turn(shown.aim, world.Angle(shown.Vel)) * turn
		}
		thing.Team, thing.Aim, thing.Weapon = world.Swarm, shown.aim, kind.Spec().Weapon
	}
	if !thing.Active {
		return
	}
	if c.AddThing(thing); inDoor {
		c.holdDoors(at, kind.Spec().Width)
	}
}

// dress gives an avatar its name and look. Until the look of this life has come, it has only just entered.
func (c *Client) dress(thing *display.Thing) {
	player := &c.Roster[thing.ID]
	thing.Name, thing.Team, thing.Aim = player.Name, player.Team, c.aims[thing.ID]
	thing.MaxHealth = player.MaxHealth
	thing.Health, thing.Shielded = thing.FullHealth(), true
	if l, known := c.conn.looks.Of(thing.ID); known && l.Gear.Life == thing.Life {
		thing.Health, thing.Weapon, thing.Shielded, thing.Active = int(l.Health), l.Gear.Weapon, l.Gear.Shielded, l.Gear.Active || thing.Own
	}
}
