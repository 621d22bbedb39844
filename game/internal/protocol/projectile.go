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

// aimedWithin is how close, in cells, a projectile's path must pass to count as aimed at a player.
const aimedWithin = 30

// AimedAt reports whether a Fired is aimed at a place.
func AimedAt(fired *world.Event, place world.Vec) bool { return offLine(fired, place) <= aimedWithin }

// CouldReach reports whether a player at a place could run into the projectile of a Fired.
func CouldReach(fired *world.Event, place world.Vec) bool {
	spec, distance := fired.Weapon.Spec(), fired.At.Dist(place)
	within := aimedWithin + (distance/spec.Speed+world.Duration(fired.Lead).Seconds())*world.Avatar.Spec().Speed
	return (spec.Range == 0 || distance <= spec.Range+within) && offLine(fired, place) <= within
}

func offLine(fired *world.Event, place world.Vec) float64 {
	heading, toward := world.Heading(fired.Aim), place.Sub(fired.At)
	return toward.Dist(heading.Scale(max(toward.Dot(heading), 0)))
}

// BlowOf returns the world's name for a projectile.
func BlowOf(p *replicate.Projectile) world.Blow {
	return world.Blow{Weapon: world.Weapon(p.Kind), Shot: world.ShotNumber(p.Shot), Pellet: p.Pellet}
}
