package arena

import (
	"fmt"
	"slices"
	"strconv"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const rowHeight = 22

// drawScoreboard draws the roster, best first. If it is too long for the field,
// the player's own row still shows.
func (v *View) drawScoreboard(c *paint.Canvas, field paint.Rect) {
	const pad, heading, widest = 12, 30, 520
	cl := v.client
	players := cl.Players()
	field = field.Inset(gap, gap)
	rows := max(2, int((field.H-2*pad-heading)/rowHeight)-1)
	panel := paint.Around(field.Center(), min(widest, field.W), float64(min(rows, len(players))+1)*rowHeight+heading+2*pad)
	c.Panel(panel)

	panel = panel.Inset(pad, pad)
	title := panel.CutTop(heading).Inset(gap, 0)
	title.CutRight(c.Label(goal(cl.Setup().Rules), title, plain.Aligned(paint.Right)) + gap)
	c.Label(cl.Level().Title, title, figure)
	drawRow(c, panel.CutTop(rowHeight), plain.In(paint.Faint), paint.Faint, [...]string{"", "Name", "Score", "Kills", "Deaths", "Ping"})
	c.Fill(paint.R(panel.X, panel.Y-1, panel.W, 1), paint.Edge)

	own := slices.IndexFunc(players, func(p client.Player) bool { return v.isOwn(p.ID) })
	listed := 0
	for rank, p := range players {
		if !isListed(rank, own, len(players), rows) {
			continue
		}
		listed++
		row, ping := panel.CutTop(rowHeight), "bot"
		if p.Control == world.Person {
			ping = strconv.Itoa(int(p.RTT.Milliseconds()))
		}
		if rank == own {
			c.Round(row, 4, paint.Raised)
		}
		drawRow(c, row, plain.In(paint.Ink), ColorOf(cl, p.ID, world.Avatar),
			[...]string{strconv.Itoa(rank + 1), p.Name, strconv.Itoa(p.Score), strconv.Itoa(p.Kills), strconv.Itoa(p.Deaths), ping})
	}
	if listed < len(players) {
		c.Label(fmt.Sprintf("and %d more", len(players)-listed), panel.CutTop(rowHeight), plain.Aligned(paint.Center))
	}
}

// isListed reports whether a rank is among the rows that fit, of which the last says how many do not.
func isListed(rank, own, players, rows int) bool {
	if players <= rows || rank == own {
		return true
	}
	if own >= rows-1 {
		rows--
	}
	return rank < rows-1
}

func drawRow(c *paint.Canvas, row paint.Rect, style paint.Style, nameColor paint.Color, cells [6]string) {
	row = row.Inset(gap, 0)
	c.Label(cells[0], row.CutLeft(24), style.In(paint.Faint))
	width := min(60, row.W/6.5)
	for i := len(cells) - 1; i >= 2; i-- {
		c.Label(cells[i], row.CutRight(width), style.Aligned(paint.Right))
	}
	c.Label(cells[1], row, strong.In(nameColor))
}
