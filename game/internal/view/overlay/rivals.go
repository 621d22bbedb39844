package overlay

import (
	"fmt"
	"math"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// rivals is overlay 6: one avatar under every algorithm at once.
type rivals struct {
	plain
	rows    []rival
	seconds float64 // that the figures cover

	// The host reckons the rivals, but not in a pause. Then they are replayed here from the history.
	subject  subject
	since    float64 // ticks at which the subject was chosen
	replayed float64 // ticks at which the rows were replayed; negative while they are the host's
}

// subject is what the rivals are measured on.
type subject struct {
	avatar world.ID
	basis  int
}

type rival struct {
	algorithm reckon.Algorithm
	present   bool
	at        paint.Vec
	tally     *measure.Tally
	wireBytes int
}

// Nine colors are too many to tell apart by themselves, so each rival has a letter too.
var rivalColors = [...]paint.Color{
	paint.Orange, paint.Sky, paint.Blue.Mix(paint.Ink, 0.2), paint.Yellow, paint.Pink, paint.Red, paint.Ink, paint.Muted, paint.Green,
}

func rivalColor(rival int) paint.Color { return rivalColors[rival%len(rivalColors)] }

func (rs *rivals) cards() []card {
	return []card{{name: "Rivals", height: 70 + rowHeight*float64(len(reckon.Algorithms())) + 14, draw: rs.draw}}
}

func (rs *rivals) ask(o *Overlays, interest *protocol.Interest) {
	const lull = 8 // ticks of not asking, which make the host start afresh
	if interest.Truth = true; o.now.ticks-rs.since >= lull {
		interest.Rivals = o.focus.compared
	}
}

func (rs *rivals) update(o *Overlays) {
	now := subject{o.focus.compared, o.basis.serial}
	if now != rs.subject || !o.Shown.Has(Rivals) {
		*rs = rivals{rows: rs.rows[:0], subject: now, since: o.now.ticks, replayed: -1}
	}
	live := o.source.Debug.Rivals
	outdated := len(live) > 0 && float64(world.Ticks(live[0].Elapsed)) > o.now.ticks-rs.since
	if outdated && o.now.ticks-rs.since > world.TickRate { // after a loss the host may have got both requests in one step
		rs.since = o.now.ticks
	}
	current := len(live) > 0 && !outdated && o.basis.inForce && o.source.Debug.RivalSubject == now.avatar && live[0].Tally.Errors.Count() > 0
	switch {
	case !o.Shown.Has(Rivals):
	case current:
		rs.rows, rs.replayed, rs.seconds = rs.rows[:0], -1, live[0].Elapsed.Seconds()
		for _, r := range live {
			rs.rows = append(rs.rows, rival{r.Algorithm, r.Present, r.Pos, r.Tally, r.Bytes + r.Packets*o.packetCost()})
		}
	case o.Report == nil:
		rs.rows, rs.replayed = rs.rows[:0], -1
	case rs.replayed != o.now.ticks:
		rs.replay(o)
	}
}

// packetCost returns what a packet of this connection costs before it carries anything.
func (o *Overlays) packetCost() int {
	down := o.source.Stats.Bill.Down
	return (down.Bytes[measure.Headers] + down.Bytes[measure.Link]) / max(1, down.Packets)
}

func (rs *rivals) replay(o *Overlays) {
	rs.rows, rs.replayed, rs.seconds = rs.rows[:0], o.now.ticks, o.history.seconds()
	for _, algorithm := range reckon.Algorithms() {
		config := o.basis.config
		if algorithm != config.Algorithm {
			config = config.Switch(algorithm)
		}
		run := o.replay(config, usualRate(config), rs.subject.avatar)
		if run.tally.Errors.Count() == 0 {
			rs.rows = rs.rows[:0]
			return
		}
		rs.rows = append(rs.rows, rival{algorithm, run.present, run.last, run.tally, run.positions + run.carried*o.packetCost()})
	}
	o.dock.repaint()
}

func drawBadge(c *paint.Canvas, rival int, at paint.Vec) {
	c.Disc(at, 6.5*c.Point(), rivalColor(rival))
	c.Text(string(rune('A'+rival%26)), at, caption.In(paint.Night))
}

// drawAbove gives each badge its own side of its outline, so that all can be read when the copies agree.
func (rs *rivals) drawAbove(c *paint.Canvas, _ *Overlays) {
	const fan, side = 4.1, 12 // radians, with the top left to the name; points
	radius, point := world.Avatar.Spec().Width/2, c.Point()
	for i, r := range rs.rows {
		if r.present {
			c.Ring(r.at, radius, 1.5*point, rivalColor(i).Fade(0.85))
		}
	}
	for i, r := range rs.rows {
		way := world.Heading(math.Pi/2 + fan*(0.5-float64(i)/float64(max(1, len(rs.rows)-1))))
		for further := 0.0; further < 4 && r.present; further++ {
			badge := r.at.Add(way.Scale(max(radius+7*point, 28*point) + further*side*point))
			if c.Place(paint.Around(badge, side*point, side*point)) {
				c.Line(r.at.Add(way.Scale(radius)), badge, 1.5*point, rivalColor(i))
				drawBadge(c, i, badge)
				break
			}
		}
	}
}

func (rs *rivals) draw(c *paint.Canvas, r paint.Rect, o *Overlays) {
	heading, name := r.CutTop(headingHeight), o.source.Player(o.focus.compared).Name
	excuse := ""
	switch {
	case !o.source.Setup.Debug:
		excuse = o.refusal()
	case name == "":
		excuse = "There is no other avatar to follow."
	case len(rs.rows) == 0:
		excuse = "Nothing has been measured yet on " + name + "."
	}
	if excuse != "" {
		o.drawHeading(c, heading, "Rivals", "")
		drawExcuse(c, r, excuse)
		return
	}
	if r.H > 8*rowHeight {
		c.Label("Each at its defaults; sweep finds its best.", r.CutBottom(rowHeight-1), faint)
	}
	about := fmt.Sprintf("%s, for %.0f s", name, math.Ceil(rs.seconds))
	if rs.replayed >= 0 {
		about = fmt.Sprintf("%s, last %.0f s replayed", name, math.Ceil(rs.seconds))
	}
	drawRivalRow(c, r.CutTop(rowHeight), faint, "mean error", "aligned", "wire B/s")
	var sections []section
	for i, row := range rs.rows {
		sections = append(sections, section{13, 1, func(c *paint.Canvas, line paint.Rect) {
			style, summary := small, row.tally.Summary(world.TickRate)
			if row.algorithm == o.basis.config.Algorithm {
				style = bold
				c.Round(line.Inset(-3, 0), 4, paint.Raised)
			}
			drawBadge(c, i, line.CutLeft(14).Center())
			line.CutLeft(5)
			c.Label(string(row.algorithm), drawRivalRow(c, line, value, steady(summary.MeanError), steady(summary.AlignedError), steady(float64(row.wireBytes)/rs.seconds)), style)
		}})
	}
	o.drawHeading(c, heading, "Rivals", about+o.drawSections(c, r, sections))
}

// drawRivalRow draws three figures at the right of a line, and returns the rest of it.
func drawRivalRow(c *paint.Canvas, line paint.Rect, style paint.Style, mean, aligned, bytes string) paint.Rect {
	style = style.Aligned(paint.Right)
	c.Label(bytes, line.CutRight(54), style)
	c.Label(aligned, line.CutRight(48), style)
	c.Label(mean, line.CutRight(max(34, style.Width(mean))), style)
	return line
}
