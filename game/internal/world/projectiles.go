package world

import "slices"

// ProjectileRadius widens the bodies that a projectile can strike, so that a graze counts.
const ProjectileRadius = 3

const ownBlastShare = 0.4

// projectile is one that the world flies against true positions. A client's flies on its own screen instead; see impacts.go.
type projectile struct {
	Blow
	owner        *Body
	ownerID      ID
	ownerLife    uint8
	team         Team
	pos, heading Vec
	left         float64 // cells to its wall or the end of its range
}

func (w *World) launch(b *Body, shot Shot) {
	for pellet := range shot.Weapon.Spec().Pellets {
		heading := shot.Weapon.PelletHeading(shot.Aim, pellet)
		w.projectiles = append(w.projectiles, projectile{Blow: Blow{shot.Weapon, shot.Number, uint8(pellet)},
			owner: b, ownerID: b.ID, ownerLife: b.Life, team: b.Team, pos: shot.From, heading: heading,
			left: w.Terrain.WallRay(shot.From, heading, w.Rules.Range(shot.Weapon))})
	}
}

// Flying reports whether the world is still flying one of a body's projectiles.
func (w *World) Flying(owner ID, blow Blow) bool {
	return slices.ContainsFunc(w.projectiles, func(p projectile) bool { return p.ownerID == owner && p.Blow == blow })
}

func (w *World) flyProjectiles() {
	flying := w.projectiles[:0]
	for _, p := range w.projectiles {
		if w.fly(&p) {
			flying = append(flying, p)
		}
	}
	w.projectiles = flying
}

// fly sweeps p over one tick, and reports whether it goes on.
func (w *World) fly(p *projectile) bool {
	spec := p.Weapon.Spec()
	length := min(w.Rules.Speed(p.Weapon)/TickRate, p.left)
	length, door := w.Terrain.ray(p.pos, p.heading, length, 0, func(b *block) bool { return !isWall(b) && !b.isOpen })
	struck, length := w.firstHit(p.ownerID, p.team, p.pos, p.heading, length, ProjectileRadius)
	p.pos, p.left = p.pos.Add(p.heading.Scale(length)), p.left-length
	if struck != nil || door != Nobody {
		w.recordLanding(p.ownerID, p.Blow, p.pos, struck)
	} else if p.left > 0 {
		return true
	}
	owner := p.owner
	if w.Body(p.ownerID) != owner || owner.Kind.IsDrone() && owner.Life != p.ownerLife {
		owner = nil
	}
	if struck != nil {
		w.hurt(struck, owner, p.Blow, spec.Damage)
	}
	if spec.Splash > 0 {
		w.blast(p, owner, struck)
	}
	return false
}

// recordLanding is only for an end short of the wall, since clients work the others out for themselves.
func (w *World) recordLanding(owner ID, blow Blow, at Vec, struck *Body) {
	e := Event{Kind: Landed, Actor: owner, Target: Nobody, Weapon: blow.Weapon, Shot: blow.Shot, Pellet: blow.Pellet, At: at}
	if struck != nil {
		e.Target = struck.ID
	}
	w.record(e)
}

// blast hurts what can see the explosion; the owner too.
func (w *World) blast(p *projectile, owner, struck *Body) {
	centre := p.pos.Sub(p.heading) // out of the wall that it hit
	w.nearby = w.Near(w.nearby[:0], centre, p.Weapon.Spec().Splash+widestRadius, MaxBodies)
	for _, b := range w.nearby {
		if b == owner {
			w.blastOwner(b, p.Blow, centre, b.Pos)
		} else if damage := int(blastDamage(p.Weapon, centre, b, b.Pos)); damage > 0 && b != struck && w.vulnerable(b, p.team) && w.Terrain.Sees(centre, b.Pos) {
			w.hurt(b, owner, p.Blow, damage)
		}
	}
}

func (w *World) blastOwner(owner *Body, blow Blow, centre, at Vec) {
	if damage := int(ownBlastShare * blastDamage(blow.Weapon, centre, owner, at)); damage > 0 && !w.Shielded(owner) && w.Terrain.Sees(centre, at) {
		w.hurt(owner, owner, blow, damage)
	}
}

// blastDamage falls with the distance to the edge of a body at a place.
func blastDamage(weapon Weapon, centre Vec, b *Body, at Vec) float64 {
	spec := weapon.Spec()
	return min(1-(at.Dist(centre)-b.Radius())/spec.Splash, 1) * float64(spec.Damage)
}
