package reckon

import (
	"cmp"
	"slices"
)

// Inside the package, lengths are in cells of four grains and velocities in
// cells per 60 ticks, whatever the game's units and tick rate. So the integers
// on the wire mean the same in every game. This file converts at the boundary.

// units are a game's.
type units struct {
	cell float64 // the length of a cell
	rate int     // ticks a second
}

var usualUnits = units{1, TickRate}

func (c Config) units() units {
	return units{cmp.Or(c.Grain*grain, 1), cmp.Or(c.TickRate, TickRate)}
}

// speed is a cell per 60 ticks, in the game's units a second.
func (u units) speed() float64 { return u.cell * float64(u.rate) / TickRate }

// ticks converts seconds.
func (u units) ticks(seconds float64) float64 { return seconds * float64(u.rate) }

// span converts seconds to the time in which velocities are given.
func (u units) span(seconds float64) float64 { return seconds * (float64(u.rate) / TickRate) }

// line converts a Line to the game's units.
func (u units) line(l Line) Line {
	if u == usualUnits {
		return l
	}
	converted := Line{At: l.At, Pos: l.Pos.Scale(u.cell), Vel: l.Vel.Scale(u.speed()), Accel: l.Accel.Scale(u.speed() * u.span(1))}
	if u.rate != TickRate {
		converted.TickRate = u.rate
	}
	return converted
}

// copy converts a Copy to the game's units.
func (u units) copy(c Copy) Copy {
	if u != usualUnits {
		c.Width, c.Height, c.Line = c.Width*u.cell, c.Height*u.cell, u.line(c.Line)
		c.Shown, c.From, c.To, c.Vel = c.Shown.Scale(u.cell), c.From.Scale(u.cell), c.To.Scale(u.cell), c.Vel.Scale(u.speed())
	}
	return c
}

// inCells converts a Config's lengths and Mover to cells. Grain stays, for the way back.
func (c Config) inCells() Config {
	cell := c.units().cell
	if cell == 1 {
		return c
	}
	c = c.stretched(1 / cell)
	if move := c.Move; move != nil {
		c.Move = func(from, by Vec, width float64) Vec {
			return move(from.Scale(cell), by.Scale(cell), width*cell).Scale(1 / cell)
		}
	}
	return c
}

func (c Config) stretched(k float64) Config {
	c.Threshold, c.Radius, c.Regions = c.Threshold*k, c.Radius*k, slices.Clone(c.Regions)
	for i := range c.Regions {
		r := &c.Regions[i]
		r.Min, r.Max = r.Min.Scale(k), r.Max.Scale(k)
	}
	return c
}

// InUnits converts a Config made for a body 30 units wide, such as
// DefaultConfig's, to a game in which that body has another width. It scales
// Grain, Radius, Threshold, Regions and any parameter that is a Length.
func (c Config) InUnits(bodyWidth float64) Config {
	k := bodyWidth / usualBody
	if k == 1 {
		return c
	}
	c = c.stretched(k)
	c.Grain = cmp.Or(c.Grain, 1.0/grain) * k
	for _, p := range c.spec().Params {
		if p.Kind == Length && p.get == nil {
			p.Set(&c, p.Get(c)*k)
		}
	}
	return c
}
