package arena

import (
	"math"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// pose is where a figure stands and which way it faces. A figure is described
// facing right, around (0, 0).
type pose struct {
	at, facing paint.Vec
	size       float64
}

func (p pose) point(x, y float64) paint.Vec {
	return p.at.Add(p.facing.Scale(x * p.size)).Add(paint.Across(p.facing).Scale(y * p.size))
}

// bar draws a box from x0 to x1 along the figure, centred on y.
func (p pose) bar(c *paint.Canvas, x0, x1, y, width float64, color paint.Color) {
	c.Box(paint.Box{At: p.point((x0+x1)/2, y), Along: p.facing, W: (x1 - x0) * p.size, H: width * p.size, Corner: p.size}, color)
}

// muzzle is how far from an avatar's centre its shots are seen to start.
const muzzle = 24

// drawAvatar draws a hull in the player's shape, with a gun that recoil pushes back by some cells.
// The faint disc is what shots hit, which is the same for every shape.
func drawAvatar(c *paint.Canvas, p pose, b badge, weapon world.Weapon, recoil float64) {
	radius := world.Avatar.Spec().Width / 2 * p.size
	c.Glow(p.at, radius*2, b.hull.Fade(0.3).Light())
	c.Disc(p.at, radius, b.hull.Mix(paint.Night, 0.7))
	drawShape(c, p.at, radius, b.emblem, b.hull)
	gun := pose{p.point(muzzle-gunReach-recoil, 0), p.facing, p.size}
	if !weapon.Melee() { // which is bare hands
		gun.bar(c, -gunReach, 4, 0, 8, paint.Night.Fade(0.7))
		lookOf(weapon).gun(c, gun, b.hull.Mix(paint.Ink, 0.7))
	}
	c.Disc(p.at, radius*0.46, paint.Night)
	c.Disc(p.at, radius*0.34, b.core)
}

// droneLook is how a kind of drone looks. The kinds differ in shape as well as color.
type droneLook struct {
	color paint.Color
	draw  func(c *paint.Canvas, p pose, color paint.Color)
}

var droneLooks = map[world.Kind]droneLook{
	world.Spitter: {paint.Yellow, func(c *paint.Canvas, p pose, color paint.Color) {
		c.Ring(p.at, 4.8*p.size, 2.4*p.size, color)
		p.bar(c, 0, 9, 0, 3, color)
	}},
	world.Brute: {paint.Red, func(c *paint.Canvas, p pose, color paint.Color) {
		c.Box(paint.Box{At: p.at, Along: p.facing, W: 13 * p.size, H: 13 * p.size, Corner: 2}, color)
		p.bar(c, 1.5, 4, 0, 9, paint.Night)
	}},
}

// droneLookOf returns a pink arrowhead for a kind with no look of its own.
func droneLookOf(kind world.Kind) droneLook {
	if look, ok := droneLooks[kind]; ok {
		return look
	}
	return droneLook{paint.Pink, func(c *paint.Canvas, p pose, color paint.Color) {
		c.Polygon(color, p.point(8, 0), p.point(-5, 5.5), p.point(-5, -5.5))
	}}
}

func drawTurret(c *paint.Canvas, p pose, color paint.Color, recoil float64) {
	width := world.Turret.Spec().Width
	c.Box(paint.Box{At: p.at, W: width, H: width, Corner: 7}, color.Mix(paint.Night, 0.75))
	c.Box(paint.Box{At: p.at, W: width, H: width, Corner: 7, Stroke: 2}, color)
	for _, y := range [...]float64{-3, 3} {
		p.bar(c, 0, 19-recoil, y, 3, color.Mix(paint.Ink, 0.4))
	}
	c.Box(paint.Box{At: p.at, Along: p.facing, W: 13, H: 13, Corner: 3}, color)
}

// drawDoor draws two leaves that slide apart. closed runs from 0 to 1.
func drawDoor(c *paint.Canvas, box levels.Rect, closed float64, color paint.Color) {
	const stub = 3 // what shows of an open leaf
	p, length, width := pose{world.At(box.Center()), paint.V(1, 0), 1}, box.W, box.H
	if box.H > box.W {
		p.facing, length, width = paint.V(0, 1), box.H, box.W
	}
	gap := max(0, length/2-stub) * (1 - closed)
	for range 2 {
		p.bar(c, gap, length/2, 0, width, color.Mix(paint.Wall, 0.78))
		for x := gap + 9; x < length/2-5; x += 8 {
			c.Line(p.point(x, -width*0.28), p.point(x+3, width*0.28), 2, color.Fade(0.55))
		}
		p.bar(c, gap+0.5, gap+stub, 0, width, color)
		p.facing = p.facing.Scale(-1)
	}
}

func drawPickup(c *paint.Canvas, at paint.Vec, item levels.Item, size, seconds float64, color paint.Color) {
	pulse := 0.5 + 0.5*math.Sin(3*seconds+at.X)
	c.Glow(at, 28*size, color.Fade(0.25+0.2*pulse).Light())
	c.Box(paint.Box{At: at, Along: world.Heading(math.Pi / 4), W: 22 * size, H: 22 * size, Corner: 4, Stroke: 1.5}, color)
	if weapon, ok := world.ItemWeapon(item); ok {
		lookOf(weapon).gun(c, pose{at, paint.V(1, 0), 0.8 * size}, color.Mix(paint.Ink, 0.5))
	} else {
		drawCross(c, at, 13*size, color.Mix(paint.Ink, 0.5))
	}
}

func drawCross(c *paint.Canvas, at paint.Vec, size float64, color paint.Color) {
	c.Box(paint.Box{At: at, W: size, H: size / 3, Corner: 1}, color)
	c.Box(paint.Box{At: at, W: size / 3, H: size, Corner: 1}, color)
}
