package view

import (
	"fmt"

	"deadreckon/game/internal/display"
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

// recordBests puts the round up against the player's bests, as it ends or they leave it. It returns what to say of them.
func (m *matchScreen) recordBests() (text string, beaten bool) {
	if figures, counts := m.attempt.Figures(&m.Client.Match, m.view.LongestStreak(), m.opposition()); counts {
		return feats.DescribeBests(m.app.settings.RecordRound(figures), figures)
	}
	return "", false
}

// opposition names whom the player is up against. Settings store it.
func (m *matchScreen) opposition() string {
	if !m.IsSolo() {
		return "online"
	}
	return fmt.Sprintf("bots=%d skill=%s mod=%s", len(m.Client.Players())-1, m.options.Skill, m.options.Mod.Name())
}

// bestsLine is the end screen's line about the player's bests.
func (r *result) bestsLine() ui.Widget {
	if r.beaten {
		return ui.Text(r.bests, paint.Style{Size: paint.Small, Color: paint.Warning, Font: paint.Bold})
	}
	return ui.Text(r.bests, ui.Lesser)
}

// awardsSheet puts the awards side by side, or in a narrow width one under another. Its height is 0 if there are none.
func awardsSheet(shown *display.State, width float64) sheet {
	const line, pad, space, least = 18, 6, 6, 175
	awards := feats.Awards(&shown.Match)
	count := float64(len(awards))
	beside := width >= count*least
	height := count*(2*line+pad+space) - space
	if beside {
		height = 2*line + pad
	}
	return sheet{"Awards", min(count, 1) * height, func(c *paint.Canvas, r paint.Rect) {
		for _, award := range awards {
			var plate paint.Rect
			if beside {
				plate = r.CutLeft((width+space)/count - space)
				plate.H = height
				r.CutLeft(space)
			} else {
				plate = r.CutTop(2*line + pad)
				r.CutTop(space)
			}
			if c.Round(plate, 6, paint.Raised); award.Player.ID == shown.Setup.You {
				c.Outline(plate, 6, 1, paint.Accent)
			}
			plate = plate.Inset(2*pad, pad/2)
			top := plate.CutTop(line)
			top.CutLeft(c.Label(award.Title, top, ui.Lesser.In(paint.Warning)) + space)
			c.Label(award.Figure, top, ui.Lesser)
			c.Label(award.Player.Name, plate, paint.Style{Size: paint.Small, Color: paint.Ink, Font: paint.Bold})
		}
	}}
}
