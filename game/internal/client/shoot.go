package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

const longestCooldown = 10 * world.TickRate

// Select takes up a weapon, if there is ammunition for it.
func (c *Client) Select(weapon world.Weapon) {
	if c.Ammo.Has(weapon) {
		c.Weapon = weapon
	}
}

// Cycle takes up the next weapon that can fire, or with back the one before.
func (c *Client) Cycle(back bool) {
	step := 1
	if back {
		step = -1
	}
	c.Weapon = c.Ammo.Next(c.Weapon, step)
}

// reconcileAmmo starts from the host's word, and spends again the shots that it had yet to see.
func (c *Client) reconcileAmmo(was, truth protocol.Ammo) {
	conn := c.conn
	for weapon := range world.WeaponCount {
		if truth.Shots.Counted(weapon) > 0 && was.Shots.Counted(weapon) == 0 || truth.Shots.Given(weapon) && !was.Shots.Given(weapon) {
			c.Weapon = weapon // just picked up, or handed out
		}
	}
	if conn.handed = truth.Handed; truth.Handed != was.Handed {
		c.Weapon = truth.Handed
	}
	c.Ammo = truth.Shots
	for back := range int8(conn.shot - truth.After) {
		c.Ammo.Spend(conn.shotWeapons[conn.shot-world.ShotNumber(back)])
	}
	c.Weapon = c.Ammo.Prefer(c.Weapon)
}

// act aims and fires. It runs before the view moves on, so the shot meets what the player saw.
func (c *Client) act(intent Intent) {
	own, conn := &c.own, c.conn
	if intent.Use && !conn.using {
		conn.uses++
		conn.wire.Hurry()
	}
	conn.using = intent.Use
	toward := intent.Aim.Sub(own.shown)
	if !world.Finite(toward) {
		return
	}
	if toward != (world.Vec{}) {
		own.aim = world.Angle(toward)
	}
	if wait := conn.readyAt.Since(c.Tick); wait <= 0 || wait > longestCooldown { // the clock may have jumped back
		conn.readyAt = c.Tick
		// Until the roster comes, it cannot tell friend from foe.
		if intent.Fire && own.Alive && c.Ammo.Has(c.Weapon) && c.Player(c.Setup.You).Name != "" && !c.Round.Calm() && !conn.wire.Paused() {
			c.fire()
		}
	}
}

func (c *Client) fire() {
	own, conn := &c.own, c.conn
	shot := world.Shot{Life: own.Life, Weapon: c.Weapon, From: own.shown, Aim: own.aim, Target: world.Nobody, View: c.Tick}
	shot.From, shot.Aim = protocol.Aimed(shot.From, shot.Aim)
	event := world.Event{Kind: world.Fired, Tick: c.Tick, Actor: c.Setup.You, Target: world.Nobody,
		Weapon: shot.Weapon, At: shot.From, To: shot.From, Aim: shot.Aim}
	if shot.Weapon.Instant() {
		var target *display.Thing
		if target, event.To = c.trace(shot); target != nil {
			shot.Target, shot.TargetLife, shot.Shown = target.ID, target.Life, target.Pos
			event.Target, event.Victim = target.ID, target.Kind
		}
	}
	number, err := conn.shots.Do(protocol.Shot(shot))
	if err != nil {
		return // too many are waiting
	}
	conn.shot, event.Shot = world.ShotNumber(number), world.ShotNumber(number)
	conn.readyAt, conn.shotWeapons[conn.shot] = c.Tick.Add(c.Weapon.Spec().Cooldown), c.Weapon
	if !shot.Weapon.Instant() {
		c.launch(&event)
	} else if shot.Target != world.Nobody {
		c.showHit(display.Hit{Blow: event.Blow(), Target: shot.Target, At: event.To})
	}
	c.Effects = append(c.Effects, event)
	c.Ammo.Spend(c.Weapon)
	c.Weapon = c.Ammo.Prefer(c.Weapon)
}

func (c *Client) showHit(hit display.Hit) {
	c.Hits = append(c.Hits, hit)
	c.Stats.HitsShown++
}

// trace follows an instant hit through the things on show, and returns what it strikes and where it ends.
func (c *Client) trace(shot world.Shot) (target *display.Thing, end world.Vec) {
	heading := world.Heading(shot.Aim)
	length := c.Terrain.Ray(shot.From, heading, c.Setup.Rules.Range(shot.Weapon))
	for i := range c.Things() {
		thing := &c.Things()[i]
		if !c.CanHurt(thing) {
			continue
		}
		if distance, hit := world.Strike(shot.From, heading, thing.Pos, thing.Kind.Spec().Width/2); hit && distance < length {
			target, length = thing, distance
		}
	}
	return target, shot.From.Add(heading.Scale(length))
}

// CanHurt reports whether the player's shots would stop at a thing and hurt it.
func (c *Client) CanHurt(thing *display.Thing) bool {
	return thing.Active && !thing.Own && !thing.Shielded && thing.Kind.Spec().Health > 0 && c.Player(c.Setup.You).Team.Opposes(thing.Team)
}
