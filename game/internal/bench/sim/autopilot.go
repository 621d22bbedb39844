package sim

import (
	"math"
	"math/rand/v2"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const fightingDistance = 170 // cells

// talent is how well a pilot fights.
type talent struct {
	lookEvery time.Duration
	aimError  float64 // cells, one standard deviation
	lag       float64 // seconds by which its aim trails a moving target
	hunts     bool    // it makes for the nearest enemy, and chooses its weapon
}

var (
	usualTalent  = talent{lookEvery: 200 * time.Millisecond, aimError: 14}
	weakTalent   = talent{lookEvery: 600 * time.Millisecond, aimError: 35, lag: 0.15}
	strongTalent = talent{lookEvery: 150 * time.Millisecond, aimError: 8, hunts: true}
)

// PilotStyle is a way to play. The zero value is Keys.
type PilotStyle string

// The styles.
const (
	Keys   PilotStyle = "keys"   // eight directions, with a change about twice a second
	Twitch PilotStyle = "twitch" // any direction; it strafes and dodges several times a second
	Weak   PilotStyle = "weak"   // moves as Keys does, but is slow to notice and aims badly
	Strong PilotStyle = "strong" // moves as Twitch does, aims well, and hunts
)

// PilotStyles lists those that differ only in how they move.
func PilotStyles() []PilotStyle { return []PilotStyle{Keys, Twitch} }

// Autopilot plays through a client, knowing only what that client shows.
type Autopilot struct {
	talent
	random *rand.Rand
	steer  func(now time.Duration, c *client.Client, own, target *display.Thing) world.Vec

	goal    world.Vec
	hasGoal bool

	target world.ID
	miss   world.Vec
	lookAt time.Duration
}

// New returns a pilot of this style whose play follows from the seed.
func (s PilotStyle) New(seed uint64) *Autopilot {
	p := &Autopilot{talent: usualTalent, random: rand.New(rand.NewPCG(seed, 0)), target: world.Nobody}
	if p.steer = (&keys{Autopilot: p}).steer; s == Twitch || s == Strong {
		p.steer = (&twitch{Autopilot: p, side: 1}).steer
	}
	switch s {
	case Weak:
		p.talent = weakTalent
	case Strong:
		p.talent = strongTalent
	}
	return p
}

// Intent returns what to do in the next frame. It may also change the client's weapon.
func (p *Autopilot) Intent(now time.Duration, c *client.Client) client.Intent {
	own := c.Thing(c.Setup.You)
	if own == nil {
		return client.Intent{}
	}
	if now >= p.lookAt {
		p.lookAt = now + p.lookEvery
		p.look(c, own)
	}
	target := c.Thing(p.target)
	move := p.steer(now, c, own, target)
	if target == nil {
		return client.Intent{Move: move, Aim: own.Pos.Add(move.Scale(100)), Use: now/time.Second%2 == 0}
	}
	aim := target.Pos.Add(p.miss).Sub(target.Vel.Scale(p.lag))
	if speed := c.Setup.Rules.Speed(c.Weapon); speed > 0 {
		aim = aim.Add(target.Vel.Scale(own.Pos.Dist(aim) / speed))
	}
	return client.Intent{Move: move, Aim: aim, Fire: true}
}

// look picks the nearest enemy in sight.
func (p *Autopilot) look(c *client.Client, own *display.Thing) {
	p.target, p.miss = world.Nobody, world.Vec{X: p.random.NormFloat64(), Y: p.random.NormFloat64()}.Scale(p.aimError)
	nearest, things := c.Setup.Rules.Reach, c.Things()
	for i := range things {
		thing := &things[i]
		if distance := thing.Pos.Dist(own.Pos); distance < nearest && c.CanHurt(thing) && c.Terrain.Sees(own.Pos, thing.Pos) {
			p.target, nearest = thing.ID, distance
		}
	}
	if p.hunts {
		chooseWeapon(c, nearest)
	} else if p.target == world.Nobody && p.random.IntN(10) == 0 {
		c.Cycle(false)
	}
}

// chooseWeapon takes the best weapon that the client has for a distance.
func chooseWeapon(c *client.Client, distance float64) {
	ranked := []world.Weapon{world.Rail, world.Rifle}
	if distance < fightingDistance {
		ranked = []world.Weapon{world.Scatter, world.Rail, world.Plasma}
	}
	for _, weapon := range ranked {
		if c.Select(weapon); c.Weapon == weapon {
			return
		}
	}
}

// roam returns the angle of the way to a far place, which it changes now and then.
func (p *Autopilot) roam(c *client.Client, own *display.Thing) float64 {
	width := own.Kind.Spec().Width
	if !p.hasGoal || own.Pos.Dist(p.goal) < 100 || p.random.IntN(12) == 0 {
		anywhere := world.Vec{X: p.random.Float64() * levels.Width, Y: p.random.Float64() * levels.Height}
		p.goal, p.hasGoal = c.Terrain.Nearest(anywhere, width), true
	}
	if p.hunts {
		p.hunt(c, own)
	}
	heading, _ := c.Terrain.Route(own.Pos, p.goal, width)
	return world.Angle(heading)
}

// hunt makes the nearest enemy that is shown its goal.
func (p *Autopilot) hunt(c *client.Client, own *display.Thing) {
	nearest, things := math.Inf(1), c.Things()
	for i := range things {
		if thing := &things[i]; thing.Kind.Moves() && c.CanHurt(thing) && thing.Pos.Dist(own.Pos) < nearest {
			p.goal, nearest = thing.Pos, thing.Pos.Dist(own.Pos)
		}
	}
}

func (p *Autopilot) between(shortest, longest time.Duration) time.Duration {
	return shortest + time.Duration(p.random.Int64N(int64(longest-shortest)))
}

// isOpen reports whether no wall lies within two body widths along a heading.
func isOpen(c *client.Client, own *display.Thing, heading world.Vec) bool {
	room := 2 * own.Kind.Spec().Width
	return c.Terrain.WallRay(own.Pos, heading, room) == room
}
