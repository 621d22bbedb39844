package client

import (
	"slices"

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
	harmful, lag := fired.Exact && team.Opposes(c.Player(c.Setup.You).Team), fired.Lead
	for pellet := range fired.Weapon.Spec().Pellets {
		fired.Lead = c.conn.projectiles.Show(protocol.ProjectileOf(&fired.Event, pellet, c.Terrain, c.Setup.Rules), fired.Tick, lag, harmful)
	}
}

// endProjectile takes the host's word of another's end. It reports whether there is a blast to show now, which has its own place.
func (c *Client) endProjectile(landed *protocol.Effect) bool {
	id := replicate.ProjectileID{Owner: landed.Actor, Shot: replicate.ActionNumber(landed.Shot), Pellet: landed.Pellet}
	if shown := c.conn.projectiles.End(id, landed.OnYou); !landed.Exact || shown && landed.OnYou {
		return false
	}
	c.blasts = append(c.blasts, id)
	return true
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
		if slices.Contains(c.blasts, end.ProjectileID) {
			continue
		}
		blow := protocol.BlowOf(&end.Projectile)
		c.Effects = append(c.Effects, world.Event{Kind: world.Landed, Tick: c.Tick, Actor: end.Owner, Target: world.Nobody,
			Weapon: blow.Weapon, Shot: blow.Shot, Pellet: blow.Pellet, At: end.End})
		for _, hit := range end.Hits {
			c.showHit(display.Hit{Blow: blow, Target: hit.ID, At: hit.Shown})
		}
	}
	c.Projectiles, c.blasts = c.Projectiles[:0], c.blasts[:0]
	for p, at := range projectiles.All() {
		c.Projectiles = append(c.Projectiles, display.Projectile{Owner: p.Owner, Blow: protocol.BlowOf(p), Pos: at, Heading: p.Heading, Flown: at.Dist(p.From)})
	}
}

func targetOf(t *display.Thing) replicate.Target {
	return replicate.Target{ID: t.ID, Life: t.Life, At: t.Pos, Width: t.Kind.Spec().Width}
}
