package menus

import (
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/paint"
	"deadreckon/levels"
)

// preview is a small plan of a level.
type preview struct {
	name  string
	level *levels.Level // nil if it cannot be read
}

func (p *preview) draw(c *paint.Canvas, r paint.Rect, shown match.Options) {
	if p.name != shown.Level {
		p.name = shown.Level
		p.level, _, _ = shown.CheckLevel(shown.Level) // Set up says why not
	}
	if p.level == nil {
		return
	}
	plan := paint.Around(r.Center(), r.H*levels.Width/levels.Height, r.H)
	scale := plan.H / levels.Height
	place := func(box levels.Rect) paint.Rect {
		return paint.R(plan.X+box.X*scale, plan.Y+box.Y*scale, box.W*scale, box.H*scale)
	}
	palette := arena.PaletteOf(p.level)
	c.Fill(plan, palette.Floor)
	for row, walls := range p.level.Walls {
		for col, wall := range walls {
			if wall {
				const size = levels.TileSize
				c.Fill(place(levels.Rect{X: float64(col * size), Y: float64(row * size), W: size, H: size}), palette.Wall)
			}
		}
	}
	for _, f := range p.level.Fixtures {
		switch f.Kind {
		case levels.Door:
			c.Fill(place(f.Box), paint.Yellow.Fade(0.7))
		case levels.Turret:
			c.Disc(place(f.Box).Center(), 3, paint.Red)
		case levels.Pickup:
			c.Disc(place(f.Box).Center(), 2, paint.Green)
		}
	}
}
