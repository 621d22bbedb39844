package overlay

import (
	"fmt"
	"math"
	"slices"

	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// rivals is overlay 6: one avatar's true path, rerun here under every algorithm at once.
type rivals struct {
	plain
	subject subject
	rows    []rival // empty until the history has the subject
	scene   *reckon.Scene
	last    world.Tick // the newest that has been rerun
}

// subject is what the rivals are measured on.
type subject struct {
	avatar world.ID
	basis  int
}

type rival struct {
	label string
	own   bool // it has the match's own settings, which it cannot if only the host has their predictor
	*lab.Rerun
	tally   *measure.Tally
	present bool
	at      paint.Vec
}

// Nine colors are too many to tell apart by themselves, so each rival has a letter too.
var rivalColors = [...]paint.Color{
	paint.Orange, paint.Sky, paint.Blue.Mix(paint.Ink, 0.2), paint.Yellow, paint.Pink, paint.Red, paint.Ink, paint.Muted, paint.Green,
}

func rivalColor(rival int) paint.Color { return rivalColors[rival%len(rivalColors)] }

func (rs *rivals) cards() []card {
	return []card{{name: "Rivals", height: 70 + rowHeight*float64(len(reckon.Algorithms())) + 14, draw: rs.draw}}
}

// update reruns what the history has gained. After a change it reruns all of it, so a pause shows new figures too.
func (rs *rivals) update(o *Overlays) {
	if now := (subject{o.focus.compared, o.basis.serial}); now != rs.subject || !o.Shown.Has(choice.Rivals) {
		*rs = rivals{subject: now}
	}
	if !o.Shown.Has(choice.Rivals) {
		return
	}
	for i := range o.history.ticks {
		if past := &o.history.ticks[i]; len(rs.rows) == 0 || past.tick.Since(rs.last) > 0 {
			rs.step(o, past)
		}
	}
	// A guest hears the truth late, so each copy runs on to the moment on show.
	ahead := min(float64(o.source.Tick.Since(rs.last))+o.source.Fraction, world.TickRate/2) / world.TickRate
	network := o.rerunNetwork()
	for i := range rs.rows {
		r := &rs.rows[i]
		r.SetConditions(network)
		shown, ok := r.Receiver().Copy(0)
		r.present, r.at = ok && o.source.Thing(rs.subject.avatar) != nil, shown.Shown.Add(shown.Vel.Scale(ahead))
	}
}

func (rs *rivals) step(o *Overlays, past *pastTick) {
	var things []reckon.Thing
	if i := slices.IndexFunc(past.things, func(t reckon.Thing) bool { return t.ID == rs.subject.avatar }); i >= 0 {
		things = []reckon.Thing{past.things[i]}
		things[0].ID = 0 // the cheapest, so that the bytes do not depend on who is watched
	}
	if len(rs.rows) == 0 && (things == nil || !rs.start(o)) {
		return
	}
	rs.last = past.tick
	rs.scene.Step(past.tick, things)
	for _, r := range rs.rows {
		_ = r.Step(past.tick, things, past.eye, world.Nobody) // a payload that cannot be read shows as error
	}
}

// start gives the match's own algorithm the match's settings, and each other its defaults.
func (rs *rivals) start(o *Overlays) bool {
	rs.scene = reckon.NewScene()
	for _, algorithm := range reckon.Algorithms() {
		config, rate, own := o.basis.config.WithoutUnknownPredictor(), o.basis.rate, algorithm == o.basis.config.Algorithm
		if !own {
			config, rate = config.Switch(algorithm), 0
		}
		run, err := o.newRerun(config, rate, rs.scene)
		if err != nil {
			continue
		}
		tally := new(measure.Tally)
		run.See = func(_ *reckon.Thing, seen measure.Sighting, shown bool) {
			if shown {
				tally.Add(nil, seen)
			}
		}
		rs.rows = append(rs.rows, rival{label: describeConfig(config, rate), own: own && config.Predict == o.basis.config.Predict, Rerun: run, tally: tally})
	}
	o.dock.repaint()
	return len(rs.rows) > 0
}

func (rs *rivals) seconds() float64 {
	if len(rs.rows) == 0 {
		return 0
	}
	return float64(rs.rows[0].Ticks) / world.TickRate
}

// packetCost returns what a packet of this connection costs before it carries anything.
func (o *Overlays) packetCost() int {
	down := o.source.Stats.Bill.Down
	if down.Packets == 0 { // a demo, seen as its host saw it
		const overUDP = 65
		return overUDP
	}
	return (down.Bytes[measure.Headers] + down.Bytes[measure.Link]) / down.Packets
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
	case rs.seconds() < 0.5: // first sights would swamp the figures
		excuse = "Nothing has been measured yet on " + name + "."
	}
	if excuse != "" {
		o.drawHeading(c, heading, "Rivals", "")
		drawExcuse(c, r, excuse)
		return
	}
	if r.H > 8*rowHeight {
		c.Label("Others at their defaults; sweep finds its best.", r.CutBottom(rowHeight-1), faint)
	}
	about := fmt.Sprintf("%s, %.0f s rerun", name, math.Ceil(rs.seconds()))
	drawRivalRow(c, r.CutTop(rowHeight), faint, "off by", "less lag", "its B/s")
	var sections []section
	for i, row := range rs.rows {
		sections = append(sections, section{13, 1, func(c *paint.Canvas, line paint.Rect) {
			style, summary := small, row.tally.Summary(world.TickRate)
			if row.own {
				style = bold
				c.Round(line.Inset(-3, 0), 4, paint.Raised)
			}
			bytes := row.Bill.Of(measure.Positions) + row.Carried*o.packetCost()
			drawBadge(c, i, line.CutLeft(14).Center())
			line.CutLeft(5)
			c.Label(row.label, drawRivalRow(c, line, value, steady(summary.MeanError), steady(summary.AlignedError), steady(float64(bytes)/rs.seconds())), style)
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
