package view

import (
	"deadreckon/game/internal/view/feats"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
)

// headline heads the end screen. The detail stands beside it if there is room, and else under it.
func headline(outcome feats.Outcome, paused bool, width float64) ui.Widget {
	const space = 14
	large := paint.Style{Size: paint.Large, Color: paint.Ink, Font: paint.Bold}
	if outcome.Won {
		large.Color = paint.Good
	} else if outcome.Lost {
		large.Color = paint.Danger.Mix(paint.Ink, 0.35)
	}
	badge, badgeStyle := "", paint.Style{Size: paint.Body, Color: paint.Warning, Font: paint.Bold, Align: paint.Right}
	room := width - badgeStyle.Width("Paused") - space // kept free, so that a pause moves nothing
	if paused {
		badge = "Paused"
	}
	height := large.LineHeight()
	if large.Width(outcome.Headline) > room {
		large.Size = paint.Body
	}
	beside := large.Width(outcome.Headline)+space+ui.Lesser.Width(outcome.Detail) <= room
	under := 0.0
	if !beside {
		under = ui.Lesser.Height(outcome.Detail, width)
	}
	return ui.Picture(height+under, func(c *paint.Canvas, r paint.Rect) {
		line := r.CutTop(height)
		c.Label(badge, line.CutRight(width-room), badgeStyle)
		if line.CutLeft(c.Label(outcome.Headline, line, large) + space); beside {
			c.Label(outcome.Detail, line, ui.Lesser)
		} else {
			c.Paragraph(outcome.Detail, r, ui.Lesser)
		}
	})
}
