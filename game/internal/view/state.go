package view

import (
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// state describes the screen to an end-to-end test.
func (a *app) state() probe.State {
	m, cl := a.match, a.match.Client
	pixel := func(at paint.Vec) probe.Point { return probe.Point(at.Scale(a.screen.Scale)) }
	viewport, setup, stats := m.view.Viewport(), cl.Setup(), cl.Stats()
	tick, _ := cl.Tick()
	observer, _ := cl.Observer()
	s := probe.State{
		Frame: a.frames, Scene: [...]string{backdrop: "title", owner: "match", guest: "match", pupil: "tour"}[m.role],
		Cursor: pixel(a.input.Cursor), Size: probe.Point{X: float64(a.screen.PixelW), Y: float64(a.screen.PixelH)},
		Origin: pixel(viewport.Origin), Scale: viewport.Scale * a.screen.Scale,
		Playing: cl.Status() == client.Playing, Transport: stats.Transport, Hits: stats.HitsCounted,
		Mode: string(setup.Rules.Mode), Algorithm: string(setup.Reckon.Algorithm), Radius: setup.Reckon.Radius, Network: tuner.NetworkName(m.Conditions()),
		Overlays: m.overlays.Shown.String(), Tick: int(tick), Paused: m.Paused(), Speed: m.Speed(),
		RoundOver: cl.Round().Over, Observer: cl.Player(observer).Name,
	}
	s.Member, s.Chat, s.Settling = int(cl.Me()), a.chat.Texts(), a.input.Settling()
	if level := cl.Level(); level != nil {
		s.Level = level.Name
	}
	if m.scene != nil {
		s.Lesson, s.Tried, s.Done = m.scene.Name, m.scene.Progress(m.scene.On) == 1, m.scene.Done()
	}
	for _, thing := range cl.Things() {
		avatar := probe.Avatar{Name: thing.Name, At: probe.Point(thing.Pos), Alive: true, Weapon: thing.Weapon.Spec().Name}
		if thing.Own {
			s.Self = avatar
		} else if thing.Kind == world.Avatar {
			s.Others = append(s.Others, avatar)
		}
	}
	s.Page, s.Texts, s.Notices = a.menus.Top().Title(), a.menus.Top().Texts(), a.toasts.Texts()
	for _, item := range a.items() {
		s.Items = append(s.Items, probe.Item{Label: item.Label, Value: item.Value, At: pixel(item.At), Focused: item.Focused})
	}
	a.describeReplays(&s)
	return s
}

// items lists all that can be clicked.
func (a *app) items() (items []ui.Item) {
	m := a.match
	if a.menus.Showing() {
		return a.menus.Top().Items()
	}
	if m.result != nil {
		items = m.result.Items()
	}
	if m.scene != nil || m.tuning {
		items = append(items, m.side.Items()...)
	}
	for _, l := range m.layers {
		items = append(items, l.items()...)
	}
	for _, button := range m.buttons.buttons {
		items = append(items, ui.Item{Label: button.label, At: button.area.Center()})
	}
	return items
}
