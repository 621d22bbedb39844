package overlay

import (
	"fmt"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

// activities gives each activity a height as well as a color.
var activities = [...]struct {
	name   string
	color  paint.Color
	height float64 // as a share of the row
}{
	behavior.Running: {"running", ranColor, 1},
	behavior.PutOff:  {"put off", putOffColor, 0.6},
	behavior.Waiting: {"waiting", waitingColor, 0.3},
	behavior.Late:    {"late", lateColor, 1},
	behavior.Frozen:  {"suspended", paint.Faint, 0.1},
}

func (s *scheduler) drawInspector(c *paint.Canvas, r paint.Rect, o *Overlays) {
	const sideBySide = 400 // points
	e, state, inspected, heading := s.report.Entity, o.source, o.focus.inspected, r.CutTop(headingHeight)
	if e == nil || e.ID != inspected {
		o.drawHeading(c, heading, "Inspector", "")
		switch {
		case o.Recorded:
			drawExcuse(c, r, "A demo does not hold the scripts' state.")
		case !state.Setup.Debug:
			drawExcuse(c, r, o.refusal())
		case inspected == world.Nobody:
			drawExcuse(c, r, "Click a bot, a drone, a door, a turret or a pickup.")
		default:
			drawExcuse(c, r, waiting)
		}
		return
	}
	o.drawHeading(c, heading, bold.Fit(e.Name, r.W/2), "entity "+e.Script+" · click another")
	if r.W >= sideBySide {
		drawAttributes(c, r.CutRight(r.W*0.3), e.Attributes, 1)
		r.CutRight(12)
		drawTimelines(c, r, e.Behaviors)
		return
	}
	drawTimelines(c, r.CutTop(min(r.H-2*rowHeight, float64(len(e.Behaviors)+1)*rowHeight+3)), e.Behaviors)
	drawRule(c, &r)
	columns := 1
	if float64(len(e.Attributes))*rowHeight > r.H {
		columns = 2
	}
	drawAttributes(c, r, e.Attributes, columns)
}

// fitRows returns the height of a row and how many show, when count of them share a height.
func fitRows(height float64, count int) (each float64, shown int) {
	const tightest = 12
	each = max(tightest, min(rowHeight, height/float64(max(1, count))))
	return each, min(count, int(height/each+0.01))
}

// drawAttributes lists attributes. Those that are seen or heard have a brighter name.
func drawAttributes(c *paint.Canvas, r paint.Rect, attributes []scripting.Attribute, columns int) {
	const gutter = 12
	height, rows := fitRows(r.H, (len(attributes)+columns-1)/columns)
	width := (r.W+gutter)/float64(columns) - gutter
	for i, a := range attributes[:min(len(attributes), rows*columns)] {
		row := paint.R(r.X+float64(i/rows)*(width+gutter), r.Y+float64(i%rows)*height, width, height)
		if rest := len(attributes) - i; i == rows*columns-1 && rest > 1 {
			c.Label(fmt.Sprintf("and %d more", rest), row, faint)
			return
		}
		style := faint
		if a.Presentation {
			style = small.In(paint.Sky)
		}
		row.CutLeft(c.Label(a.Name, paint.R(row.X, row.Y, row.W*0.6, row.H), style) + 6)
		c.Label(a.Value, row, value)
	}
}

func drawTimelines(c *paint.Canvas, r paint.Rect, behaviors []scripting.Behavior) {
	const nameWidth, triggerWidth, laxityWidth = 54, 70, 48
	key := r.CutBottom(rowHeight)
	for _, a := range [...]behavior.Activity{behavior.Running, behavior.PutOff, behavior.Waiting, behavior.Late, behavior.Frozen} {
		if small.Width(activities[a].name)+10 <= key.W {
			drawKeyed(c, &key, activities[a].name, activities[a].color)
		}
	}
	height, rows := fitRows(r.H, len(behaviors))
	for i, b := range behaviors[:rows] {
		row := r.CutTop(height)
		if rest := len(behaviors) - i; i == rows-1 && rest > 1 {
			c.Label(fmt.Sprintf("and %d more", rest), row, faint)
			return
		}
		c.Label(b.Name, row.CutLeft(nameWidth), small.In(paint.Ink))
		if row.W > 3*triggerWidth {
			c.Label(b.Trigger, row.CutLeft(triggerWidth).Inset(3, 0), faint)
		}
		if laxity := row.CutRight(laxityWidth); b.State != behavior.Terminated {
			c.Label(duration(time.Duration(b.Laxity)*time.Millisecond), laxity, small.Aligned(paint.Right))
		}
		drawTimeline(c, row.Inset(0, 1.5), b.Timeline)
	}
}

func drawTimeline(c *paint.Canvas, plot paint.Rect, timeline scripting.Timeline) {
	c.Fill(plot, paint.Night.Fade(0.6))
	for start, end := 0, 0; start < len(timeline); start = end {
		for end < len(timeline) && timeline[end] == timeline[start] {
			end++
		}
		a, run := activities[timeline[start]], column(plot, start, len(timeline), end-start)
		c.Fill(paint.Around(run.Center(), run.W, run.H*a.height), a.color)
	}
}
