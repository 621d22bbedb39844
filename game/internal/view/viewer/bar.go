package viewer

import (
	"fmt"
	"math"
	"time"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// bar is the timeline and the buttons under it.
type bar struct {
	area, clock, track paint.Rect
	buttons            []button
	pointer            controls.PointerID
	dragged            bool
}

type button struct {
	label string
	short string // for a button that is too narrow for the label
	icon  string // if set, it is drawn in place of the label: see drawIcon
	on    bool
	press func()
	area  paint.Rect
}

func (b *button) text() string {
	if b.short != "" && lesser.Width(b.label) > b.area.W-8 {
		return b.short
	}
	return b.label
}

func (v *Viewer) buttons() (playing, others []button) {
	pause := button{label: "Pause", icon: "||", press: v.flipPause}
	if v.paused {
		pause.label, pause.icon = "Play", ">"
	}
	playing = []button{
		{label: "Previous kill", icon: "x<", press: func() { v.toKill(false) }},
		{label: "Reverse", icon: "<<", on: v.reverse && !v.paused, press: v.flipReverse},
		{label: "Step back", icon: "<|", press: func() { v.step(-1) }},
		pause,
		{label: "Step", icon: "|>", press: func() { v.step(1) }},
		{label: "Next kill", icon: ">x", press: func() { v.toKill(true) }},
		{label: tuner.DescribeSpeed(v.speed), press: func() { v.speed = ui.Next(speeds, v.speed, 1) }},
	}
	if v.killcam.Killcam != nil { // the kills' buttons show their killcams, and the rest go back to the demo
		for i, b := range playing {
			playing[i].press = func() { v.fromKillcam(b.press, b.label == "Next kill" || b.label == "Previous kill") }
		}
	}
	return playing, []button{
		{label: "Killcam", on: v.killcam.Killcam != nil, press: v.flipKillcam},
		{label: "Side by side", short: "Compare", on: len(v.panes) > 1, press: func() { v.fromKillcam(v.flipSideBySide, false) }},
		{label: "View", press: func() { v.fromKillcam(v.program.Pages.Opener(v.viewPage), false) }},
		{label: "Close", press: v.program.Close},
	}
}

// fromKillcam leaves any killcam and acts, and then if asked shows the killcam again.
func (v *Viewer) fromKillcam(act func(), again bool) {
	again, v.killcam.Killcam = again && v.killcam.Killcam != nil, nil
	if act(); again {
		v.flipKillcam()
	}
}

func (b *bar) arrange(v *Viewer, screen *paint.Rect) {
	const timelineHeight, rowHeight, gap, widestIcon, widestWord, oneRow = 30, 38, 4, 48, 104, 560
	playing, others := v.buttons()
	rows := 1.0
	if screen.W < oneRow {
		rows = 2
	}
	b.area = screen.CutBottom(timelineHeight + rows*(rowHeight+gap))
	inside := b.area.Inset(gap, 0)
	b.track = inside.CutTop(timelineHeight).Inset(gap, 0)
	b.clock = b.track.CutLeft(lesser.Width(v.clockText(v.demo.Length())) + 16)
	b.track.CutRight(8)

	place := func(buttons []button, row paint.Rect) {
		for i := range buttons {
			buttons[i].area = row.CutLeft(row.W/float64(len(buttons)-i)).Inset(gap/2, 0)
		}
	}
	if row := inside.CutTop(rowHeight); rows == 1 {
		place(playing, row.CutLeft(min(widestIcon*float64(len(playing)), row.W/2)))
		place(others, row.CutRight(min(widestWord*float64(len(others)), row.W)))
	} else {
		place(playing, row)
		inside.CutTop(gap)
		place(others, inside.CutTop(rowHeight))
	}
	b.buttons = append(playing, others...)
}

func (b *bar) update(v *Viewer) {
	in := v.program.Input
	for _, each := range b.buttons {
		if in.TakePress(each.area.Inset(-2, -2)) != nil {
			v.program.Speaker.Play(sound.Click, 0)
			each.press()
		}
	}
	if p := in.TakePress(b.track.Inset(-12, 0)); p != nil {
		b.pointer, b.dragged, v.killcam.Killcam = p.ID, true, nil
	}
	p := in.Pointer(b.pointer)
	if b.dragged && p != nil {
		v.seek(math.Round((p.At.X - b.track.X) / b.track.W * v.last()))
	}
	b.dragged = b.dragged && p != nil && !p.Ended
}

func (v *Viewer) clockText(at time.Duration) string {
	return fmt.Sprintf("%s.%d / %s", minutes(at), at.Milliseconds()/100%10, minutes(v.demo.Length()))
}

// minutes writes a time as m:ss.
func minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

func (b *bar) draw(c *paint.Canvas, v *Viewer) {
	c.Fill(b.area, paint.Plate)
	c.Label(v.clockText(world.Duration(v.frame())), b.clock, lesser.In(paint.Ink))
	x, y := func(frame float64) float64 { return b.track.X + b.track.W*frame/max(v.last(), 1) }, b.track.Center().Y+3
	c.Meter(paint.R(b.track.X, y-2, b.track.W, 4), v.at/max(v.last(), 1), paint.Accent)
	for _, round := range v.demo.Rounds()[1:] {
		c.Fill(paint.Around(paint.V(x(float64(round.First)), y), 2, 14), paint.Muted)
	}
	// The deaths of the player on show are taller, and are never left out for want of room.
	watched, drawn := v.panes[0].replay.Player(v.panes[0].replay.Setup.You).Name, 0.0
	for _, kill := range v.demo.Kills {
		at := x(float64(kill.Frame))
		if watched != "" && v.demo.Player(kill.Victim, kill.Frame).Name == watched {
			c.Fill(paint.R(at-1, y-15, 2, 11), paint.Danger)
		} else if at >= drawn+2 {
			drawn = at
			c.Fill(paint.R(at-0.75, y-10, 1.5, 6), paint.Orange)
		}
	}
	c.Disc(paint.V(x(v.at), y), 7, paint.Ink)

	for _, each := range b.buttons {
		color := paint.Ink
		if c.Round(each.area, 6, paint.Raised); each.on {
			color = paint.Accent
			c.Outline(each.area, 6, 1.5, color)
		}
		if each.icon != "" {
			drawIcon(c, each.icon, each.area.Center(), color)
		} else {
			c.Label(each.text(), each.area, lesser.In(color).Aligned(paint.Center))
		}
	}
}

// drawIcon draws a row of signs: < and > are triangles, | is a bar, and x is a kill.
func drawIcon(c *paint.Canvas, icon string, center paint.Vec, color paint.Color) {
	const pitch, half = 9, 6
	for i, sign := range icon {
		at := center.Add(paint.V(pitch*(float64(i)-float64(len(icon)-1)/2), 0))
		switch way := map[rune]float64{'<': -1, '>': 1}[sign]; sign {
		case '|':
			c.Fill(paint.Around(at, 3.5, 2*half), color)
		case 'x':
			c.Line(at.Add(paint.V(-3.5, -4)), at.Add(paint.V(3.5, 4)), 2, paint.Orange)
			c.Line(at.Add(paint.V(-3.5, 4)), at.Add(paint.V(3.5, -4)), 2, paint.Orange)
		default:
			c.Polygon(color, at.Add(paint.V(-4.5*way, -half)), at.Add(paint.V(4.5*way, 0)), at.Add(paint.V(-4.5*way, half)))
		}
	}
}
