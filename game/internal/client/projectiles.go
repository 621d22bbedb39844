package client

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

// blast is another's, which this screen has shown.
type blast struct {
	id   replicate.ProjectileID
	at   world.Vec
	tick world.Tick
}

// launch starts the player's own.
func (c *Client) launch(fired *world.Event) {
	for pellet := range fired.Weapon.Spec().Pellets {
		c.conn.projectiles.Launch(protocol.ProjectileOf(fired, pellet, c.Terrain, c.Setup.Rules))
	}
}

// showProjectiles starts another's, and sets the effect's Lead to that with which they are drawn. The host gives the exact start of any that could reach the player.
func (c *Client) showProjectiles(fired *protocol.Effect) {
	team := c.Player(fired.Actor).Team
	if shooter := c.Thing(fired.Actor); shooter != nil {
		team = shooter.Team
	}
	harmful, lag := fired.Exact && team.Opposes(c.Player(c.Setup.You).Team), fired.Lead
	if fired.Weapon.Spec().Splash > 0 { // every rocket's start is exact
		harmful = harmful && protocol.CouldReach(&fired.Event, c.own.shown)
	}
	for pellet := range fired.Weapon.Spec().Pellets {
		fired.Lead = c.conn.projectiles.Show(protocol.ProjectileOf(&fired.Event, pellet, c.Terrain, c.Setup.Rules), fired.Tick, lag, harmful)
	}
}

// endProjectile takes the host's word of another's end. It reports whether there is a blast to show at the host's
// place. There is none if the rocket has already been drawn bursting on a wall beside that.
func (c *Client) endProjectile(landed *protocol.Effect) bool {
	id := replicate.ProjectileID{Owner: landed.Actor, Shot: replicate.ActionNumber(landed.Shot), Pellet: landed.Pellet}
	return !c.conn.projectiles.End(id, landed.OnYou) && landed.Exact &&
		!slices.ContainsFunc(c.blasts, func(b blast) bool { return b.id == id && b.at.Dist(landed.At) < landed.Weapon.Spec().Splash })
}

// flyProjectiles follows the frame's things, so that the player's own strike exactly what is drawn.
func (c *Client) flyProjectiles() {
	projectiles, things := c.conn.projectiles, c.Things()
	c.targets = c.targets[:0]
	if projectiles.Armed() && !c.Round.Calm() {
		for i := range things {
			if c.CanHurt(&things[i]) {
				c.targets = append(c.targets, targetOf(&things[i]))
			}
		}
	}
	var self replicate.Target
	if own := c.Own(); own != nil && !own.Shielded {
		self = targetOf(own)
	}
	for _, end := range projectiles.Fly(c.targets, self) {
		if end.Blast > 0 && end.Owner != c.Setup.You {
			c.blasts = append(c.blasts, blast{end.ProjectileID, end.End, c.Tick})
		}
		blow := protocol.BlowOf(&end.Projectile)
		c.Effects = append(c.Effects, world.Event{Kind: world.Landed, Tick: c.Tick, Actor: end.Owner, Target: world.Nobody,
			Weapon: blow.Weapon, Shot: blow.Shot, Pellet: blow.Pellet, At: end.End})
		for _, hit := range end.Hits {
			c.showHit(display.Hit{Blow: blow, Target: hit.ID, At: hit.Shown})
		}
	}
	c.blasts = slices.DeleteFunc(c.blasts, func(b blast) bool { return c.Tick.Since(b.tick) > lateTicks })
	c.Projectiles = c.Projectiles[:0]
	for p, at := range projectiles.All() {
		c.Projectiles = append(c.Projectiles, display.Projectile{Owner: p.Owner, Blow: protocol.BlowOf(p), Pos: at, Heading: p.Heading, Flown: at.Dist(p.From)})
	}
}

func targetOf(t *display.Thing) replicate.Target {
	return replicate.Target{ID: t.ID, Life: t.Life, At: t.Pos, Width: t.Kind.Spec().Width}
}
