package view

import (
	"errors"
	"math"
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
	var intent client.Intent
	if hasInput {
		a.updatePanels()
	}
	m := a.match // a panel may have started another
	if hasInput && len(a.pages) == 0 {
		a.matchKeys()
		intent = a.steer()
	} else if own := m.Client.Thing(m.Client.Setup().You); own != nil {
		intent.Aim = own.Pos.Add(world.Heading(own.Aim).Scale(aimReach))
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

// aimReach is how far ahead a stick or a key aims, in cells.
const aimReach = 200

func (a *app) steer() client.Intent {
	m, in, cl := a.match, &a.input, a.match.Client
	a.pointAtMatch()
	if !m.steering() {
		return client.Intent{}
	}
	viewport := m.view.Viewport()
	_, self := cl.Observer()
	facing := world.Vec{X: 1}
	if own := cl.Thing(cl.Setup().You); own != nil {
		self, facing = own.Pos, world.Heading(own.Aim)
	}
	steering := in.Steer(viewport.ToScreen(self), m.field)
	intent := client.Intent{Move: steering.Move, Fire: steering.Fire, Use: in.Held(controls.Use) || in.Pressed(controls.Use)}
	switch m.byCursor = steering.ByCursor; {
	case m.byCursor:
		intent.Aim = viewport.ToWorld(in.Cursor)
	case steering.Aim != world.Vec{}:
		intent.Aim = self.Add(steering.Aim.Scale(aimReach))
	default:
		intent.Aim = self.Add(facing.Scale(aimReach))
	}
	return intent
}

// aimedAt returns where the body that lies most nearly along the player's aim is.
func (m *match) aimedAt() (at world.Vec) {
	observer, eye := m.Client.Observer()
	aim, best := 0.0, math.Inf(1)
	if own := m.Client.Thing(observer); own != nil {
		aim = own.Aim
	}
	for _, thing := range m.Client.Things() {
		if off := math.Abs(world.Turn(aim, world.Angle(thing.Pos.Sub(eye)))); thing.ID != observer && off < best {
			at, best = thing.Pos, off
		}
	}
	return at
}

// pointAtMatch handles taps on the weapon bar, and on what the overlays can inspect.
func (a *app) pointAtMatch() {
	m := a.match
	for i := range a.input.Pointers {
		p := &a.input.Pointers[i]
		if !p.Began || p.Taken {
			continue
		}
		if weapon, ok := m.view.WeaponAt(p.At); ok && m.steering() {
			m.Client.Select(weapon)
			p.Taken = true
		} else if m.overlays.Click(p.At) {
			p.Taken = true
		}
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

// dock takes a strip for a panel off the right of area, or off the top of an upright one, since thumbs rest below.
func dock(menu *ui.Menu, panel ui.Page, area *paint.Rect) {
	const width, tallest = 290, 0.46
	var strip paint.Rect
	if area.W > area.H {
		strip = area.CutRight(min(width, area.W/2))
	} else {
		strip = area.CutTop(min(panel.Height(area.W), area.H*tallest))
	}
	panel.Dense, panel.Docked = true, true
	menu.Arrange(panel, strip)
}

func (a *app) drawMatch(c *paint.Canvas) {
	m, in := a.match, &a.input
	live := len(a.pages) == 0
	m.view.Draw(c, m.field, arena.Options{
		HUD:        m.role != backdrop,
		Scoreboard: live && m.result == nil && (m.scores || in.Held(controls.Scoreboard)),
		Shake:      a.settings.Shake && live,
		Laser:      !m.byCursor && in.Device != controls.Mouse,
		Bright:     m.scene != nil && !m.scene.Dimmed,
		Floor:      m.overlays.DrawFloor,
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
		in.DrawSticks(c, m.field)
	}
	m.buttons.draw(c)
	a.drawTimeBadge(c)
	if m.result != nil {
		m.result.Draw(c)
	}
}
