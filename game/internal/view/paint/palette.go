package paint

import "math"

// Color is a color with its opacity multiplied in. It is a color.Color.
type Color struct{ R, G, B, A float32 }

// The look is a sea chart at night: navy ground, pale ink, a few signal colors.
var (
	Night  = hex(0x070b14) // behind everything
	Floor  = hex(0x111b2e)
	Wall   = hex(0x263653)
	Plate  = hex(0x0d1524) // panels
	Raised = hex(0x1a2740) // buttons and fields on a panel
	Edge   = hex(0x2b3c5c) // borders and rules
	Track  = hex(0x22304b) // the empty part of a meter
	Scrim  = Night.Fade(0.72)

	Ink   = hex(0xeef3fb) // text
	Muted = hex(0x9fb0cb) // lesser text
	Faint = hex(0x7183a3) // hints, and what is switched off
)

// The signal colors follow Okabe and Ito's set for color-blind readers, made
// lighter for a dark ground. Meaning never rests on them alone: a shape or a
// label always goes with it.
var (
	Sky    = hex(0x74d6ff)
	Orange = hex(0xffae1f)
	Green  = hex(0x27a579)
	Yellow = hex(0xfffb72)
	Blue   = hex(0x4a6ff5)
	Red    = hex(0xe8482a)
	Pink   = hex(0xf273be)
	Violet = hex(0xaa55bb)

	Accent  = Sky // focus and selection
	Good    = Green
	Warning = Yellow
	Danger  = Red
)

// PlayerColors are the colors of emblems, in the order of room.EmblemColors.
var PlayerColors = [...]Color{Orange, Pink, Green, Yellow, Blue, Sky, Red, Violet}

func hex(rgb uint32) Color {
	return Color{float32(rgb>>16) / 255, float32(rgb>>8&0xff) / 255, float32(rgb&0xff) / 255, 1}
}

// Fade returns c at a fraction of its opacity.
func (c Color) Fade(opacity float64) Color {
	k := float32(Clamp(opacity))
	return Color{c.R * k, c.G * k, c.B * k, c.A * k}
}

// Mix returns the color a fraction t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	c, d = c.Fade(1-t), d.Fade(t)
	return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A}
}

// Luminance returns how bright an opaque c looks, from 0 to 1, as WCAG defines it.
func (c Color) Luminance() float64 {
	linear := func(x float32) float64 {
		if x <= 0.04045 {
			return float64(x) / 12.92
		}
		return math.Pow((float64(x)+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

// Contrast returns WCAG's ratio between two opaque colors: 1 for equally bright ones, 21 for black and white.
func Contrast(a, b Color) float64 {
	x, y := a.Luminance()+0.05, b.Luminance()+0.05
	return max(x/y, y/x)
}

// Light returns c as light, which adds to what is under it and hides nothing.
func (c Color) Light() Color { return Color{c.R, c.G, c.B, 0} }

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	return uint32(c.R * 0xffff), uint32(c.G * 0xffff), uint32(c.B * 0xffff), uint32(c.A * 0xffff)
}
