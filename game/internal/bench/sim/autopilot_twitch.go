package sim

import (
	"math"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

const (
	shortestStrafe, longestStrafe = 110 * time.Millisecond, 260 * time.Millisecond
	reverseChance                 = 0.9
	dodgeDistance                 = 150 // cells from a projectile
)

// twitch moves as a player of a fast shooter does. It strafes from side to side
// of its target or its route, at any angle, and a strafe round a target curves.
type twitch struct {
	*Autopilot
	facing   float64 // the angle to the target, or of the route
	side     float64 // 1 or -1
	slant    float64 // the angle between facing and the move
	decideAt time.Duration
	dodged   bool // this strafe is a dodge, and another must wait
}

func (t *twitch) steer(now time.Duration, c *client.Client, own, target *display.Thing) world.Vec {
	if target != nil {
		t.facing = world.Angle(target.Pos.Sub(own.Pos))
	}
	if now >= t.decideAt {
		t.decideAt, t.dodged = now+t.between(shortestStrafe, longestStrafe), false
		t.decide(c, own, target)
	}
	if away, threatened := threat(c, own); threatened && !t.dodged {
		if t.dodged = true; t.heading().Dot(away) < 0 {
			t.side, t.decideAt = -t.side, now+t.between(shortestStrafe, longestStrafe)
		}
	}
	return t.heading()
}

func (t *twitch) heading() world.Vec { return world.Heading(t.facing + t.side*t.slant) }

func (t *twitch) decide(c *client.Client, own, target *display.Thing) {
	if t.random.Float64() < reverseChance {
		t.side = -t.side
	}
	wobble := t.random.NormFloat64() * math.Pi / 12
	if target == nil {
		t.facing, t.slant = t.roam(c, own), math.Pi/3+wobble
	} else {
		t.slant = math.Pi/2 + math.Copysign(math.Pi/10, fightingDistance-target.Pos.Dist(own.Pos)) + wobble
	}
	if width := own.Kind.Spec().Width; c.Terrain.WallRay(own.Pos, t.heading(), width) < width {
		t.side = -t.side
	}
}

// threat returns the way out of the path of a projectile that is about to hit.
func threat(c *client.Client, own *display.Thing) (away world.Vec, threatened bool) {
	for _, shot := range c.Projectiles {
		gap := own.Pos.Sub(shot.Pos)
		ahead := gap.Dot(shot.Heading)
		if miss := gap.Sub(shot.Heading.Scale(ahead)); shot.Owner != own.ID && ahead > 0 && ahead < dodgeDistance && miss.Len() < own.Kind.Spec().Width {
			return miss, true
		}
	}
	return world.Vec{}, false
}
