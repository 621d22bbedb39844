package arena

import (
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const (
	tagClearance = 24 // cells from a body's centre to its bar
	nameHeight   = 12
)

var nameStyle = paint.Style{Size: paint.Tiny, Font: paint.Bold, Shadow: true}

// drawTags draws health bars, and then names clear of them. They are in points, so they stay readable however small the world is.
func (v *View) drawTags(c *paint.Canvas, view paint.Viewport, seen sight) {
	const barW, barH, longestName = 30, 4, 110
	things, clearance := v.state.Things(), tagClearance*view.Scale
	each := func(draw func(t *display.Thing, off func(points float64) paint.Vec, opacity float64)) {
		for i := range things {
			t := &things[i]
			body, away := view.ToScreen(t.Pos), -1.0
			if t.Kind != world.Avatar && (t.Kind != world.Turret || !t.Active || healthShare(t) == 1) || !view.Visible().Contains(body) {
				continue
			}
			if body.Y-clearance-barH-nameHeight < v.layout.field.Y { // no room above
				away = 1
			}
			draw(t, func(points float64) paint.Vec { return body.Add(paint.V(0, away*points)) }, 1-0.25*seen.beyond(t.Pos))
		}
	}
	each(func(t *display.Thing, off func(float64) paint.Vec, opacity float64) {
		bar, share := paint.Around(off(clearance), barW*max(0.75, view.Scale), barH), healthShare(t)
		c.Occupy(bar)
		c.Fill(bar.Inset(-1, -1), paint.Night.Fade(0.8*opacity))
		c.Fill(paint.R(bar.X, bar.Y, bar.W*v.motions[t.ID].health, bar.H), paint.Ink.Fade(opacity))
		c.Fill(paint.R(bar.X, bar.Y, bar.W*share, bar.H), seen.shade(healthColor(share), t.Pos))
	})
	each(func(t *display.Thing, off func(float64) paint.Vec, opacity float64) {
		if t.Kind == world.Avatar && !t.Own { // in a crowd, a name with no free place is left out
			c.Caption(nameStyle.Fit(t.Name, longestName), nameStyle.In(readable(ColorOf(v.state, t.ID, t.Kind)).Fade(opacity)), paint.Color{},
				off(clearance+10), off(clearance+10+nameHeight), off(-clearance-3), off(clearance+10+2*nameHeight), off(-clearance-3-nameHeight))
		}
	})
}
