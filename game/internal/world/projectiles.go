package world

// projectileRadius widens the bodies that a projectile can strike, so that a graze counts.
const projectileRadius = 3

const ownBlastShare = 0.4

type projectile struct {
	owner        *Body
	ownerID      ID
	ownerLife    uint8
	team         Team
	weapon       Weapon
	shot         ShotNumber
	pellet       uint8
	pos, heading Vec
	left         float64 // cells to its wall or the end of its range
}

func (w *World) launch(b *Body, shot Shot) {
	for pellet := range shot.Weapon.Spec().Pellets {
		heading := shot.Weapon.PelletHeading(shot.Aim, pellet)
		w.projectiles = append(w.projectiles, projectile{owner: b, ownerID: b.ID, ownerLife: b.Life, team: b.Team,
			weapon: shot.Weapon, shot: shot.Number, pellet: uint8(pellet), pos: shot.From, heading: heading,
			left: w.Terrain.WallRay(shot.From, heading, w.Rules.Range(shot.Weapon))})
	}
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

// fly sweeps p over one tick, and reports whether it goes on. Clients work out
// an end at a wall for themselves, so only other ends are events.
func (w *World) fly(p *projectile) bool {
	spec := p.weapon.Spec()
	length := min(spec.Speed*w.Rules.Pace.Scale()/TickRate, p.left)
	length, door := w.Terrain.ray(p.pos, p.heading, length, 0, func(b *block) bool { return !isWall(b) && !b.isOpen })
	struck, length := w.firstHit(p.ownerID, p.team, p.pos, p.heading, length, projectileRadius)
	p.pos, p.left = p.pos.Add(p.heading.Scale(length)), p.left-length
	if struck != nil || door != Nobody {
		e := Event{Kind: Landed, Actor: p.ownerID, Target: Nobody, Weapon: p.weapon, Shot: p.shot, Pellet: p.pellet, At: p.pos}
		if struck != nil {
			e.Target = struck.ID
		}
		w.record(e)
	} else if p.left > 0 {
		return true
	}
	owner := p.owner
	if w.Body(p.ownerID) != owner || owner.Kind.IsDrone() && owner.Life != p.ownerLife {
		owner = nil
	}
	if struck != nil {
		w.hurt(struck, owner, p.weapon, spec.Damage)
	}
	if spec.Splash > 0 {
		w.blast(p, owner, struck)
	}
	return false
}

// blast hurts what can see the explosion, less with distance; the owner too.
func (w *World) blast(p *projectile, owner, struck *Body) {
	spec := p.weapon.Spec()
	centre := p.pos.Sub(p.heading) // out of the wall that it hit
	w.nearby = w.Near(w.nearby[:0], centre, spec.Splash+widestRadius, MaxBodies)
	for _, b := range w.nearby {
		share := min(1-(b.Pos.Dist(centre)-b.Radius())/spec.Splash, 1)
		if b == owner && !w.Shielded(b) {
			share *= ownBlastShare
		} else if b == struck || !w.vulnerable(b, p.team) {
			continue
		}
		if damage := int(share * float64(spec.Damage)); damage > 0 && w.Terrain.Sees(centre, b.Pos) {
			w.hurt(b, owner, p.weapon, damage)
		}
	}
}
