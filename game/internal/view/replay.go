package view

import (
	"cmp"
	"time"

	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/viewer"
)

// replayScreen is the viewer of demos. The screen that it covers runs on, and comes back when it closes.
type replayScreen struct {
	app     *app
	viewer  *viewer.Viewer
	covered screen
}

// uncovered returns the screen under a replay, or else s itself.
func uncovered(s screen) screen {
	if r, ok := s.(*replayScreen); ok {
		return r.covered
	}
	return s
}

// startReplay opens the viewer over the present screen, in place of any other replay.
func startReplay(a *app, options viewer.Options) *replayScreen {
	a.menus.CloseAll()
	a.toasts.Dismiss()
	r := &replayScreen{app: a, covered: uncovered(a.screen)}
	r.viewer = viewer.New(options, viewer.Program{Input: &a.input, Pages: &a.menus.Stack, Speaker: a.speaker, Close: r.goBack})
	r.viewer.Overlays, a.screen = savedOverlays(a), r
	remark := cmp.Or(r.viewer.Remark(), r.viewer.Greeting())
	if m, ok := r.covered.(*matchScreen); ok && !m.IsSolo() {
		remark = "The match goes on while you watch."
	}
	if remark != "" {
		a.toasts.Tell(remark)
	}
	return r
}

func (r *replayScreen) goBack() {
	a := r.app
	a.toasts.Dismiss()
	a.screen = r.covered
	if _, atTitle := a.screen.(*titleScreen); atTitle {
		a.menus.Open(a.menus.TitlePage)
		a.replays.openPage()
	}
}

func (r *replayScreen) update(elapsed time.Duration, hasInput bool) {
	if r.viewer.Update(elapsed, hasInput); hasInput {
		r.app.menus.WindowKeys()
	}
	r.covered.update(elapsed, false)
}

func (r *replayScreen) arrange() paint.Rect   { return r.viewer.Arrange(r.app.window) }
func (r *replayScreen) draw(c *paint.Canvas)  { r.viewer.Draw(c) }
func (r *replayScreen) aiming() bool          { return false }
func (r *replayScreen) SetHidden(hidden bool) { r.covered.SetHidden(hidden) }
func (r *replayScreen) Close()                { r.covered.Close() }

func (r *replayScreen) describe(s *probe.State) {
	state := r.viewer.State()
	s.Scene, s.Playing, s.Overlays = "replay", true, r.viewer.Overlays.String()
	s.Position, s.Speed, s.Paused = state.Seconds, state.Speed, state.Paused
	s.Texts, s.Items = append(s.Texts, state.Texts...), probeItems(r.app.window, state.Items)
	describeArena(s, state.Shown, state.Viewport, r.app.window)
}
