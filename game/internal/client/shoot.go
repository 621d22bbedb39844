package client

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// Weapon returns the weapon in the player's hands.
func (m *match) Weapon() world.Weapon { return m.own.weapon }

// Ammo returns the player's ammunition, less the shots that the host has yet to hear of.
func (m *match) Ammo() world.Ammo { return m.own.ammo }

// Select takes up a weapon, if there is ammunition for it.
func (m *match) Select(weapon world.Weapon) {
	if m.own.ammo.Has(weapon) {
		m.own.weapon = weapon
	}
}

// Cycle takes up the next weapon that can fire, or with back the one before.
func (m *match) Cycle(back bool) {
	step := 1
	if back {
		step = -1
	}
	m.own.weapon = m.own.ammo.Next(m.own.weapon, step)
}

func (c *Client) correctAmmo(truth protocol.Own) {
	own, conn := &c.own, c.conn
	for weapon, shots := range truth.Ammo {
		if shots > 0 && own.hostAmmo[weapon] == 0 {
			own.weapon = world.Weapon(weapon) // just picked up
		}
	}
	own.ammo, own.hostAmmo = truth.Ammo, truth.Ammo
	for back := range int8(conn.shot - truth.Shot) {
		own.ammo.Spend(conn.shotWeapons[conn.shot-world.ShotNumber(back)])
	}
	if !own.ammo.Has(own.weapon) {
		own.weapon = world.DefaultWeapon
	}
}

// act aims and fires. It runs before the view moves on, so the shot meets what the player saw.
func (c *Client) act(intent Intent) {
	own, conn := &c.own, c.conn
	if intent.Use && !conn.using {
		conn.uses, conn.urgent = conn.uses+1, true
	}
	conn.using = intent.Use
	toward := intent.Aim.Sub(own.shown)
	if !world.Finite(toward) {
		return
	}
	if toward != (world.Vec{}) {
		own.aim = world.Angle(toward)
	}
	if conn.command.Since(conn.readyAt) >= 0 {
		conn.readyAt = conn.command // or it would seem to be ahead again after the numbers wrap
		if intent.Fire && own.alive && !c.round.Over && !conn.paused && len(conn.shots) < protocol.MaxShots {
			c.fire()
		}
	}
}

func (c *Client) fire() {
	own, conn := &c.own, c.conn
	conn.shot++
	conn.readyAt = conn.command + protocol.Command(own.weapon.Spec().Cooldown)
	conn.shotWeapons[conn.shot] = own.weapon
	shot := world.Shot{Number: conn.shot, Life: own.life, Weapon: own.weapon, From: own.shown, Aim: own.aim, Target: world.Nobody, View: c.tick}
	shot.From, shot.Aim = protocol.Aimed(shot.From, shot.Aim)
	event := world.Event{Kind: world.Fired, Tick: c.tick, Actor: c.setup.You, Target: world.Nobody,
		Weapon: shot.Weapon, Shot: shot.Number, At: shot.From, To: shot.From, Aim: shot.Aim}
	if shot.Weapon.Instant() {
		var target *Thing
		if target, event.To = c.trace(shot); target != nil {
			shot.Target, shot.TargetLife, shot.Shown = target.ID, target.Life, target.Pos
			event.Target, event.Victim = target.ID, target.Kind
			c.stats.HitsShown++
		}
	} else {
		c.launch(event, c.fraction)
	}
	c.effects = append(c.effects, event)
	conn.shots, conn.fired = append(conn.shots, protocol.Shot{Shot: shot, Command: conn.command}), true
	if own.ammo.Spend(own.weapon); !own.ammo.Has(own.weapon) {
		own.weapon = world.DefaultWeapon
	}
}

// trace follows an instant hit through the things on show, and returns what it strikes and where it ends.
func (m *match) trace(shot world.Shot) (target *Thing, end world.Vec) {
	heading := world.Heading(shot.Aim)
	length := m.terrain.Ray(shot.From, heading, m.setup.Rules.Range(shot.Weapon))
	for i := range m.things {
		thing := &m.things[i]
		if !m.CanHurt(thing) {
			continue
		}
		if distance, hit := world.Strike(shot.From, heading, thing.Pos, thing.Kind.Spec().Width/2); hit && distance < length {
			target, length = thing, distance
		}
	}
	return target, shot.From.Add(heading.Scale(length))
}

// CanHurt reports whether the player's shots would stop at a thing and hurt it.
func (m *match) CanHurt(thing *Thing) bool {
	return thing.Active && !thing.Own && !thing.Shielded && thing.Kind.Spec().Health > 0 && m.Player(m.setup.You).Team.Opposes(thing.Team)
}
