package view

import (
	"errors"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// role is what the player is in a match.
type role uint8

const (
	backdrop role = iota // nothing: it plays behind the title
	owner
	guest
	pupil // of the tour
)

// match is a session and what is shown with it.
type match struct {
	*session.Session
	role     role
	view     *arena.View
	overlays *overlay.Overlays
	field    paint.Rect // what the panels leave to the arena
	buttons  buttonBar
	greeted  bool
	scores   bool // the scoreboard was tapped open
	held     bool // paused only because a menu is open
	byCursor bool

	side     ui.Menu // the tuning panel, or the tour's card
	tuning   bool
	tuned    tuning
	untuned  tuning
	result   *result
	listener Listener
	playback Playback
	seekBar  seekBar
	frame    func(now time.Duration, c *client.Client)

	joined        joinForm
	exitOnRefusal bool

	scene    *tour.Scene
	lesson   int
	required overlay.Set // the scene's figures come with its overlays
}

// steering reports whether the player has an avatar to steer.
func (m *match) steering() bool {
	return m.Client.Level() != nil && m.Client.Setup().You != world.Nobody && m.result == nil
}

// updateMatch runs the match for a frame. It gets the input only if no menu had it.
func (a *app) updateMatch(elapsed time.Duration, hasInput bool) {
	if hasInput {
		a.updatePanels()
	}
	m := a.match // a panel may have started another
	self, facing := m.pose()
	intent := client.Intent{Aim: self.Add(facing.Scale(aimReach))}
	if hasInput && len(a.pages) == 0 {
		a.matchKeys()
		a.pointAtMatch()
		if m.steering() {
			a.steer(&intent, self)
		}
	}
	m.holdWhile(len(a.pages) > 0 && m.role != backdrop)

	m.Update(intent)
	if m.frame != nil {
		m.frame(m.Now(), m.Client)
	}
	m.view.Update(m.Client, elapsed)
	m.overlays.Shown |= m.required
	m.overlays.Update(m.Client)
	if m.scene != nil {
		m.scene.Update(tour.Stage{Client: m.Client, SetNetwork: m.SetConditions, Scheduler: m.schedulerStats})
	}
	a.followRound(elapsed)
	a.followConnection()
}

func (m *match) schedulerStats() (stats behavior.Stats) {
	m.Server.Do(func(h *host.Host) { stats = h.SchedulerStats() })
	return stats
}

// holdWhile pauses solo play under a menu, and leaves alone a pause of the player's own.
func (m *match) holdWhile(menu bool) {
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
		m.result.Update(in, ui.Arrows)
	}
	if m.playback != nil {
		a.updatePlayback()
	}
}

func (a *app) followConnection() {
	m := a.match
	switch status := m.Client.Status(); {
	case m.role == backdrop:
	case status == client.Playing && !m.greeted:
		m.greeted, m.exitOnRefusal = true, false
		a.greet()
		if m.role == guest {
			a.settings.Remember(m.joined.address)
			a.save()
		}
	case status != client.Failed:
	case m.exitOnRefusal:
		a.exit = m.Client.Err()
	case m.role == guest:
		form := m.joined
		goodbye, _ := errors.AsType[protocol.Goodbye](m.Client.Err())
		form.problem, form.locked = sentence(m.Client.Err()), goodbye.Reason == protocol.WrongPassword
		a.toTitle(a.joinPage(form))
	default:
		a.toTitle()
		a.toasts.warn(m.Client.Err())
	}
}

func (a *app) arrangeMatch() {
	m, area := a.match, a.screen.Bounds()
	switch {
	case m.role == backdrop:
		area = covering(area)
	case m.scene != nil:
		dock(&m.side, a.tourCard(), &area)
	case m.tuning:
		dock(&m.side, a.tuningPanel(), &area)
	}
	if m.playback != nil {
		m.seekBar.area = area.CutBottom(seekBarHeight)
	}
	m.overlays.Network, m.overlays.Hint = networkName(m.Conditions()), a.schedulerHint()
	m.field = m.overlays.Layout(area)
	if m.result != nil {
		m.result.Arrange(a.resultPage(), m.field.Inset(margin, margin))
	}
	a.arrangeButtons()
}

// covering returns a box in which the arena fills the screen, whatever its shape, and the legend falls outside.
func covering(screen paint.Rect) paint.Rect {
	const legend = 40
	scale := max(screen.W/levels.Width, screen.H/levels.Height)
	box := paint.Around(screen.Center(), levels.Width*scale, levels.Height*scale+legend)
	box.Y += legend / 4
	return box
}

// dock takes a strip for a panel off the right of area, or off the top of an upright one, since thumbs rest below.
func dock(menu *ui.Menu, panel ui.Page, area *paint.Rect) {
	const width, tallest = 290, 0.46
	panel.Dense, panel.Docked = true, true
	var strip paint.Rect
	if area.W > area.H {
		strip = area.CutRight(min(width, area.W/2))
	} else {
		strip = area.CutTop(min(panel.Height(area.W), area.H*tallest))
	}
	menu.Arrange(panel, strip)
}

func (a *app) drawMatch(c *paint.Canvas) {
	m, in := a.match, &a.input
	live := len(a.pages) == 0
	scores := live && (m.scores || in.Held(controls.Scoreboard))
	m.view.Draw(c, m.field, arena.Options{
		HUD:        m.role != backdrop,
		Scoreboard: scores,
		Shake:      a.settings.Shake && live,
		Laser:      !m.byCursor && in.Device != controls.Mouse,
		Bright:     m.scene != nil && !m.scene.Dimmed,
		Floor:      m.overlays.DrawFloor,
		Above:      m.overlays.DrawAbove,
	})
	m.overlays.Draw(c, m.view.Viewport())
	if m.scene != nil || m.tuning {
		m.side.Draw(c)
	}
	if m.playback != nil {
		m.seekBar.draw(c, m.playback)
	}
	if !live {
		return
	}
	if in.Device == controls.Touchscreen && m.steering() {
		in.DrawSticks(c, m.buttons.thumbs)
	}
	m.buttons.draw(c)
	a.drawTimeBadge(c)
	if m.result != nil && !scores {
		m.result.Draw(c)
	}
}
