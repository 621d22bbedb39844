package arena

import (
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const (
	tagClearance = 22 // cells from a body's centre to its bar
	nameHeight   = 12
)

// drawTags draws names and health bars. They are in points, so they stay readable however small the world is.
func (v *View) drawTags(c *paint.Canvas, view paint.Viewport, seen sight) {
	const barW, barH = 30, 4
	things := v.client.Things()
	v.names = v.names[:0]
	for i := range things {
		t := &things[i]
		share, at := healthShare(t), view.ToScreen(t.Pos)
		if t.Kind != world.Avatar && (t.Kind != world.Turret || !t.Active || share == 1) || !view.Visible().Contains(at) {
			continue
		}
		opacity, away := 1-0.25*seen.beyond(t.Pos), -1.0
		if at.Y-tagClearance*view.Scale-barH-nameHeight < v.layout.field.Y { // no room above
			away = 1
		}
		at.Y += away * tagClearance * view.Scale
		bar := paint.Around(at, barW*max(0.75, view.Scale), barH)
		c.Fill(bar.Inset(-1, -1), paint.Night.Fade(0.8*opacity))
		c.Fill(paint.R(bar.X, bar.Y, bar.W*v.motions[t.ID].health, bar.H), paint.Ink.Fade(opacity))
		c.Fill(paint.R(bar.X, bar.Y, bar.W*share, bar.H), seen.shade(healthColor(share), t.Pos))
		if t.Kind == world.Avatar && !t.Own {
			v.drawName(c, t, at.Add(paint.V(0, away*10)), away, opacity)
		}
	}
}

// drawName draws a name clear of those before it: a line further away if need be, and in a crowd not at all.
func (v *View) drawName(c *paint.Canvas, t *client.Thing, at paint.Vec, away, opacity float64) {
	const longest, tries = 110, 3
	color := ColorOf(v.client, t.ID, t.Kind).Mix(paint.Ink, 0.55).Fade(opacity)
	style := paint.Style{Size: paint.Tiny, Color: color, Font: paint.Bold, Align: paint.Center, Shadow: true}
	name, inside := style.Fit(t.Name, longest), v.layout.view.Visible()
	box := paint.Around(at, style.Width(name)+4, nameHeight)
	box.X = max(inside.X, min(inside.Max().X-box.W, box.X))
	for range tries {
		if !slices.ContainsFunc(v.names, box.Overlaps) {
			v.names = append(v.names, box)
			c.Text(name, box.Center(), style)
			return
		}
		box.Y += away * nameHeight
	}
}
