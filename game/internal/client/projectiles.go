package client

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/replicate"
)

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
	harmful, left := fired.Exact && team.Opposes(c.Player(c.Setup.You).Team), fired.Tick
	if harmful {
		left = left.Add(-fired.Lead)
	}
	for pellet := range fired.Weapon.Spec().Pellets {
		fired.Lead = fired.Tick.Since(c.conn.projectiles.Show(protocol.ProjectileOf(&fired.Event, pellet, c.Terrain, c.Setup.Rules), left, harmful))
	}
}

// flyProjectiles follows the frame's things, so that the player's own strike exactly what is drawn.
func (c *Client) flyProjectiles() {
	projectiles, things := c.conn.projectiles, c.Things()
	c.targets = c.targets[:0]
	if projectiles.Armed() && !c.Round.Over {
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
		blow := protocol.BlowOf(&end.Projectile)
		c.Effects = append(c.Effects, world.Event{Kind: world.Landed, Tick: c.Tick, Actor: end.Owner, Target: world.Nobody,
			Weapon: blow.Weapon, Shot: blow.Shot, Pellet: blow.Pellet, At: end.At(end.Flown)})
		for _, hit := range end.Hits {
			c.showHit(display.Hit{Blow: blow, Target: hit.ID, At: hit.Shown})
		}
	}
	c.Projectiles = c.Projectiles[:0]
	for p, flown := range projectiles.All() {
		c.Projectiles = append(c.Projectiles, display.Projectile{Owner: p.Owner, Blow: protocol.BlowOf(p), Pos: p.At(flown), Heading: p.Heading, Flown: flown})
	}
}

func targetOf(t *display.Thing) replicate.Target {
	return replicate.Target{ID: t.ID, Life: t.Life, At: t.Pos, Width: t.Kind.Spec().Width}
}
