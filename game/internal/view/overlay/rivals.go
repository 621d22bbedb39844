package overlay

import (
	"math"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// Nine colors are too many to tell apart by themselves, so each rival has a letter too.
var rivalColors = [...]paint.Color{
	paint.Orange, paint.Sky, paint.Blue.Mix(paint.Ink, 0.2), paint.Yellow, paint.Pink, paint.Red, paint.Ink, paint.Muted, paint.Green,
}

func rivalColor(rival int) paint.Color { return rivalColors[rival%len(rivalColors)] }

func drawBadge(c *paint.Canvas, rival int, at paint.Vec) {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	c.Disc(at, 6.5*c.Point(), rivalColor(rival))
	c.Text(letters[rival:rival+1], at, caption.In(paint.Night))
}

// drawRivals draws overlay 6 on the arena. Each badge has its own side of its
// outline, so that all can be read when the copies agree.
func drawRivals(c *paint.Canvas, cl *client.Client) {
	const fan = 4.1 // radians; the top is left to the name
	radius, rivals := world.Avatar.Spec().Width/2, cl.Rivals()
	for i := range rivals {
		if r := &rivals[i]; r.Present {
			c.Ring(r.Pos, radius, 1.5*c.Point(), rivalColor(i).Fade(0.85))
		}
	}
	for i := range rivals {
		if r := &rivals[i]; r.Present {
			way := world.Heading(math.Pi/2 + fan*(0.5-float64(i)/float64(len(rivals)-1)))
			badge := r.Pos.Add(way.Scale(max(radius+7*c.Point(), 26*c.Point())))
			c.Line(r.Pos.Add(way.Scale(radius)), badge, 1.5*c.Point(), rivalColor(i))
			drawBadge(c, i, badge)
		}
	}
}

// rivalFigures returns a rival's mean error and its bytes a second, each NaN until it is known.
func rivalFigures(r *client.Rival) [2]float64 {
	figures := [2]float64{mean{r.ErrorSum, float64(r.Samples)}.value(), math.NaN()}
	if r.Elapsed > 0 {
		figures[1] = float64(r.Bytes) / r.Elapsed.Seconds()
	}
	return figures
}

func drawRivalTable(c *paint.Canvas, r paint.Rect, cl *client.Client, subject world.ID) {
	const nameWidth = 76
	rivals, name := cl.Rivals(), cl.Player(subject).Name
	if name != "" {
		name = "copies of " + name
	}
	drawHeading(c, &r, Rivals, "Rivals", name)
	switch {
	case !cl.Setup().Debug:
		drawExcuse(c, r, refused)
		return
	case name == "":
		drawExcuse(c, r, "There is no other avatar to follow.")
		return
	case len(rivals) == 0:
		return
	}
	head := r.CutTop(rowHeight)
	head.CutLeft(nameWidth)
	c.Label("mean error", head.CutLeft(head.W/2), faint.Aligned(paint.Right))
	c.Label("bytes/s", head, faint.Aligned(paint.Right))
	c.Label("Click an avatar to follow it.", r.CutBottom(rowHeight), faint)

	var most [2]float64
	for i := range rivals {
		for k, figure := range rivalFigures(&rivals[i]) {
			if figure > most[k] {
				most[k] = figure
			}
		}
	}
	height := min(22, r.H/float64(len(rivals)))
	for i := range rivals {
		row, style := r.CutTop(height), small
		if rivals[i].Algorithm == cl.Setup().Reckon.Algorithm {
			style = bold
			c.Round(row.Inset(-3, 0), 4, paint.Raised)
		}
		drawBadge(c, i, row.CutLeft(14).Center())
		c.Label(string(rivals[i].Algorithm), row.CutLeft(nameWidth-14).Inset(5, 0), style)
		for k, figure := range rivalFigures(&rivals[i]) {
			cell := row.CutLeft(row.W / float64(2-k))
			c.Label(steady(figure), cell.CutRight(30), value)
			if cell.CutLeft(8); figure > 0 {
				c.Meter(paint.Around(cell.Center(), cell.W, 5), figure/most[k], rivalColor(i))
			}
		}
	}
}
