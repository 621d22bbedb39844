package arena

import (
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

const (
	// barHeight is that of a border wall at the usual size, so there the readouts hide no floor.
	barHeight = tile
	barWidth  = 760 // what the readouts take if they can, even beside a narrow world

	// An upright phone shows this many cells across and follows the player, since the whole world would be too small.
	followCells = 2 * world.SightRadius
	followScale = 0.6
)

// layout is where the world and the readouts go, in points.
type layout struct {
	view        paint.Viewport
	top, bottom paint.Rect
	field       paint.Rect // between the two, for messages
}

// Under returns the room that the last layout left empty below the world and its readouts.
func (v *View) Under() paint.Rect {
	bar := v.layout.bottom
	return paint.R(bar.X, bar.Max().Y, bar.W, max(v.layout.view.Window.Max().Y-bar.Max().Y, 0))
}

func arrange(screen paint.Screen, area paint.Rect, hud bool, eye paint.Vec) layout {
	tallest := area.H / levels.Height
	if hud {
		tallest = min(tallest, (area.H-2*barHeight)/(levels.Height-2*tile))
	}
	scale := max(area.W/levels.Width, min(followScale, area.W/followCells))
	if !hud || area.W > area.H {
		scale = area.W / levels.Width
	}
	scale = min(scale, tallest)

	box := paint.Around(area.Center(), levels.Width*scale, levels.Height*scale)
	if box.W > area.W {
		box.X = follow(area.X, area.W, box.W, eye.X*scale)
	}
	if spare := area.H - box.H - 2*barHeight; spare > 0 && screen.Compact() {
		box.Y -= spare / 4 // thumbs rest below
	}
	view := screen.Fit(box)
	view.Window = area

	shown := view.Visible()
	reach := barHeight - tile*view.Scale
	if area.H-shown.H >= 2*barHeight {
		reach = barHeight
	}
	field := paint.Around(shown.Center(), max(shown.W, barWidth), shown.H+2*max(0, reach)).Intersect(area)
	top, bottom := field.CutTop(barHeight), field.CutBottom(barHeight)
	return layout{view, top, bottom, field}
}

// closeUp is the layout that shows some cells across the area's shorter side, around the eye.
func closeUp(screen paint.Screen, area paint.Rect, hud bool, eye paint.Vec, across float64) (l layout) {
	if l.field = area; hud {
		l.top, l.bottom = l.field.CutTop(barHeight), l.field.CutBottom(barHeight)
	}
	scale := max(min(l.field.W, l.field.H)/across, 1.0/levels.Height)
	corner := paint.V(follow(l.field.X, l.field.W, levels.Width*scale, eye.X*scale), follow(l.field.Y, l.field.H, levels.Height*scale, eye.Y*scale))
	l.view = paint.Viewport{Origin: screen.Snap(corner), Scale: scale, Window: l.field}
	return l
}

// follow returns where the world starts along one axis of a window: centred if
// it fits, and else with the eye as near the middle as the world's edges allow.
func follow(start, window, world, eye float64) float64 {
	if world <= window {
		return start + (window-world)/2
	}
	return max(start+window-world, min(start, start+window/2-eye))
}
