package overlay

import (
	"slices"
	"strconv"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

var (
	trueColor     = paint.Ink
	reckonedColor = paint.Orange
	levelColors   = [...]paint.Color{paint.Green, paint.Yellow, paint.Pink} // the last serves for all higher levels
)

// traces is overlay 1: where things were, and where they were shown.
type traces struct {
	plain
	tracks  []*track
	playout playout
}

type track struct {
	id           world.ID
	kind         world.Kind
	truth, shown trail
	sample       display.Sample // the newest
	sampled      bool
	lifetime     float64
}

func (ts *traces) find(id world.ID) *track {
	for _, t := range ts.tracks {
		if t.id == id {
			return t
		}
	}
	return nil
}

func (ts *traces) update(o *Overlays) {
	state, f, now := o.source, &o.focus, o.now
	for _, c := range f.traced {
		t, thing := ts.find(c.id), state.Thing(c.id)
		if t == nil {
			t = &track{id: c.id}
			ts.tracks = append(ts.tracks, t)
		}
		t.kind, t.lifetime = c.kind, o.lifetime(c.kind)
		next := step{at: thing.Pos, ticks: now.ticks, level: onLine}
		if thing.Copy.Converging {
			next.level = thing.Copy.Level
		}
		t.shown.add(next, thing.Life)
	}
	samples := state.Debug.Samples
	if !state.Setup.Local {
		samples = ts.playout.play(samples, now, state.Paused)
	}
	for _, sample := range samples {
		if _, traced := f.kind(sample.ID); traced {
			t := ts.find(sample.ID)
			t.truth.add(step{at: sample.True, ticks: now.of(sample.Tick)}, sample.Life)
			if !t.sampled || sample.Tick.Since(t.sample.Tick) > 0 {
				t.sample, t.sampled = sample, true
			}
		}
	}
	ts.tracks = slices.DeleteFunc(ts.tracks, func(t *track) bool {
		t.truth.forget(now.ticks - t.lifetime)
		t.shown.forget(now.ticks - t.lifetime)
		return len(t.shown.steps) == 0
	})
}

// shownStroke returns how a stretch of the reckoned trace is drawn. A higher level is also wider.
func shownStroke(level int) (width float64, color paint.Color) {
	if level == onLine {
		return 2, reckonedColor
	}
	level = min(level, len(levelColors)-1)
	return 3.5 + float64(level), levelColors[level]
}

const trueWidth = 1.2

func (ts *traces) drawFloor(c *paint.Canvas, o *Overlays) {
	now, labelled := o.now.ticks, o.labelled(choice.Traces)
	for _, t := range ts.tracks {
		weight := c.Point()
		if t.kind.IsDrone() {
			weight *= 0.6
		}
		opacity := func(s step) float64 { return 1.2 * (1 - (now-s.ticks)/t.lifetime) }
		for i := 1; i < len(t.shown.steps); i++ {
			if from, to := t.shown.steps[i-1], t.shown.steps[i]; !to.jump && from.at != to.at {
				width, color := shownStroke(to.level)
				c.Stroke(from.at, to.at, width*weight, color.Fade(opacity(from)), color.Fade(opacity(to)))
				if labelled > 0 && t.kind == world.Avatar && to.level > 0 && to.level != from.level {
					beside := paint.Across(to.at.Sub(from.at).Unit()).Scale(10 * weight)
					c.Caption(strconv.Itoa(to.level), caption.In(color.Fade(opacity(to)*labelled)), paint.Color{}, from.at.Lerp(to.at, 0.5).Add(beside))
				}
			}
		}
		for i := 1; i < len(t.truth.steps); i++ {
			if from, to := t.truth.steps[i-1], t.truth.steps[i]; !to.jump && from.at != to.at {
				c.Stroke(from.at, to.at, trueWidth*weight, trueColor.Fade(opacity(from)), trueColor.Fade(opacity(to)))
			}
		}
	}
}

// drawAbove draws an outline where each thing truly is, tied to where it is shown, and the segment that it is converging along.
func (ts *traces) drawAbove(c *paint.Canvas, o *Overlays) {
	const stale = 45 // ticks
	state, now := o.source, o.now
	for _, t := range ts.tracks {
		thing := state.Thing(t.id)
		if thing == nil || thing.Copy == nil || t.shown.steps[len(t.shown.steps)-1].ticks < now.ticks {
			continue
		}
		if reckoned := thing.Copy; reckoned.Converging && t.kind == world.Avatar {
			_, color := shownStroke(reckoned.Level)
			c.Line(thing.Pos, reckoned.To, 1.5*c.Point(), color)
			c.Disc(reckoned.To, 2.5*c.Point(), color)
		}
		if !t.sampled || t.sample.Life != thing.Life || now.ticks-now.of(t.sample.Tick) > stale {
			continue
		}
		truth, shown := t.sample.True, t.sample.Shown
		radius, opacity := t.kind.Spec().Width/2, 1.0
		if t.kind.IsDrone() { // or it would hide the little body's own color
			opacity = 0.5
		}
		if state.Setup.Local { // the truth is no older than a tick, so it can move with the frame
			truth, shown = truth.Add(thing.Pos.Sub(shown)), thing.Pos
		} else if t.kind == world.Avatar { // the body has moved on, and its distance is not the error
			c.Ring(shown, radius, trueWidth*c.Point(), reckonedColor.Fade(0.5))
		}
		drawOutline(c, truth, shown, radius, trueColor.Fade(opacity))
	}
}

func drawOutline(c *paint.Canvas, truth, shown paint.Vec, radius float64, color paint.Color) {
	c.Ring(truth, radius, trueWidth*c.Point(), color)
	c.Line(truth, shown, trueWidth*c.Point(), color)
	c.Disc(truth, min(1.8*c.Point(), radius/4), color)
}

func (*traces) legend(spec reckon.Spec) []entry {
	entries := []entry{
		{text: "true", sign: line(trueWidth, trueColor)},
		{text: "shown", sign: line(shownStroke(onLine))},
		{text: "true place", sign: func(c *paint.Canvas, at paint.Vec) {
			drawOutline(c, at.Sub(paint.V(2, 0)), at.Add(paint.V(8, 0)), 6, trueColor)
		}},
		{text: "converging", sign: line(shownStroke(0))},
	}
	if spec.Has("levels") {
		entries[len(entries)-1].text += ", level 0"
		for level := 1; level < len(levelColors); level++ {
			entries = append(entries, entry{text: strconv.Itoa(level), sign: line(shownStroke(level))})
		}
	}
	return entries
}
