package arena

import (
	"cmp"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/world"
)

// weaponLook is how a weapon looks and sounds. Any field may be left out, and so may a whole row.
type weaponLook struct {
	gun     func(c *paint.Canvas, p pose, color paint.Color)                // in hand, and as an icon
	shot    func(c *paint.Canvas, p pose, flown float64, color paint.Color) // a projectile that has flown some cells
	sound   sound.Sound
	pickup  paint.Color
	beam    bool // an instant hit leaves a beam, not a tracer
	slash   bool // it leaves scratches, and no flash
	noFlash bool // no flash and no recoil
}

var weaponLooks = [world.WeaponCount]weaponLook{
	world.Plasma:  {gun: drawCoilGun, shot: drawOrb, sound: sound.Plasma},
	world.Scatter: {gun: drawFlaredGun, shot: drawPellet, sound: sound.Scatter, pickup: paint.Yellow},
	world.Rocket:  {gun: drawMissile, shot: drawFlyingMissile, sound: sound.Rocket, pickup: paint.Red},
	world.Rail:    {gun: drawTwinRails, sound: sound.Rail, beam: true},
	world.Dart:    {sound: sound.Dart, noFlash: true},
	world.Bolt:    {sound: sound.Plasma},
	world.Claw:    {gun: drawClaw, sound: sound.Dart, slash: true},
}

// lookOf returns a weapon's row, with what it leaves out filled in.
func lookOf(weapon world.Weapon) weaponLook {
	look := weaponLooks[weapon]
	if look.gun == nil {
		look.gun = drawPlainGun
	}
	if look.shot == nil {
		look.shot = drawBullet
	}
	look.sound, look.pickup = cmp.Or(look.sound, sound.Rifle), cmp.Or(look.pickup, paint.Blue.Mix(paint.Ink, 0.25))
	return look
}

// gunReach is half a gun's length.
const gunReach = 10

func drawPlainGun(c *paint.Canvas, p pose, color paint.Color) {
	p.bar(c, -10, 1, 0, 5.5, color)
	p.bar(c, 0, 10, 0, 3, color)
}

func drawCoilGun(c *paint.Canvas, p pose, color paint.Color) {
	p.bar(c, -10, 4, 0, 5, color)
	c.Ring(p.point(6, 0), 3.2*p.size, 2*p.size, color)
}

func drawFlaredGun(c *paint.Canvas, p pose, color paint.Color) {
	c.Polygon(color, p.point(-10, -2), p.point(0, -2), p.point(0, 2), p.point(-10, 2))
	c.Polygon(color, p.point(-1, -2), p.point(8, -5.5), p.point(8, 5.5), p.point(-1, 2))
}

func drawMissile(c *paint.Canvas, p pose, color paint.Color) {
	p.bar(c, -8, 4, 0, 6.5, color)
	c.Polygon(color, p.point(4.5, -3.5), p.point(10.5, 0), p.point(4.5, 3.5))
	p.bar(c, -10, -6.5, 0, 10, color)
}

func drawTwinRails(c *paint.Canvas, p pose, color paint.Color) {
	p.bar(c, -10, -2, 0, 6.5, color)
	p.bar(c, -4, 11, -2.2, 2, color)
	p.bar(c, -4, 11, 2.2, 2, color)
}

func drawClaw(c *paint.Canvas, p pose, color paint.Color) {
	for _, side := range [...]float64{-5, 0, 5} {
		c.Polygon(color, p.point(-6, side-2), p.point(10, side*1.3), p.point(-6, side+2))
	}
}

func drawTail(c *paint.Canvas, p pose, length, width float64, color paint.Color) {
	c.Streak(p.point(-length, 0), p.at, width, paint.Color{}, color)
}

func drawBullet(c *paint.Canvas, p pose, flown float64, color paint.Color) {
	drawTail(c, p, min(flown, 16), 3, color)
	c.Disc(p.at, 2.4, color.Mix(paint.Ink, 0.6))
}

func drawOrb(c *paint.Canvas, p pose, flown float64, color paint.Color) {
	drawTail(c, p, min(flown, 26), 5, color.Light())
	c.Glow(p.at, 14, color.Fade(0.8).Light())
	c.Disc(p.at, 3, paint.Ink)
}

func drawPellet(c *paint.Canvas, p pose, flown float64, color paint.Color) {
	drawTail(c, p, min(flown, 22), 2.5, color.Mix(paint.Ink, 0.5))
}

func drawFlyingMissile(c *paint.Canvas, p pose, flown float64, _ paint.Color) {
	drawTail(c, p, min(flown, 60), 6, paint.Orange.Fade(0.8).Light())
	c.Glow(p.point(-8, 0), 16, paint.Yellow.Fade(0.7).Light())
	drawMissile(c, pose{p.at, p.facing, 0.8}, paint.Ink)
}
