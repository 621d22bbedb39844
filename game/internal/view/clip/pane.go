package clip

import (
	"image"
	"math"
	"slices"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// How long things stay in the picture, in frames.
const (
	trailFrames = 50
	shotFrames  = 6
	deathFrames = 30
)

var trueColor, shownColor = paint.Ink, paint.Orange

// pane is one view in a clip.
type pane struct {
	replay *demo.Replay
	area   image.Rectangle
	window paint.Rect // in cells
	scale  float64
	frame  int

	samples []display.Sample // of avatars, oldest first
	effects []world.Event    // with the frames in which they were shown as their ticks
}

func newPane(d *demo.Demo, viewpoint demo.Viewpoint, area image.Rectangle, window paint.Rect, first int) *pane {
	e := &pane{replay: demo.NewReplay(d, viewpoint), area: area, window: window, scale: float64(area.Dx()) / window.W, frame: max(first-trailFrames, 0)}
	e.replay.Interest.Truth = true
	e.replay.Jump(float64(e.frame))
	return e
}

func (e *pane) advance(to int) {
	for e.frame < to {
		e.frame++
		e.replay.Advance(float64(e.frame))
		if _, computed := e.replay.Figures(); computed {
			e.samples = append(e.samples, e.replay.Debug.Samples...)
		}
		for _, effect := range e.replay.Effects {
			effect.Tick = world.Tick(e.frame)
			e.effects = append(e.effects, effect)
		}
	}
	e.samples = slices.DeleteFunc(e.samples, func(s display.Sample) bool { return e.age(s.Tick) > trailFrames || s.ID >= world.MaxAvatars })
	e.effects = slices.DeleteFunc(e.effects, func(effect world.Event) bool { return e.age(effect.Tick) > deathFrames })
}

func (e *pane) age(tick world.Tick) float64 { return float64(e.frame - int(tick)) }

func (e *pane) at(cell world.Vec) paint.Vec {
	return cell.Sub(e.window.Min()).Scale(e.scale).Add(paint.V(float64(e.area.Min.X), float64(e.area.Min.Y)))
}

func (e *pane) box(r paint.Rect) image.Rectangle {
	low, high := e.at(r.Min()), e.at(r.Max())
	return image.Rect(int(math.Round(low.X)), int(math.Round(low.Y)), int(math.Round(high.X)), int(math.Round(high.Y)))
}

func (e *pane) draw(p *pen) {
	e.drawLevel(p)
	for _, mark := range e.replay.Objectives.Marks {
		e.drawMark(p, mark)
	}
	e.drawTrails(p)
	things := e.replay.Things()
	for i := range slices.Backward(things) {
		e.drawThing(p, &things[i])
	}
	for _, s := range e.samples {
		if t := e.replay.Thing(s.ID); e.age(s.Tick) == 0 && t != nil {
			p.ring(e.at(s.True), t.Kind.Spec().Width/2*e.scale, 1.5, trueColor)
			p.line(e.at(s.True), e.at(t.Pos), 1.2, trueColor)
		}
	}
	for _, shot := range e.replay.Projectiles {
		p.line(e.at(shot.Pos), e.at(shot.Pos.Sub(shot.Heading.Scale(min(shot.Flown, 12)))), 2.5, paint.Yellow)
	}
	for _, effect := range e.effects {
		switch age := e.age(effect.Tick); {
		case effect.Kind == world.Fired && effect.Weapon.Instant() && age < shotFrames:
			p.line(e.at(effect.At), e.at(effect.To), 1, paint.Muted.Fade(1-age/shotFrames))
		case effect.Kind == world.Destroyed:
			p.ring(e.at(effect.At), effect.Victim.Spec().Width*e.scale*(0.5+age/deathFrames), 2.5, paint.Danger.Fade(1-age/deathFrames))
		}
	}
}

func (e *pane) drawLevel(p *pen) {
	const tile = levels.TileSize
	level := e.replay.Level
	palette := arena.PaletteOf(level)
	p.fill(e.area, palette.Floor.Mix(palette.Grid, 0.2))
	for row := range level.Walls {
		for col, wall := range level.Walls[row] {
			if box := e.box(paint.R(float64(col*tile), float64(row*tile), tile, tile)); wall {
				p.fill(box, palette.Wall)
			} else {
				p.fill(image.Rectangle{box.Min.Add(image.Pt(1, 1)), box.Max}, palette.Floor)
			}
		}
	}
}

func (e *pane) drawMark(p *pen, mark world.Mark) {
	if carrier := e.replay.Thing(mark.Carrier); carrier != nil {
		mark.At = carrier.Pos
	}
	color := arena.ModeColor(mark.Color)
	if mark.Box != (world.Vec{}) {
		p.fill(e.box(paint.Around(mark.At, mark.Box.X, mark.Box.Y)), color.Fade(0.25))
	} else {
		p.ring(e.at(mark.At), max(mark.Radius, 20)*e.scale, 2, color)
	}
	p.text(mark.Label, e.at(mark.At), paint.Style{Size: paint.Tiny, Color: color, Align: paint.Center})
}

func (e *pane) drawTrails(p *pen) {
	var before [world.MaxAvatars]*display.Sample
	for i := range e.samples {
		s := &e.samples[i]
		if was := before[s.ID]; was != nil && was.Life == s.Life && was.True.Dist(s.True) < display.LongestStep {
			p.line(e.at(was.Shown), e.at(s.Shown), 2.2, shownColor)
			p.line(e.at(was.True), e.at(s.True), 1, trueColor)
		}
		before[s.ID] = s
	}
}

func (e *pane) drawThing(p *pen, t *display.Thing) {
	at, radius, color := e.at(t.Pos), t.Kind.Spec().Width/2*e.scale, arena.ColorOf(&e.replay.State, t.ID, t.Kind)
	gun := func() {
		p.line(at, at.Add(world.Heading(t.Aim).Scale(radius*1.4)), 3*e.scale, color.Mix(paint.Ink, 0.7))
	}
	switch {
	case !t.Active:
	case t.Kind == world.Door:
		p.fill(e.box(paint.Rect(t.Fixture.Box)), paint.Yellow.Mix(paint.Muted, 0.5))
	case t.Kind == world.Pickup:
		p.ring(at, radius*0.7, 1.5, paint.Green)
	case t.Kind == world.Turret:
		p.ring(at, radius*0.8, 3*e.scale, color)
		gun()
	case t.Kind.IsDrone():
		p.disc(at, radius, color)
	default:
		p.disc(at, radius, color.Mix(paint.Night, 0.7))
		for _, part := range arena.ShapeOf(arena.EmblemOf(&e.replay.State, t.ID)) {
			var outline []paint.Vec
			for _, corner := range part {
				outline = append(outline, at.Add(corner.Scale(radius)))
			}
			p.polygon(color, outline)
		}
		gun()
		p.disc(at, radius*0.4, paint.Night)
		name := paint.Style{Size: paint.Tiny, Color: color.Mix(paint.Ink, 0.5), Font: paint.Bold, Align: paint.Center}
		if t.Own {
			p.ring(at, radius*1.45, 1, paint.Accent)
		}
		p.text(t.Name, at.Sub(paint.V(0, radius*1.45+7)), name)
	}
}
