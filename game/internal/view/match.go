package view

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// role is what the player is in a match.
type role uint8

const (
	backdrop role = iota // nothing: it plays behind the title
	owner
	guest
	pupil // of the tour
)

// liveMatch is a session and what is shown with it.
type liveMatch struct {
	*session.Session
	role     role
	view     *arena.View
	overlays *overlay.Overlays
	field    paint.Rect // what the panels leave to the arena and its controls
	clear    paint.Rect // the part of the arena that no bar, button or stick uses
	drawing  arena.Options
	layers   []layer
	buttons  buttonBar
	scores   bool // the scoreboard was tapped open
	held     bool // paused only because a menu is open
	byCursor bool
	lowDown  bool // the avatar is where toasts would hide it

	side     ui.Menu // the tuning panel, or the tour's card
	tuning   bool
	result   *result
	listener Listener
	frame    func(now time.Duration, c *client.Client)

	scene    *tour.Scene
	lesson   int
	required overlay.Set // the scene's figures come with its overlays
}

// layer is something that lies over the arena, such as the chat. It gets the input before the avatar does.
type layer interface {
	update(elapsed time.Duration, hasInput bool)
	arrange(clear paint.Rect)
	height() float64 // that arrange took from the bottom
	draw(c *paint.Canvas)
	items() []ui.Item
}

// steering reports whether the player has an avatar to steer.
func (m *liveMatch) steering() bool {
	return m.Client.Level() != nil && m.Client.Setup().You != world.Nobody && m.result == nil
}

// hasChat reports whether there can be others to talk to.
func (m *liveMatch) hasChat() bool { return !m.OwnsTime() }

// updateMatch runs the match for a frame. It gets the input only if no menu had it.
func (a *app) updateMatch(elapsed time.Duration, hasInput bool) {
	for _, l := range a.match.layers {
		l.update(elapsed, hasInput)
	}
	if hasInput && !a.menus.Showing() {
		a.updatePanels()
	}
	m := a.match // a panel may have started another
	self, facing := m.pose()
	intent := client.Intent{Aim: self.Add(facing.Scale(aimReach))}
	if hasInput && !a.menus.Showing() {
		a.matchKeys()
		a.pointAtMatch()
		if m.steering() {
			a.steer(&intent, self)
		}
	}
	m.holdWhile((a.menus.Covering() || a.watching()) && m.role != backdrop)

	m.Update(intent)
	if m.frame != nil {
		m.frame(m.Now(), m.Client)
	}
	m.view.Update(m.Client, elapsed)
	m.overlays.Shown |= m.required
	a.briefOverlays()
	m.overlays.Update(m.Client)
	if m.scene != nil {
		m.scene.Update(tour.Stage{Client: m.Client, SetNetwork: m.SetConditions, OnHost: m.Server.Do})
	}
	a.followRound(elapsed)
	a.followClient()
}

// briefOverlays tells the overlays what the client cannot: the network, and in a
// pause, what the host would say if time ran.
func (a *app) briefOverlays() {
	m, o := a.match, a.match.overlays
	o.Network, o.Conditions, o.Hint = tuner.NetworkName(m.Conditions()), m.Conditions(), a.schedulerHint()
	if o.Report = nil; m.Server != nil && m.Paused() {
		o.Report = m.schedulerReport
	}
	if o.Asked = new(a.tuner.Asked()); m.scene != nil {
		o.Asked = new(m.scene.Reckoning())
	}
}

func (m *liveMatch) schedulerReport(inspect world.ID) (report []byte) {
	m.Server.Do(func(h *host.Host) { report = h.Scheduler().JSON(inspect) })
	return report
}

// holdWhile pauses solo play under a menu, and leaves alone a pause of the player's own.
func (m *liveMatch) holdWhile(menu bool) {
	switch {
	case !m.OwnsTime():
	case menu && !m.Paused():
		m.held = true
		m.SetPaused(true)
	case !menu && m.held:
		m.held = false
		m.SetPaused(false)
	}
}

// updatePanels lets what lies over the arena take its input before the avatar does.
func (a *app) updatePanels() {
	m, in := a.match, &a.input
	m.buttons.update(in)
	if a.chatKeyFirst() && in.Pressed(controls.Chat) {
		return
	}
	switch {
	case m.scene != nil:
		m.side.Update(in, ui.Pointers)
		a.tourKeys()
	case m.tuning:
		m.side.Update(in, ui.Arrows)
		if in.Take(controls.PadB) {
			m.tuning = false
		}
	}
	if m.result != nil {
		m.result.Update(in, ui.Space)
	}
}
