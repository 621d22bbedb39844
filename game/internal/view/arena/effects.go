package arena

import (
	"math"
	"slices"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

// show gives an event its sights and sounds.
func (v *View) show(e world.Event) {
	switch e.Kind {
	case world.Fired:
		v.showShot(e)
	case world.Landed:
		v.showLanding(e)
	case world.Hurt:
		v.showHurt(e)
	case world.Destroyed:
		v.showDeath(e)
	case world.Took:
		v.showPickup(e)
	case world.Spawned:
		reach := 45.0
		if v.isOwn(e.Actor) {
			reach = 160 // draws the eye to where one has entered
		}
		v.particles.add(particle{kind: ripple, at: e.At, size: -reach, color: ColorOf(v.state, e.Actor, world.Avatar), life: 0.6})
		v.play(sound.Spawn, e.At)
	}
}

func (v *View) isOwn(id world.ID) bool { return id != world.Nobody && id == v.state.Setup.You }

// shown returns where a body is on this screen, or fallback if it is not there.
// Events carry true positions, but an effect belongs on what the player sees.
func (v *View) shown(id world.ID, fallback paint.Vec) paint.Vec {
	if t := v.state.Thing(id); t != nil {
		return t.Pos
	}
	return fallback
}

func (v *View) showShot(e world.Event) {
	if e.Weapon.Melee() {
		return
	}
	at, way, color := v.shown(e.Actor, e.At), world.Heading(e.Aim), v.shooterColor(e.Actor)
	look := lookOf(e.Weapon)
	if v.play(look.sound, at); look.noFlash {
		return
	}
	if int(e.Actor) < len(v.motions) {
		v.motions[e.Actor].recoil = 1
	}
	if look.slash {
		for _, turn := range [...]float64{-0.3, 0, 0.3} {
			way := world.Heading(e.Aim + turn)
			v.particles.add(particle{kind: beam, at: at.Add(way.Scale(muzzle / 2)), way: way.Scale(e.Weapon.Spec().Range - muzzle/2), size: 4, color: color, life: 0.25})
		}
		return
	}
	power := float64(e.Weapon.Spec().Damage*e.Weapon.Spec().Pellets) / 100
	tip := at.Add(way.Scale(muzzle))
	v.particles.add(particle{kind: flash, at: tip, size: 26 + 20*power, color: color, life: 0.1})
	v.particles.add(particle{kind: flare, at: tip, way: way.Scale(16 + 14*power), color: paint.Yellow.Mix(paint.Ink, 0.6), life: 0.08})
	if v.isOwn(e.Actor) {
		v.jolt(0.45 * power)
	}
	if !e.Weapon.Instant() {
		return
	}
	if path := e.To.Sub(tip); path.Dot(way) > 0 && look.beam {
		v.particles.add(particle{kind: beam, at: tip, way: path, size: 8, color: color, life: 0.5})
	} else if path.Dot(way) > 0 {
		v.particles.add(particle{kind: tracer, at: tip, way: path, size: 2, color: color.Mix(paint.Ink, 0.6), life: 0.16})
	}
	v.particles.burst(particle{kind: spark, at: e.To, size: 1.5, color: color, life: 0.25}, 5, 16)
}

func (v *View) markHit(at paint.Vec) {
	v.particles.add(particle{kind: marker, at: at, size: 15, color: paint.Ink, life: 0.25})
	v.speaker.Play(sound.Hit, 0)
}

func (v *View) showLanding(e world.Event) {
	splash := e.Weapon.Spec().Splash
	if splash == 0 {
		v.particles.burst(particle{kind: spark, at: e.At, size: 1.5, color: v.shooterColor(e.Actor), life: 0.22}, 3, 13)
		return
	}
	v.particles.add(particle{kind: scorch, at: e.At, size: splash * 0.6, color: paint.Night, life: 5})
	v.particles.add(particle{kind: flash, at: e.At, size: splash * 1.4, color: paint.Orange, life: 0.4})
	v.particles.add(particle{kind: flash, at: e.At, size: splash * 0.6, color: paint.Ink, life: 0.2})
	v.particles.add(particle{kind: ripple, at: e.At, size: splash, color: paint.Yellow, life: 0.45})
	v.particles.burst(particle{kind: spark, at: e.At, size: 2.2, color: paint.Yellow, life: 0.5}, 20, splash)
	v.jolt(0.8 * (1 - e.At.Dist(v.sight.eye)/(4*splash)))
	v.play(sound.Blast, e.At)
}

func (v *View) showHurt(e world.Event) {
	at := v.shown(e.Target, e.At)
	v.motions[e.Target].struck = 1
	switch {
	case v.isOwn(e.Target):
		v.wound(v.shown(e.Actor, at).Sub(at), e.Amount)
	case v.isOwn(e.Actor) && !e.Victim.IsDrone():
		v.particles.count(at, e.Amount)
	}
}

func (v *View) showDeath(e world.Event) {
	at, color := v.shown(e.Target, e.At), ColorOf(v.state, e.Target, e.Victim)
	if e.Victim.IsDrone() {
		v.particles.add(particle{kind: flash, at: at, size: 24, color: color, life: 0.2})
		v.particles.burst(particle{kind: shard, at: at, size: 2, color: color, life: 0.45}, 6, 26)
		v.play(sound.Pop, at)
		return
	}
	v.particles.add(particle{kind: scorch, at: at, size: 34, color: color.Mix(paint.Night, 0.8), life: 6})
	v.particles.add(particle{kind: flash, at: at, size: 75, color: color, life: 0.35})
	v.particles.add(particle{kind: ripple, at: at, size: 55, color: color, life: 0.5})
	v.particles.burst(particle{kind: shard, at: at, size: 3.5, color: color, life: 0.9}, 14, 62)
	v.particles.burst(particle{kind: spark, at: at, size: 1.8, color: paint.Ink, life: 0.45}, 10, 80)
	v.play(sound.Death, at)
	if v.isOwn(e.Target) {
		v.jolt(1)
	} else if v.isOwn(e.Actor) {
		v.particles.add(particle{kind: marker, at: at, size: 30, color: paint.Red, life: 0.5})
		v.speaker.Play(sound.Kill, 0)
	}
}

func (v *View) showPickup(e world.Event) {
	pickup := v.state.Thing(e.Target)
	if pickup == nil || pickup.Kind != world.Pickup {
		return
	}
	item := pickup.Fixture.Item
	v.particles.add(particle{kind: ripple, at: e.At, size: 36, color: itemColor(item), life: 0.4})
	if _, isWeapon := world.ItemWeapon(item); isWeapon {
		v.play(sound.Arm, e.At)
	} else {
		v.play(sound.Heal, e.At)
	}
}

// play plays a sound as the observer would hear it from a place.
func (v *View) play(s sound.Sound, at paint.Vec) {
	pan, gain := hear(at.Sub(v.sight.eye))
	v.speaker.PlayFar(s, pan, gain)
}

func hear(offset paint.Vec) (pan, gain float64) {
	const widest, halfLoud = 0.85, 220 // no sound is in one ear only; cells
	return widest * max(-1, min(1, offset.X/world.SightRadius)), halfLoud / (halfLoud + offset.Len())
}

// wound points to where damage came from.
type wound struct {
	from paint.Vec // a direction; zero if it is not known
	left float64   // from 1 down to 0
}

func (v *View) wound(from paint.Vec, damage int) {
	const sameWay = 0.9 // the cosine within which two wounds show as one
	from = from.Unit()
	v.wounds = slices.DeleteFunc(v.wounds, func(w wound) bool { return w.from == from || w.from.Dot(from) > sameWay })
	v.wounds = append(v.wounds, wound{from, 1})
	v.jolt(0.35 + float64(damage)/150)
	v.speaker.Play(sound.Hurt, from.X/2)
}

// heal lets wounds and shaking die away.
func (v *View) heal(seconds float64) {
	const woundSeconds, traumaSeconds = 0.9, 0.45
	for i := range v.wounds {
		v.wounds[i].left -= seconds / woundSeconds
	}
	v.wounds = slices.DeleteFunc(v.wounds, func(w wound) bool { return w.left <= 0 })
	v.trauma = max(0, v.trauma-seconds/traumaSeconds)
}

func (v *View) drawWounds(c *paint.Canvas) {
	const radius, sweep = 42, 0.9
	own := v.state.Own()
	if own == nil {
		return
	}
	for _, w := range v.wounds {
		color := paint.Danger.Fade(2 * w.left)
		if w.from == (paint.Vec{}) {
			c.Ring(own.Pos, radius, 3, color)
			continue
		}
		p := pose{own.Pos, w.from, 1}
		c.Arc(own.Pos, radius, 4, world.Angle(w.from)-sweep/2, sweep, color)
		c.Polygon(color, p.point(radius+12, 0), p.point(radius+1, 7), p.point(radius+1, -7))
	}
}

func (v *View) jolt(strength float64) { v.trauma = paint.Clamp(max(v.trauma, strength)) }

// shake returns how far the world is thrown, in points.
func (v *View) shake() paint.Vec {
	const furthest = 6
	return paint.V(math.Sin(41*v.trauma), math.Cos(29*v.trauma)).Scale(furthest * v.trauma * v.trauma)
}
