package overlay

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
)

var (
	ranColor     = paint.Green
	putOffColor  = paint.Yellow
	lateColor    = paint.Red
	waitingColor = paint.Blue.Mix(paint.Plate, 0.25)
	budgetColor  = paint.Ink
)

// scheduler is overlay 5: the host's newest report on its behaviours.
type scheduler struct {
	report cast.Report
	heard  bool
}

func (s *scheduler) update(cl *client.Client) {
	if data := cl.Report(); len(data) > 0 {
		var report cast.Report
		if json.Unmarshal(data, &report) == nil {
			s.report, s.heard = report, true
		}
	}
}

func (s *scheduler) draw(c *paint.Canvas, r paint.Rect, cl *client.Client, hint string) {
	report, detail := &s.report, ""
	if s.heard {
		detail = fmt.Sprintf("%v · budget %s", report.Policy, duration(report.Budget))
	}
	drawHeading(c, &r, Scheduler, "Scheduler", detail)
	if !cl.Setup().Debug {
		drawExcuse(c, r, refused)
	}
	if !s.heard {
		return
	}
	if hint != "" && cl.Setup().Owner {
		c.Label(hint, r.CutBottom(rowHeight), faint)
	}
	drawBreaches(c, r.CutBottom(rowHeight), report.Totals.Violations)
	drawLaxities(c, r.CutBottom(36), report.Laxities)
	drawCost(c, r.CutTop(r.H*0.55), report)
	drawTurns(c, r, report)
}

// drawBreaches counts how often each of the paper's four constraints has been broken in this round.
func drawBreaches(c *paint.Canvas, r paint.Rect, v behavior.Violations) {
	r.CutLeft(c.Label("over", r, small) + 8)
	counts := [...]int{v.Step, v.Interactivity, v.Budget, v.Deadline}
	for i, name := range [...]string{"step", "input", "budget", "deadline"} {
		style := small
		if counts[i] > 0 {
			style = small.In(paint.Warning)
		}
		r.CutLeft(c.Label(name, r, faint) + 3)
		r.CutLeft(c.Label(short(float64(counts[i])), r, style) + 7)
	}
}

// duration writes a time in the unit that keeps it short.
func duration(d time.Duration) string {
	switch {
	case d < 0:
		return "-" + duration(d.Abs())
	case d >= time.Second:
		return short(d.Seconds()) + " s"
	case d >= time.Millisecond || d == 0:
		return short(d.Seconds()*1e3) + " ms"
	}
	return short(d.Seconds()*1e6) + " µs"
}

func microseconds(us float64) string { return duration(time.Duration(us * float64(time.Microsecond))) }

// average returns the mean of some steps' figures, or 0 if there are none.
func average(figures []int) float64 { return float64(sum(figures)) / float64(max(1, len(figures))) }

func sum(figures []int) (total int) {
	for _, figure := range figures {
		total += figure
	}
	return total
}

// drawKeyed takes a swatch and its words off the left of line.
func drawKeyed(c *paint.Canvas, line *paint.Rect, text string, color paint.Color) {
	if line.W < 20 {
		return
	}
	c.Round(paint.Around(line.CutLeft(7).Center(), 7, 7), 1.5, color)
	line.CutLeft(3)
	line.CutLeft(c.Label(text, *line, small) + 8)
}

// column returns the place of step i of n in a plot of the last steps, over a span of steps.
func column(plot paint.Rect, i, n, span int) paint.Rect {
	width := plot.W / cast.HistorySteps
	return paint.R(plot.X+width*float64(cast.HistorySteps-n+i), plot.Y, width*float64(span), plot.H)
}

// drawBars draws a bar for each step, up to the plot's top.
func drawBars(c *paint.Canvas, plot paint.Rect, figures []int, top float64, color paint.Color) {
	for i, figure := range figures {
		if bar := column(plot, i, len(figures), 1); figure > 0 {
			c.Fill(bar.CutBottom(plot.H*float64(figure)/top), color)
		}
	}
}

func most(figures []int) float64 {
	if len(figures) == 0 {
		return 0
	}
	return float64(slices.Max(figures))
}

// drawCost draws what each step cost against the budget, in front of what it asked for.
func drawCost(c *paint.Canvas, r paint.Rect, report *cast.Report) {
	line, budget := r.CutTop(rowHeight), float64(report.Budget.Microseconds())
	drawKeyed(c, &line, "cost "+microseconds(average(report.Cost)), paint.Sky)
	drawKeyed(c, &line, "asked "+microseconds(average(report.Asked)), paint.Faint)
	plot := r.Inset(0, 1)
	c.Fill(plot, paint.Night.Fade(0.6))
	top := ceiling(max(most(report.Cost), most(report.Asked)), 10)
	if budget < 4*top {
		top = max(top, 1.15*budget)
	}
	drawBars(c, plot, report.Asked, top, paint.Faint.Fade(0.55))
	drawBars(c, plot, report.Cost, top, paint.Sky)
	drawTop(c, plot, microseconds(top))
	if budget > top {
		c.Label("budget ↑", line, value)
		return
	}
	y := plot.Y + plot.H*(1-budget/top)
	c.Dashes(paint.V(plot.X, y), paint.V(plot.X+plot.W, y), 1.2, 8, budgetColor)
	c.Label("- - budget", line, value)
}

// drawTurns draws how many behaviours ran and were put off in each step, and marks the steps with a missed deadline.
func drawTurns(c *paint.Canvas, r paint.Rect, report *cast.Report) {
	line := r.CutTop(rowHeight)
	drawKeyed(c, &line, "ran "+steady(average(report.Ran)), ranColor)
	drawKeyed(c, &line, "put off "+steady(average(report.Deferred)), putOffColor)
	drawKeyed(c, &line, "missed "+strconv.Itoa(sum(report.Missed)), lateColor)
	plot := r.Inset(0, 1)
	c.Fill(plot, paint.Night.Fade(0.6))
	ready := slices.Clone(report.Ran)
	for i := range min(len(ready), len(report.Deferred)) {
		ready[i] += report.Deferred[i]
	}
	misses, top := plot.CutTop(4), ceiling(most(ready), 10)
	drawBars(c, plot, ready, top, putOffColor)
	drawBars(c, plot, report.Ran, top, ranColor)
	drawBars(c, misses, report.Missed, 1, lateColor)
}

// drawLaxities draws how the ready behaviours are spread by the steps that they have to spare.
func drawLaxities(c *paint.Canvas, r paint.Rect, bins [behavior.LaxityBins]int) {
	side := r.CutLeft(40)
	c.Label("steps", side.CutBottom(13), faint)
	c.Label("laxity", side, small)
	top := max(1, most(bins[:]))
	for i, name := range [behavior.LaxityBins]string{"late", "0", "1", "2+", "4+", "8+", "16+", "32+"} {
		cell := r.CutLeft(r.W/float64(len(bins)-i)).Inset(1.5, 0)
		c.Label(name, cell.CutBottom(13), faint.Aligned(paint.Center))
		cell.CutTop(3)
		c.Fill(cell, paint.Night.Fade(0.6))
		color := paint.Muted
		if i == 0 {
			color = lateColor
		}
		c.Fill(cell.CutBottom(cell.H*float64(bins[i])/top), color)
	}
}
