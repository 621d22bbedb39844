// Package autopilot plays through a client, knowing only what that client
// shows. It moves as hands on a keyboard do, in eight directions with a change
// about twice a second, so that measurements meet movement like real players'.
package autopilot

import (
	"math"
	"math/rand/v2"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	shortestHold, longestHold = 200 * time.Millisecond, 800 * time.Millisecond
	lookEvery                 = 200 * time.Millisecond
	pauseChance               = 0.08
	aimError                  = 14  // cells, one standard deviation
	fightingDistance          = 170 // cells
)

// Pilot is one autopilot.
type Pilot struct {
	random *rand.Rand

	move     world.Vec
	decideAt time.Duration
	goal     world.Vec
	hasGoal  bool

	target world.ID
	miss   world.Vec
	lookAt time.Duration
}

// New returns an autopilot whose play follows from the seed.
func New(seed uint64) *Pilot {
	return &Pilot{random: rand.New(rand.NewPCG(seed, 0)), target: world.Nobody}
}

// Intent returns what to do in the next frame. It may also change the client's weapon.
func (p *Pilot) Intent(now time.Duration, c *client.Client) client.Intent {
	own := c.Thing(c.Setup().You)
	if own == nil {
		return client.Intent{}
	}
	if now >= p.lookAt {
		p.lookAt = now + lookEvery
		p.look(c, own)
	}
	target := c.Thing(p.target)
	if now >= p.decideAt {
		p.decideAt = now + shortestHold + time.Duration(p.random.Int64N(int64(longestHold-shortestHold)))
		p.move = p.decide(c, own, target)
	}
	if target == nil {
		return client.Intent{Move: p.move, Aim: own.Pos.Add(p.move.Scale(100)), Use: now/time.Second%2 == 0}
	}
	aim := target.Pos.Add(p.miss)
	if speed := c.Weapon().Spec().Speed * c.Setup().Rules.Pace.Scale(); speed > 0 {
		aim = aim.Add(target.Vel.Scale(own.Pos.Dist(aim) / speed))
	}
	return client.Intent{Move: p.move, Aim: aim, Fire: true}
}

// look picks the nearest enemy in sight.
func (p *Pilot) look(c *client.Client, own *client.Thing) {
	p.target, p.miss = world.Nobody, world.Vec{X: p.random.NormFloat64(), Y: p.random.NormFloat64()}.Scale(aimError)
	nearest, things := c.Setup().Rules.Reach, c.Things()
	for i := range things {
		thing := &things[i]
		if distance := thing.Pos.Dist(own.Pos); distance < nearest && c.CanHurt(thing) && c.Terrain().Sees(own.Pos, thing.Pos) {
			p.target, nearest = thing.ID, distance
		}
	}
	if p.target == world.Nobody && p.random.IntN(10) == 0 {
		c.Cycle(false)
	}
}

// decide strafes round a target, or makes for a far place.
func (p *Pilot) decide(c *client.Client, own, target *client.Thing) world.Vec {
	width := own.Kind.Spec().Width
	if p.random.Float64() < pauseChance {
		return world.Vec{}
	}
	var angle float64
	if target != nil {
		toward := target.Pos.Sub(own.Pos)
		away := math.Pi/2 + math.Copysign(math.Pi/4, fightingDistance-toward.Len())*float64(p.random.IntN(2))
		angle = world.Angle(toward) + math.Copysign(away, p.random.Float64()-0.5)
	} else {
		if !p.hasGoal || own.Pos.Dist(p.goal) < 100 || p.random.IntN(12) == 0 {
			anywhere := world.Vec{X: p.random.Float64() * levels.Width, Y: p.random.Float64() * levels.Height}
			p.goal, p.hasGoal = c.Terrain().Nearest(anywhere, width), true
		}
		heading, _ := c.Terrain().Route(own.Pos, p.goal, width)
		angle = world.Angle(heading) + float64(p.random.IntN(3)-1)*math.Pi/4
	}
	// Of the eight keys' directions, the nearest that does not lead straight into a wall.
	eighth := math.Round(angle / (math.Pi / 4))
	for _, off := range [...]float64{0, 1, -1, 2, -2, 4} {
		if heading := world.Heading((eighth + off) * math.Pi / 4); c.Terrain().WallRay(own.Pos, heading, 2*width) == 2*width {
			return heading
		}
	}
	return world.Heading(angle)
}
