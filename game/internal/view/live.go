package view

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// liveMatch is a running session, with the arena and the overlays that show it. Every screen but a replay has one.
type liveMatch struct {
	*session.Session
	app      *app
	view     *arena.View
	overlays *overlay.Overlays
	asked    func() reckon.Config // what the host will use next; may be nil
	field    paint.Rect           // what the panels leave to the arena and its controls
	drawing  arena.Options
}

func newLiveMatch(a *app, s *session.Session, speaker *sound.Speaker, shown choice.Set) liveMatch {
	m := liveMatch{Session: s, app: a, view: arena.New(speaker), overlays: overlay.New()}
	m.overlays.Shown = shown
	return m
}

// advance runs the client for one frame, and has the arena and the overlays follow it.
func (m *liveMatch) advance(elapsed time.Duration, intent client.Intent) {
	m.Update(intent)
	m.view.Update(&m.Client.State, elapsed)
	o := m.overlays
	o.Network, o.Conditions, o.Report = tuner.NetworkName(m.Conditions()), m.Conditions(), nil
	if m.Server != nil && m.Paused() { // no report arrives in a pause
		o.Report = m.Server.SchedulerReport
	}
	if m.asked != nil {
		o.Asked = new(m.asked())
	}
	m.Client.SetInterest(o.Update(&m.Client.State))
}

func (m *liveMatch) describe(s *probe.State) {
	cl := m.Client
	setup, stats := cl.Setup, cl.Stats
	s.Playing, s.Member, s.Transport, s.Hits = cl.Status == display.Playing, int(cl.Me()), stats.Transport, stats.HitsCounted
	s.Bill, s.Interest, s.Room = stats.Bill, cl.Interest, string(cl.Room().Code)
	s.Radius, s.Network, s.Overlays = setup.Reckon.Radius, tuner.NetworkName(m.Conditions()), m.overlays.Shown.String()
	s.Paused, s.Speed = m.Paused(), m.Speed()
	describeArena(s, &cl.State, m.view.Viewport(), m.app.window)
}

// describeArena tells an end-to-end test what an arena shows, and where.
func describeArena(s *probe.State, shown *display.State, viewport paint.Viewport, window paint.Screen) {
	s.Origin, s.Scale = pixel(window, viewport.Origin), viewport.Scale*window.Scale
	s.Mode, s.Algorithm, s.Observer = string(shown.Setup.Rules.Mode), string(shown.Setup.Reckon.Algorithm), shown.Player(shown.Observer).Name
	s.Tick, s.RoundOver = int(shown.Tick), shown.Round.Over
	if level := shown.Level; level != nil {
		s.Level = level.Name
	}
	for _, thing := range shown.Things() {
		avatar := probe.Avatar{Name: thing.Name, At: probe.Point(thing.Pos), Aim: thing.Aim, Alive: true, Weapon: thing.Weapon.Spec().Name}
		if thing.Name == "" {
			continue // the packet with its name and team was lost, and is on its way again
		}
		if thing.Own {
			s.Self = avatar
		} else if thing.Kind == world.Avatar {
			s.Others = append(s.Others, avatar)
		}
	}
}
