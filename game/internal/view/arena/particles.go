package arena

import (
	"math"
	"math/rand/v2"
	"strconv"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// maxParticles bounds the cost of a frame, however much dies in it.
const maxParticles = 700

type particleKind uint8

const (
	spark  particleKind = iota // flies along way, and slows
	shard                      // the same, but solid and spinning
	flash                      // a spot of light
	ripple                     // a ring that grows to size, or shrinks from -size
	tracer                     // the streak of a bullet that flew along way
	beam                       // a rail's line along way
	flare                      // a muzzle's flame along way
	marker                     // the cross that says a shot landed
	number                     // the damage that the host counted, which is size
	scorch                     // a mark on the floor
)

type particle struct {
	kind      particleKind
	at, way   paint.Vec
	size      float64
	color     paint.Color
	life, age float64 // seconds
}

// particles are the short-lived effects, oldest first.
type particles struct {
	live   []particle
	random rand.PCG
}

// between returns a random number in a range.
func (ps *particles) between(low, high float64) float64 {
	return low + (high-low)*float64(ps.random.Uint64()>>11)/(1<<53)
}

func (ps *particles) add(p particle) {
	if len(ps.live) < maxParticles {
		ps.live = append(ps.live, p)
	}
}

// burst throws n copies of p out to about reach. Bursts thin out in a crowd,
// which leaves room for the effects that tell the player something.
func (ps *particles) burst(p particle, n int, reach float64) {
	life := p.life
	for range n * max(0, maxParticles/2-len(ps.live)) / (maxParticles / 2) {
		p.way = world.Heading(ps.between(0, 2*math.Pi)).Scale(reach * ps.between(0.3, 1.1))
		p.life = life * ps.between(0.6, 1.1)
		ps.add(p)
	}
}

// count floats an amount of damage beside a body. The pellets of one shot add up to one number.
func (ps *particles) count(at paint.Vec, damage int) {
	const sameShot, sameBody = 0.1, 15 // seconds; cells
	at = at.Add(paint.V(26, -8))
	for i := range ps.live {
		if p := &ps.live[i]; p.kind == number && p.age < sameShot && p.at.Dist(at) < sameBody {
			p.size += float64(damage)
			return
		}
	}
	ps.add(particle{kind: number, at: at, way: paint.V(ps.between(5, 20), -24), size: float64(damage), color: paint.Ink, life: 0.7})
}

func (ps *particles) step(seconds float64) {
	live := ps.live[:0]
	for _, p := range ps.live {
		if p.age += seconds; p.age < p.life {
			live = append(live, p)
		}
	}
	ps.live = live
}

// draw draws either the particles on the floor or those above it.
func (ps *particles) draw(c *paint.Canvas, s sight, floor bool) {
	for i := range ps.live {
		if p := &ps.live[i]; (p.kind == scorch) == floor {
			p.draw(c, p.color.Fade(1-(1-dimmed)*s.beyond(p.at)))
		}
	}
}

func (p *particle) draw(c *paint.Canvas, color paint.Color) {
	left := 1 - p.age/p.life
	out := 1 - left*left*left // quick at first, then slow
	along := func(t float64) paint.Vec { return p.at.Add(p.way.Scale(t)) }
	switch p.kind {
	case spark:
		c.Line(along(out-0.25*left*out), along(out), p.size, color.Fade(2*left))
	case shard:
		c.Box(paint.Box{At: along(out), Along: world.Heading(p.way.X + 6*out), W: 2 * p.size, H: p.size}, color.Fade(2*left))
	case flash:
		c.Glow(p.at, p.size, color.Fade(left).Light())
	case ripple:
		radius := p.size * out
		if p.size < 0 {
			radius -= p.size
		}
		c.Ring(p.at, radius, 1+3*left, color.Fade(left))
	case tracer:
		c.Streak(along(1-left), along(1), p.size, color.Fade(0.25*left), color.Fade(1.5*left))
	case beam:
		c.Box(paint.Box{At: along(0.5), Along: p.way.Unit(), W: p.way.Len(), H: 2 * p.size, Corner: p.size, Blur: 2 * p.size}, color.Fade(left).Light())
		c.Line(p.at, along(1), p.size*left/2, paint.Ink.Fade(1.5*left))
	case flare:
		side := paint.Across(p.way).Scale(0.28 * left)
		c.Polygon(color.Fade(1.5*left), p.at, along(0.3).Add(side), along(1), along(0.3).Sub(side))
	case marker:
		for quarter := range 4 {
			way := world.Heading((float64(quarter) + 0.5) * math.Pi / 2).Scale(p.size * (0.7 + 0.3*out))
			c.Line(p.at.Add(way.Scale(0.55)), p.at.Add(way), 2.2, color.Fade(2*left))
		}
	case number:
		style := paint.Style{Size: paint.Small, Color: color.Fade(3 * left), Font: paint.Bold, Shadow: true}
		c.Caption(strconv.Itoa(int(p.size)), style, paint.Color{}, along(out), along(out).Add(paint.V(0, 15*c.Point())))
	case scorch:
		c.Glow(p.at, p.size, color.Fade(2*left))
	}
}
