package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// ProjectileOf returns one pellet of a Fired, which host and clients work out alike.
func ProjectileOf(fired *world.Event, pellet int, terrain *world.Terrain, rules world.Rules) replicate.Projectile {
	weapon := fired.Weapon
	heading := weapon.PelletHeading(fired.Aim, pellet)
	return replicate.Projectile{
		ProjectileID: replicate.ProjectileID{Owner: fired.Actor, Shot: replicate.ActionNumber(fired.Shot), Pellet: uint8(pellet)},
		Kind:         uint8(weapon), From: fired.At, Heading: heading, Speed: rules.Speed(weapon),
		Length: terrain.WallRay(fired.At, heading, rules.Range(weapon)), Radius: world.ProjectileRadius, Blast: weapon.Spec().Splash}
}

// BlowOf returns the world's name for a projectile.
func BlowOf(p *replicate.Projectile) world.Blow {
	return world.Blow{Weapon: world.Weapon(p.Kind), Shot: world.ShotNumber(p.Shot), Pellet: p.Pellet}
}
