package arena

import (
	"math"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

// motion is the part of a body's look that is only animation. Its shares run from 0 to 1.
type motion struct {
	seen     bool
	kind     world.Kind
	life     uint8
	active   bool
	presence float64 // grows as a body enters, a door shuts or a pickup returns
	struck   float64
	recoil   float64
	health   float64 // sinks to the true share, so that a loss shows on the bar
}

func (v *View) stepMotions(seconds float64) {
	const growing, flashing, recoiling, draining = 0.18, 0.14, 0.15, 1.2 // seconds
	things := v.state.Things()
	for i := range things {
		t := &things[i]
		m := &v.motions[t.ID]
		if !m.seen || m.life != t.Life || m.kind != t.Kind {
			*m = motion{seen: true, kind: t.Kind, life: t.Life, active: t.Active}
			if t.Active && (!t.Kind.Moves() || seconds == 0) {
				m.presence = 1
			}
		}
		if t.Kind == world.Door && m.active != t.Active {
			v.play(sound.Door, t.Pos)
		}
		if m.active = t.Active; t.Active {
			m.presence = min(1, m.presence+seconds/growing)
		} else {
			m.presence = max(0, m.presence-seconds/growing)
		}
		m.struck, m.recoil = max(0, m.struck-seconds/flashing), max(0, m.recoil-seconds/recoiling)
		m.health = max(healthShare(t), m.health-seconds/draining)
	}
}

func healthShare(t *display.Thing) float64 {
	return paint.Clamp(float64(t.Health) / float64(max(1, t.FullHealth())))
}

// bodyColor returns a body's color as it is lit now.
func (v *View) bodyColor(t *display.Thing, seen sight) paint.Color {
	return seen.shade(ColorOf(v.state, t.ID, t.Kind).Mix(paint.Ink, v.motions[t.ID].struck), t.Pos)
}

const recoilCells = 4

func (v *View) drawFixtures(c *paint.Canvas, seen sight) {
	if v.state.Setup.Rules.Spec().Drones {
		for _, nest := range v.state.Level.Nests {
			at := world.At(nest)
			for third := range 3 {
				c.Arc(at, 14, 2, v.seconds+float64(third)*2*math.Pi/3, 1.2, seen.shade(paint.Pink, at).Fade(0.5))
			}
		}
	}
	things := v.state.Things()
	for i := range things {
		t := &things[i]
		switch m := &v.motions[t.ID]; {
		case t.Kind == world.Door:
			drawDoor(c, t.Fixture.Box, m.presence, seen.shade(paint.Yellow.Mix(paint.Muted, 0.4), t.Pos))
		case t.Kind == world.Turret && t.Active:
			drawTurret(c, pose{t.Pos, world.Heading(t.Aim), 1}, v.bodyColor(t, seen), recoilCells*m.recoil)
		case t.Kind == world.Turret:
			drawTurret(c, pose{t.Pos, world.Heading(t.Aim), 1}, seen.shade(paint.Edge, t.Pos), 2*recoilCells)
		case t.Kind == world.Pickup && m.presence > 0:
			drawPickup(c, t.Pos, t.Fixture.Item, m.presence, v.seconds, seen.shade(itemColor(t.Fixture.Item), t.Pos))
		}
	}
}

// drawBodies draws what moves: drones, then avatars with the player's own on top, then shots.
func (v *View) drawBodies(c *paint.Canvas, seen sight, laser bool) {
	things := v.state.Things()
	for i := len(things) - 1; i >= 0; i-- {
		if t := &things[i]; t.Kind.Moves() && !t.Own {
			v.drawBody(c, t, seen)
		}
	}
	if own := v.state.Own(); own != nil {
		if laser {
			way := world.Heading(own.Aim)
			reach := v.state.Terrain.Ray(own.Pos, way, min(v.state.Setup.Rules.Reach, v.state.Setup.Rules.Range(own.Weapon)))
			c.Streak(own.Pos, own.Pos.Add(way.Scale(reach)), 2, paint.Ink.Fade(0.4), paint.Ink.Fade(0.08))
		}
		c.Ring(own.Pos, world.Avatar.Spec().Width/2+6, 1.5, paint.Ink)
		if healthShare(own) <= lowHealth { // players watch their avatar, not the bar
			_, beat := math.Modf(1.5 * v.seconds)
			c.Ring(own.Pos, world.Avatar.Spec().Width/2+7+10*beat, 2, paint.Danger.Fade(1-beat))
		}
		v.drawBody(c, own, seen)
	}
	for _, p := range v.state.Projectiles {
		if p.Flown > muzzle/2 {
			lookOf(p.Weapon).shot(c, pose{p.Pos, p.Heading, 1}, p.Flown-muzzle/2, seen.shade(v.shooterColor(p.Owner), p.Pos))
		}
	}
}

func (v *View) drawBody(c *paint.Canvas, t *display.Thing, seen sight) {
	m := &v.motions[t.ID]
	p := pose{t.Pos, world.Heading(t.Aim), 0.5 + m.presence/2}
	if t.Kind.IsDrone() {
		droneLookOf(t.Kind).draw(c, p, v.bodyColor(t, seen))
		return
	}
	b := badgeOf(v.state, t.ID)
	b.hull, b.core = v.bodyColor(t, seen), seen.shade(b.core, t.Pos)
	drawAvatar(c, p, b, t.Weapon, recoilCells*m.recoil)
	if t.Shielded {
		for third := range 3 {
			c.Arc(t.Pos, 25, 2, 5*v.seconds+float64(third)*2*math.Pi/3, 1.4, seen.shade(paint.Ink, t.Pos).Fade(0.7))
		}
	}
}
