// Package viewer shows a demo or a trace: a timeline, one view or two side by
// side, and the killcam. The killcam of live play is here too.
package viewer

import (
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// Options say what to show first.
type Options struct {
	Demo  *demo.Demo
	Views []demo.Viewpoint // one, or two side by side; none shows the recording itself
	From  time.Duration
	Save  func() // if set, the viewer offers it
}

// Program is what a Viewer uses of the program around it.
type Program struct {
	Input   *controls.Input
	Pages   *ui.Stack
	Speaker *sound.Speaker
	Close   func()
}

// speeds are the rates at which a demo can play.
var speeds = []float64{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1, 2, 4, 8}

// Viewer plays one demo. In each frame call Update, Arrange and Draw.
type Viewer struct {
	Overlays choice.Set
	hidden   choice.Set // those that one key turned off, and brings back

	program Program
	demo    *demo.Demo
	save    func()
	warned  bool // of damage

	at              float64 // frames
	speed           float64
	paused, reverse bool

	panes  []*pane
	zoomed bool
	scores bool
	bar    bar

	spotlight   *spotlight // nil unless the viewer is at a kill that it was sent to
	killcam     killcamView
	killcamTime time.Duration // for which it has been showing
}

// New returns a viewer that is playing.
func New(options Options, program Program) *Viewer {
	v := &Viewer{Overlays: choice.Default, program: program, demo: options.Demo, save: options.Save, speed: 1}
	v.seek(float64(world.Ticks(options.From)))
	v.setViews(append(options.Views, demo.Viewpoint{})[:max(len(options.Views), 1)]...)
	v.zoomed = len(v.panes) > 1
	return v
}

// setViews starts every view afresh, so that figures side by side cover the same frames.
func (v *Viewer) setViews(views ...demo.Viewpoint) {
	v.panes = v.panes[:min(len(v.panes), len(views))]
	for i, viewpoint := range views {
		if i == len(v.panes) {
			v.panes = append(v.panes, newPane([...]*sound.Speaker{v.program.Speaker, nil}[i]))
		}
		viewpoint.Compared = len(views) > 1
		v.panes[i].look(v.demo, viewpoint)
	}
	v.showPanes(0)
}

func (v *Viewer) views() (views []demo.Viewpoint) {
	for _, p := range v.panes {
		views = append(views, p.replay.Viewpoint())
	}
	return views
}

func (v *Viewer) frame() int    { return int(v.at) }
func (v *Viewer) last() float64 { return float64(v.demo.Frames - 1) }

func (v *Viewer) seek(frame float64) { v.at = min(max(frame, 0), v.last()) }

// Update moves on by a frame's time. It takes the input only if no menu had it.
func (v *Viewer) Update(elapsed time.Duration, hasInput bool) {
	if hasInput {
		v.bar.update(v)
		v.keys()
	}
	elapsed = min(elapsed, time.Second/4)
	if v.killcam.Killcam != nil {
		const playingTime = 3500 * time.Millisecond
		v.killcamTime += elapsed
		v.killcam.show(float64(v.killcamTime)/float64(playingTime), elapsed)
		return
	}
	if !v.paused && !v.bar.dragged && hasInput {
		v.play(elapsed)
	}
	v.showPanes(elapsed)
	if err := v.demo.Err(); err != nil && !v.warned {
		v.warned = true
		v.program.Pages.Toasts.Warn(err)
	}
}

func (v *Viewer) play(elapsed time.Duration) {
	by := elapsed.Seconds() * world.TickRate * v.speed
	if v.reverse {
		by = -by
	}
	v.seek(v.at + by)
	switch atEnd := !v.reverse && v.at == v.last(); {
	case atEnd && v.demo.Origin == demo.FromTrace:
		v.at = 0
	case atEnd, v.reverse && v.at == 0:
		v.paused, v.reverse = true, false
	}
}

func (v *Viewer) showPanes(elapsed time.Duration) {
	shown := v.Overlays
	if len(v.panes) > 1 { // there is no room for cards
		shown &= choice.Of(choice.Traces, choice.Rings, choice.Updates)
	}
	in := v.program.Input
	attention := &overlay.Attention{Paused: v.paused, Pointer: in.Cursor, Pointing: in.Device == controls.Mouse}
	for _, p := range v.panes {
		p.overlays.Attention = attention
		p.show(v.at, shown, elapsed)
	}
	if v.spotlight != nil && !v.spotlight.lasts(v.frame()) {
		v.spotlight = nil
	}
}

// flipPause also leaves reverse, and starts again from the end.
func (v *Viewer) flipPause() {
	if v.paused = !v.paused; !v.paused && v.at == v.last() {
		v.at = 0
	}
	v.reverse = false
}

func (v *Viewer) flipReverse() { v.paused, v.reverse = false, v.paused || !v.reverse }

func (v *Viewer) step(frames float64) {
	v.paused = true
	v.seek(math.Round(v.at) + frames)
}

func (v *Viewer) changeSpeed(by int) {
	v.speed = speeds[min(max(slices.Index(speeds, v.speed)+by, 0), len(speeds)-1)]
}

// hasTruth reports whether views can be computed, and says why if not.
func (v *Viewer) hasTruth() bool {
	if v.demo.Origin == demo.FromGuest {
		v.program.Pages.Toasts.Tell(ui.Sentence(demo.ErrNoTruth))
	}
	return v.demo.Origin != demo.FromGuest
}

// flipSideBySide adds a second view under the next algorithm, or takes it away.
func (v *Viewer) flipSideBySide() {
	switch views := v.views(); {
	case len(views) > 1:
		v.zoomed = false
		v.setViews(views[0])
	case v.hasTruth():
		left := views[0].Client(v.demo, v.frame())
		right, config := left, left.Config(v.demo, v.frame())
		right.Reckon, v.zoomed = new(config.Switch(ui.Next(reckon.Algorithms(), config.Algorithm, 1))), true
		v.setViews(left, right)
	}
}

// change alters one side's view, which becomes a client's if it was the host's.
func (v *Viewer) change(side int, alter func(*demo.Viewpoint)) {
	if views := v.views(); v.hasTruth() {
		views[side] = views[side].Client(v.demo, v.frame())
		alter(&views[side])
		v.setViews(views...)
	}
}

// watchNext goes round the host, a spectator and the players. Side by side, the host is left out.
func (v *Viewer) watchNext(by int) {
	if !v.hasTruth() {
		return
	}
	type watcher struct {
		player    string
		spectator bool
	}
	views, all := v.views(), []watcher{{}}
	for _, name := range demo.Names(v.demo, v.frame()) {
		all = append(all, watcher{player: name})
	}
	all = append(all, watcher{spectator: true})[len(views)-1:]
	next := ui.Next(all, watcher{views[0].Player, views[0].Spectator}, by)
	for i := range views {
		views[i].Player, views[i].Spectator = next.player, next.spectator
	}
	v.setViews(views...)
}

// Arrange lays the viewer out, and returns the strip for toasts.
func (v *Viewer) Arrange(screen paint.Screen) (toasts paint.Rect) {
	area := screen.Bounds()
	v.bar.arrange(v, &area)
	v.killcam.area = area
	toasts = area.Inset(ui.Margin, captionHeight*2+ui.Margin)
	v.arrangePanes(area)
	for _, p := range v.panes {
		p.frame(screen, v.zoomed, v.spotlight)
	}
	return toasts
}

func (v *Viewer) arrangePanes(area paint.Rect) {
	if len(v.panes) == 1 {
		v.panes[0].arrange(area, true)
		return
	}
	first := area
	if area.W > area.H {
		area.CutLeft(area.W/2 + paneGap/2)
		first.CutRight(area.W + paneGap)
	} else {
		area.CutTop(area.H/2 + paneGap/2)
		first.CutBottom(area.H + paneGap)
	}
	v.panes[0].arrange(first, false)
	v.panes[1].arrange(area, false)
}

// Draw paints the whole screen.
func (v *Viewer) Draw(c *paint.Canvas) {
	if v.killcam.Killcam != nil {
		v.killcam.draw(c, v.killcam.Title, 0, 0)
	} else {
		if len(v.panes) > 1 {
			c.Fill(v.killcam.area, paint.Edge)
		}
		for _, p := range v.panes {
			scores := v.scores || v.program.Input.Held(controls.Scoreboard)
			if p.draw(c, scores); v.spotlight != nil && !scores {
				v.spotlight.draw(c, p)
			}
		}
	}
	v.bar.draw(c, v)
}
