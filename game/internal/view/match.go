package view

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/feats"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/view/viewer"
)

// matchScreen is a real match: solo, hosted for others, or joined as a guest.
type matchScreen struct {
	play
	tuner    *tuner.Panel
	killcam  viewer.LiveKillcam
	options  match.Options // of a match of one's own
	attempt  feats.Attempt
	wasOut   bool           // as of the last frame
	recorder *demo.Recorder // in memory, for Replays
	listener Listener       // nil unless others can join this program
	seat     *seat          // nil unless the player is a guest

	panels
	arranged panels // as of the last frame
}

// panels says which are open, of those that take keys from the avatar.
type panels struct {
	tuning bool
	result *result // nil until the round is over
}

// showMatch shows a session that has just started. The recorder writes to kept.
func showMatch(a *app, s *session.Session, options match.Options, kept *demo.Kept, recorder *demo.Recorder) *matchScreen {
	m := &matchScreen{play: newPlay(a, s, savedOverlays(a)), tuner: tuner.New(s, options, &a.toasts, a.menus.Copy), options: options, recorder: recorder}
	m.asked = m.tuner.Asked
	a.show(m)
	a.replays.present = kept
	return m
}

// hostMatch starts a match in this process. With an address to listen on, it opens the page that invites others.
func hostMatch(a *app, loaded match.Loaded, address string, player session.Player) (*matchScreen, error) {
	if address != "" {
		a.settings.EnsureIdentity()
		player.Identity = a.settings.Identity // it goes no further than this program's own host
	}
	kept := new(demo.Kept)
	recorder := kept.Record(demo.FromHost)
	recorder.Attach(&loaded.Host)
	s, err := session.Host(loaded.Host, withProfile(a, player))
	var listener Listener
	if err == nil && address != "" {
		s.Share()
		if listener, err = a.options.Listen(address, s.Server); err != nil {
			s.Close()
		}
	}
	if err != nil {
		recorder.Close()
		return nil, err
	}
	s.Server.ReloadOnSave(loaded.WatchScripts())
	m := showMatch(a, s, loaded.Options, kept, recorder)
	if m.listener = listener; listener != nil {
		invitation := listener.Invitation()
		for _, link := range invitation.Links {
			fmt.Fprintln(a.options.Messages, "friends can join at", link)
		}
		if invitation.Warning != "" {
			fmt.Fprintln(a.options.Messages, "warning:", invitation.Warning)
		}
		a.menus.Open(a.menus.InvitePage(invitation, player.Password))
	}
	return m, nil
}

// Close leaves the match, and keeps its last rounds for Replays.
func (m *matchScreen) Close() {
	if m.result == nil {
		m.recordBests()
	}
	if m.play.Close(); m.listener != nil {
		_ = m.listener.Close() // there is nothing left to do about a failure
	}
	m.recorder.Close() // it has no file, so it cannot fail
	m.app.replays.endMatch()
}

// hasChat reports whether there can be others to talk to.
func (m *matchScreen) hasChat() bool { return !m.IsSolo() }

func (m *matchScreen) update(elapsed time.Duration, hasInput bool) {
	in := &m.app.input
	if hasInput {
		m.killcam.Update(in)
	}
	dPadInPanel := in.Device == controls.Gamepad && m.panels != panels{} // so it casts no vote
	m.chat.Update(elapsed, hasInput && !dPadInPanel, m.drawing.Scoreboard)
	if hasInput {
		m.updatePanels()
	}
	m.overlays.Hint, m.overlays.Attention = m.schedulerHint(), m.attention()
	m.run(elapsed, hasInput, m.perform)
	m.followRound(elapsed)
	m.followKillcam(elapsed)
	if m.seat == nil {
		m.followStatus(m.leaveWithWarning)
		return
	}
	m.recorder.Follow(&m.Client.State)
	m.tuner.Follow()
	m.keepSeat()
	m.followStatus(m.leaveHost)
}

// updatePanels lets what lies over the arena take its input before the avatar does.
func (m *matchScreen) updatePanels() {
	in := &m.app.input
	if m.buttons.update(in); m.chatKeyFirst() && in.Pressed(controls.Chat) {
		return
	}
	if m.tuning {
		if m.side.Update(in, ui.Arrows); in.Take(controls.PadB) {
			m.tuning = false
		}
	}
	if m.result != nil {
		m.result.Update(in, ui.Space)
	}
}

// chatKeyFirst reports whether the chat's key opens the chat even if a panel would use it, as one does Enter.
func (m *matchScreen) chatKeyFirst() bool {
	return m.result != nil && m.hasChat() && m.app.input.Device != controls.Gamepad
}

// handleGesture gives a browser's gesture to the tuning panel, and reports whether that used it.
func (m *matchScreen) handleGesture(g controls.Gesture) bool {
	in := &m.app.input
	return m.tuning && !(m.chatKeyFirst() && in.Bindings.Has(controls.Chat, g.Key)) && m.side.HandleGesture(g, in, ui.Arrows)
}

func (m *matchScreen) perform(action controls.Action) {
	joined := m.Client.Level != nil
	switch {
	case action == controls.Menu:
		m.app.menus.Open(m.menuPage)
	case action == controls.Console && joined:
		m.chat.OpenConsole()
	case (action == controls.Chat || action == controls.TeamChat) && joined && m.hasChat():
		m.chat.Open(action == controls.TeamChat)
	case action == controls.Tuning:
		m.tuning = !m.tuning
	case tuner.Handles(action):
		m.tuner.Change(action)
	default:
		m.play.perform(action)
	}
}

func (m *matchScreen) schedulerHint() string {
	if m.Server == nil || !m.overlays.Shown.Has(choice.Scheduler) {
		return ""
	}
	return m.app.input.Hints(does(controls.NextScheduler, "policy"), does(controls.LessBudget, "less"), does(controls.MoreBudget, "more"))
}

func (m *matchScreen) followKillcam(elapsed time.Duration) {
	if m.killcam.Follow(&m.Client.State, elapsed); !m.app.settings.Killcam {
		m.killcam.Stop()
	}
}

// inKillcam reports whether the killcam has the arena's place.
func (m *matchScreen) inKillcam() bool {
	return m.killcam.Showing() && !m.drawing.Scoreboard && !m.app.menus.Showing()
}

// arrangeKillcam moves the menu's button from the arena's top bar to the killcam's title.
func (m *matchScreen) arrangeKillcam() {
	menu := slices.IndexFunc(m.buttons.buttons, func(b screenButton) bool { return b.action == controls.Menu })
	if place := m.killcam.Arrange(m.buttons.touch.Arena, menu >= 0); menu >= 0 {
		m.buttons.buttons[menu].area = place
	}
}

func (m *matchScreen) arrange() paint.Rect {
	a := m.app
	if m.arranged != m.panels && !a.menus.Showing() {
		a.input.NewScreen()
	}
	m.arranged = m.panels
	area := a.window.Bounds()
	if m.tuning {
		area = m.dock(m.tuner.Page(ui.Button("Close", func() { m.tuning = false }).Key(a.input.Label(controls.Tuning))), area)
	}
	m.arrangeField(area)
	// A phone has no room for two panels and the controls; thumbs still steer anywhere on the arena.
	if crowded := m.tuning && m.overlays.HasCards() && a.window.Compact(); a.input.Device == controls.Touchscreen && !crowded {
		m.placeTouchControls(touchSlots, m.touchButtons())
	}
	if m.arrangeArena(false); m.result != nil {
		m.arrangeResult()
	} else {
		m.arrangeMessages()
	}
	if m.inKillcam() {
		m.arrangeKillcam()
	}
	return m.freeArea
}

// touchSlots is the most buttons beside the menu's. Room for all is always kept, so that the arena does not move as they change.
const touchSlots = 4

func (m *matchScreen) touchButtons() (buttons []screenButton) {
	add := func(action controls.Action, label string) {
		buttons = append(buttons, screenButton{action: action, label: label})
	}
	if m.result != nil {
		return nil
	}
	add(controls.Scoreboard, "Scores")
	switch {
	case m.Paused() && m.Client.Owns():
		add(controls.Pause, "Resume")
		if m.IsSolo() {
			add(controls.StepTick, "Step")
		}
	case m.steering():
		add(controls.Use, "Use")
		add(controls.NextWeapon, "Weapon")
	default:
		add(controls.NextObserver, "Watch")
	}
	if m.hasChat() {
		add(controls.Chat, "Chat")
	}
	return buttons
}

func (m *matchScreen) draw(c *paint.Canvas) {
	inMenu := m.app.menus.Showing()
	if m.inKillcam() {
		c.FillAround(m.field, m.buttons.touch.Arena, paint.Night)
		m.killcam.Draw(c)
	} else {
		m.drawArena(c)
	}
	if m.overlays.Draw(c, m.view.Viewport()); m.tuning {
		m.side.Draw(c)
	}
	if inMenu {
		return
	}
	if m.drawControls(c); m.result != nil {
		c.Fill(m.freeArea.Inset(-ui.Margin, -ui.Margin), paint.Night.Fade(0.85))
		m.result.Draw(c)
	}
	m.drawChat(c)
}

func (m *matchScreen) describe(s *probe.State) {
	var items []ui.Item
	if m.result != nil {
		items = m.result.Items()
	}
	if m.tuning {
		items = append(items, m.side.Items()...)
	}
	s.Scene = "match"
	m.describeWith(s, append(items, m.killcam.Items()...))
}
