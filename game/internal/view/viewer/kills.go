package viewer

import (
	"fmt"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// A kill is shown for this many frames before it, and after it.
const leadIn, leadOut = 2 * world.TickRate, world.TickRate

// spotlight names the kill that the viewer was sent to, and rings those who took part.
type spotlight struct {
	demo.Kill
	index   int // among the demo's kills
	from    int // the first frame
	caption string
}

func (s *spotlight) lasts(frame int) bool { return frame >= s.from && frame <= s.Frame+leadOut }

// victim returns where the victim is in a pane, or once dead, where they fell.
func (s *spotlight) victim(p *pane) (at world.Vec, known bool) {
	if thing := p.replay.Thing(s.Victim); thing != nil && int(p.at) <= s.Frame {
		return thing.Pos, true
	}
	if s.At != nil {
		return s.At.Vec(), true
	}
	return at, false
}

func (s *spotlight) killer(p *pane) (at world.Vec, known bool) {
	if thing := p.replay.Thing(s.Killer); thing != nil && s.Killer != s.Victim {
		return thing.Pos, true
	}
	return at, false
}

// inSight reports whether a pane shows the victim, the killer, and the place of the kill.
func (s *spotlight) inSight(p *pane) bool {
	const margin = 12 // points
	view := p.view.Viewport()
	shows := func(at world.Vec, known bool) bool {
		return !known || view.Window.Inset(margin, margin).Contains(view.ToScreen(at))
	}
	return shows(s.victim(p)) && shows(s.killer(p)) && (s.At == nil || shows(s.At.Vec(), true))
}

// draw puts the caption at the foot of a pane, or at its head if the victim falls near the foot.
func (s *spotlight) draw(c *paint.Canvas, p *pane) {
	const ringCells, captionRoom = 34, 50
	view, field := p.view.Viewport(), p.view.Field().Inset(ui.Margin, ui.Margin/2)
	c.Clip(view.Visible())
	victim, known := s.victim(p)
	if known {
		c.Ring(view.ToScreen(victim), ringCells*view.Scale, 2.5, paint.Danger)
	}
	if killer, known := s.killer(p); known {
		c.Ring(view.ToScreen(killer), ringCells*view.Scale, 1.5, paint.Orange)
	}
	c.Unclip()
	if s.At != nil {
		victim = s.At.Vec()
	}
	line := field.Max().Y
	if view.ToScreen(victim).Y > field.Y+0.6*field.H {
		line = field.Y + max(captionRoom, field.H/3)
	}
	ui.Pill(c, s.caption, paint.R(field.X, line, field.W, 0), paint.Ink, 1)
}

// light goes to just before one of the demo's kills, and returns its killcam.
func (v *Viewer) light(index int) *demo.Killcam {
	kill := v.demo.Kills[index]
	killcam := demo.NewKillcam(v.demo, kill)
	v.spotlight = &spotlight{Kill: kill, index: index, from: max(kill.Frame-leadIn, v.demo.Round(kill.Frame).First),
		caption: fmt.Sprintf("Kill %d of %d: %s", index+1, len(v.demo.Kills), killcam.Title)}
	v.seek(float64(v.spotlight.from))
	v.program.Pages.Toasts.Dismiss()
	return killcam
}

// toKill goes to the next kill, or the one before.
func (v *Viewer) toKill(next bool) {
	const grace = world.TickRate / 2 // so that a second press goes further back, while playing
	var index int
	switch lit, past := v.spotlight, len(demo.KillsIn(v.demo, 0, v.frame()+1)); {
	case lit == nil && next:
		index = past
	case lit == nil:
		index = past - 1
	case next:
		index = lit.index + 1
	case v.frame() > lit.from+grace:
		index = lit.index
	default:
		index = lit.index - 1
	}
	if index < 0 || index >= len(v.demo.Kills) {
		v.program.Pages.Toasts.Say("There are no more kills that way")
		return
	}
	v.light(index)
}

// chosenKill returns the index of the kill that toKill went to, or else of the nearest in time.
func (v *Viewer) chosenKill() (chosen int) {
	if v.spotlight != nil {
		return v.spotlight.index
	}
	distance := func(index int) int {
		ahead := v.demo.Kills[index].Frame - v.frame()
		return max(ahead-leadIn, ahead/4, -ahead)
	}
	for i := range v.demo.Kills {
		if distance(i) < distance(chosen) {
			chosen = i
		}
	}
	return chosen
}

func (v *Viewer) flipKillcam() {
	switch {
	case v.killcam.Killcam != nil:
		v.killcam.Killcam = nil
	case len(v.demo.Kills) == 0:
		v.program.Pages.Toasts.Say("Nobody is killed in this recording")
	default:
		v.killcam.start(v.light(v.chosenKill()))
		v.killcamTime, v.paused = 0, true
	}
}
