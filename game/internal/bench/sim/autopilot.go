package sim

import (
	"math/rand/v2"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	lookEvery        = 200 * time.Millisecond
	aimError         = 14  // cells, one standard deviation
	fightingDistance = 170 // cells
)

// PilotStyle is a way to move. The zero value is Keys.
type PilotStyle string

// The styles.
const (
	Keys   PilotStyle = "keys"   // eight directions, with a change about twice a second
	Twitch PilotStyle = "twitch" // any direction; it strafes and dodges several times a second
)

// PilotStyles lists them.
func PilotStyles() []PilotStyle { return []PilotStyle{Keys, Twitch} }

// Autopilot plays through a client, knowing only what that client shows.
// Every pilot picks targets and aims alike; its PilotStyle decides how it moves.
type Autopilot struct {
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
	p := &Autopilot{random: rand.New(rand.NewPCG(seed, 0)), target: world.Nobody}
	if p.steer = (&keys{Autopilot: p}).steer; s == Twitch {
		p.steer = (&twitch{Autopilot: p, side: 1}).steer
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
		p.lookAt = now + lookEvery
		p.look(c, own)
	}
	target := c.Thing(p.target)
	move := p.steer(now, c, own, target)
	if target == nil {
		return client.Intent{Move: move, Aim: own.Pos.Add(move.Scale(100)), Use: now/time.Second%2 == 0}
	}
	aim := target.Pos.Add(p.miss)
	if speed := c.Setup.Rules.Speed(c.Weapon); speed > 0 {
		aim = aim.Add(target.Vel.Scale(own.Pos.Dist(aim) / speed))
	}
	return client.Intent{Move: move, Aim: aim, Fire: true}
}

// look picks the nearest enemy in sight.
func (p *Autopilot) look(c *client.Client, own *display.Thing) {
	p.target, p.miss = world.Nobody, world.Vec{X: p.random.NormFloat64(), Y: p.random.NormFloat64()}.Scale(aimError)
	nearest, things := c.Setup.Rules.Reach, c.Things()
	for i := range things {
		thing := &things[i]
		if distance := thing.Pos.Dist(own.Pos); distance < nearest && c.CanHurt(thing) && c.Terrain.Sees(own.Pos, thing.Pos) {
			p.target, nearest = thing.ID, distance
		}
	}
	if p.target == world.Nobody && p.random.IntN(10) == 0 {
		c.Cycle(false)
	}
}

// roam returns the angle of the way to a far place, which it changes now and then.
func (p *Autopilot) roam(c *client.Client, own *display.Thing) float64 {
	width := own.Kind.Spec().Width
	if !p.hasGoal || own.Pos.Dist(p.goal) < 100 || p.random.IntN(12) == 0 {
		anywhere := world.Vec{X: p.random.Float64() * levels.Width, Y: p.random.Float64() * levels.Height}
		p.goal, p.hasGoal = c.Terrain.Nearest(anywhere, width), true
	}
	heading, _ := c.Terrain.Route(own.Pos, p.goal, width)
	return world.Angle(heading)
}

func (p *Autopilot) between(shortest, longest time.Duration) time.Duration {
	return shortest + time.Duration(p.random.Int64N(int64(longest-shortest)))
}

// isOpen reports whether no wall lies within two body widths along a heading.
func isOpen(c *client.Client, own *display.Thing, heading world.Vec) bool {
	room := 2 * own.Kind.Spec().Width
	return c.Terrain.WallRay(own.Pos, heading, room) == room
}
