package arena

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

// The sizes of the touch controls, in points.
const (
	buttonW, buttonH = 62, 38
	stickMargin      = 9 // more than the weapon bar's reach for a finger
	stickRoom        = controls.StickSize + 2*stickMargin

	leastBarWidth = 290 // that holds the health and the weapons

	// leastTouchScale is the size of the world below which the sticks lie over it instead of taking room from it.
	leastTouchScale = 0.3
)

// TouchLayout shares a field between the arena and the touch controls. No
// control covers another or a readout, and no button covers the world.
type TouchLayout struct {
	Arena   paint.Rect
	Sticks  paint.Rect // one rests at each end; empty if there is no room for them
	Buttons []paint.Rect
}

// SticksOverArena reports whether the sticks lie over the world's floor.
func (l TouchLayout) SticksOverArena() bool {
	return l.Arena.Contains(paint.V(l.Sticks.X, l.Sticks.Y)) && !l.Sticks.Empty()
}

// PlaceTouchControls returns the layout that leaves the largest world, for some buttons and, if asked, the sticks.
func PlaceTouchControls(screen paint.Screen, field paint.Rect, buttons int, sticks bool) TouchLayout {
	scale := func(l TouchLayout) float64 { return arrange(screen, l.Arena, true, paint.Vec{}).view.Scale }
	apart := buttonsApart(field, buttons)
	if !sticks {
		return apart
	}
	best := TouchLayout{}
	for _, l := range []TouchLayout{below(field, buttons, false), below(field, buttons, true), beside(field, buttons)} {
		if len(l.Buttons) == buttons && l.Arena.W >= leastBarWidth && l.Arena.H > 3*barHeight && (best.Arena.Empty() || scale(l) > scale(best)+0.02) {
			best = l
		}
	}
	if !best.Arena.Empty() && scale(best) >= min(leastTouchScale, 0.95*scale(apart)) {
		return best
	}
	floor := arrange(screen, apart.Arena, true, paint.Vec{}).field.Inset(stickMargin, stickMargin)
	if floor.H >= controls.StickSize && floor.W >= 2*controls.StickSize+gap {
		apart.Sticks = floor.CutBottom(controls.StickSize)
	}
	return apart
}

// below puts the sticks in a strip under the arena, with the buttons in a row over them or in a block between them.
func below(field paint.Rect, buttons int, between bool) TouchLayout {
	l := TouchLayout{Sticks: field.CutBottom(stickRoom).Inset(stickMargin, stickMargin)}
	if between {
		l.Buttons = grid(l.Sticks.Inset(controls.StickSize+gap, 0), buttons)
	} else if buttons > 0 {
		l.Buttons = grid(field.CutBottom(buttonH+gap), buttons)
	}
	l.Arena = field
	return l
}

// beside gives each stick a gutter, with the buttons above them.
func beside(field paint.Rect, buttons int) TouchLayout {
	const gutter = controls.StickSize + stickMargin
	strip := field
	l := TouchLayout{Sticks: strip.CutBottom(stickRoom+2*stickMargin).Inset(stickMargin/2.0, 2*stickMargin)}
	for side, column := range []paint.Rect{field.CutLeft(gutter), field.CutRight(gutter)} {
		count := (buttons + 1 - side) / 2
		column.CutTop(gap)
		l.Buttons = append(l.Buttons, grid(column.CutTop(min(strip.H-gap, float64(count)*(buttonH+gap))), count)...)
	}
	l.Arena = field
	return l
}

// buttonsApart takes a strip for the buttons off the field: off its side if it is wide, and else off its foot.
func buttonsApart(field paint.Rect, buttons int) (l TouchLayout) {
	switch column := field; {
	case buttons == 0:
	case field.W > 1.5*field.H && field.H >= float64(buttons)*(buttonH+gap):
		column = field.CutLeft(buttonW + 2*gap)
		l.Buttons = grid(column, buttons)
	default:
		perRow := max(1, int((field.W+gap)/(buttonW+gap)))
		l.Buttons = grid(field.CutBottom(float64(ceilDiv(buttons, perRow))*(buttonH+gap)), buttons)
	}
	l.Arena = field
	return l
}

// grid returns the places of some buttons in the middle of r, or none if they do not fit.
func grid(r paint.Rect, count int) (places []paint.Rect) {
	columns := min(count, int((r.W+gap)/(buttonW+gap)))
	if columns <= 0 {
		return nil
	}
	rows := ceilDiv(count, columns)
	block := paint.Around(r.Center(), float64(ceilDiv(count, rows))*(buttonW+gap)-gap, float64(rows)*(buttonH+gap)-gap)
	if block.H > r.H {
		return nil
	}
	columns = ceilDiv(count, rows)
	for i := range count {
		places = append(places, paint.R(block.X+float64(i%columns)*(buttonW+gap), block.Y+float64(i/columns)*(buttonH+gap), buttonW, buttonH))
	}
	return places
}
