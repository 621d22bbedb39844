package overlay

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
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
	plain
	report scripting.Report
	heard  bool

	// Since the policy or the budget last changed.
	before behavior.Stats
	// peak is the highest usual cost under this budget, in microseconds. The graph keeps
	// its scale from it, so that a change of policy shows as a change of height.
	peak float64

	fetched fetch
}

// fetch is what a report was last taken for in a pause.
type fetch struct {
	ticks     float64
	inspected world.ID
}

func (s *scheduler) cards() []card {
	return []card{
		{name: "Scheduler", height: 204, stretch: 0.25, wide: true, draw: s.draw},
		{name: "Inspector", height: 204, stretch: 2, wide: true, draw: s.drawInspector},
	}
}

func (s *scheduler) drawAbove(c *paint.Canvas, o *Overlays) {
	drawBrackets(c, o.source.Thing(o.focus.inspected))
}

func (s *scheduler) update(o *Overlays) {
	data := o.source.Debug.Report
	if now := (fetch{o.now.ticks, o.focus.inspected}); !o.Shown.Has(choice.Scheduler) {
		*s = scheduler{} // no reports come, and the last would pass for the present
		return
	} else if o.Report != nil && (now != s.fetched || !s.heard) {
		data, s.fetched = o.Report(now.inspected), now
		o.dock.repaint()
	}
	var report scripting.Report
	if len(data) == 0 || json.Unmarshal(data, &report) != nil {
		return
	}
	if s.heard && (report.Policy != s.report.Policy || report.Budget != s.report.Budget) {
		s.before = report.Totals
	}
	if report.Budget != s.report.Budget {
		s.peak = 0
	}
	if costs := slices.Sorted(slices.Values(report.Cost)); len(costs) > 0 {
		s.peak = max(s.peak, float64(costs[len(costs)*3/4]))
	}
	s.report, s.heard = report, true
}

func (s *scheduler) draw(c *paint.Canvas, r paint.Rect, o *Overlays) {
	report, heading := &s.report, r.CutTop(headingHeight)
	if !s.heard {
		if o.drawHeading(c, heading, "Scheduler", ""); !o.source.Setup.Debug {
			drawExcuse(c, r, o.refusal())
		} else {
			drawExcuse(c, r, waiting)
		}
		return
	}
	sections := []section{
		{rowHeight + 22, 2, s.drawCost},
		{rowHeight + 16, 1, func(c *paint.Canvas, r paint.Rect) { drawTurns(c, r, report) }},
		{34, 0, func(c *paint.Canvas, r paint.Rect) { drawLaxities(c, r, report.Laxities) }},
		{rowHeight, 0, func(c *paint.Canvas, r paint.Rect) { drawBreaches(c, r, report.Violations) }},
	}
	if o.Hint != "" && o.source.Setup.Local {
		sections = append(sections, section{rowHeight, 0, func(c *paint.Canvas, r paint.Rect) { c.Label(o.Hint, r, faint) }})
	}
	o.drawHeading(c, heading, "Scheduler", fmt.Sprintf("%v · budget %s", report.Policy, duration(report.Budget))+o.drawSections(c, r, sections))
}

const waiting = "Waiting for the host's next steps."

// drawBreaches counts how often each of the paper's four constraints has been broken in this round.
func drawBreaches(c *paint.Canvas, r paint.Rect, v scripting.Violations) {
	r.CutLeft(c.Label("breaches", r, small) + 6)
	counts := [...]int{v.Step, v.Interactivity, v.Budget, v.Deadline}
	for i, name := range [...]string{"γ", "W", "γ−T", "deadline"} {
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
	width := plot.W / scripting.HistorySteps
	return paint.R(plot.X+width*float64(scripting.HistorySteps-n+i), plot.Y, width*float64(span), plot.H)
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
func (s *scheduler) drawCost(c *paint.Canvas, r paint.Rect) {
	report := &s.report
	line, budget := r.CutTop(rowHeight), float64(report.Budget.Microseconds())
	drawKeyed(c, &line, "cost "+microseconds(average(report.Cost)), paint.Sky)
	drawKeyed(c, &line, "asked "+microseconds(average(report.Asked)), paint.Faint)
	plot := r.Inset(0, 1)
	c.Fill(plot, paint.Night.Fade(0.6))
	top := ceiling(1.5*s.peak, 10)
	if budget < 4*top {
		top = max(1.5*s.peak, 2*budget, 1)
	}
	drawBars(c, plot, report.Asked, top, paint.Faint.Fade(0.35))
	drawBars(c, plot, report.Cost, top, paint.Sky)
	drawTop(c, plot, microseconds(top))
	if budget <= top {
		y := plot.Y + plot.H*(1-budget/top)
		c.Dashes(paint.V(plot.X, y), paint.V(plot.X+plot.W, y), 1.2, 8, budgetColor)
	}
	if steps := report.Totals.Steps - s.before.Steps; steps > 0 {
		c.Label(fmt.Sprintf("%.0f%% over", 100*float64(report.Totals.OverBudgetSteps-s.before.OverBudgetSteps)/float64(steps)), line, value)
	}
}

// drawTurns draws how many behaviours ran and were put off in each step, and marks the steps with a missed deadline.
func drawTurns(c *paint.Canvas, r paint.Rect, report *scripting.Report) {
	line := r.CutTop(rowHeight)
	drawKeyed(c, &line, "ran "+steady(average(report.Ran)), ranColor)
	drawKeyed(c, &line, "put off "+steady(average(report.Deferred)), putOffColor)
	drawKeyed(c, &line, "missed "+steady(average(report.Missed)), lateColor)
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
