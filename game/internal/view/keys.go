package view

import (
	"fmt"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// matchKeys acts on every key but those that steer.
func (a *app) matchKeys() {
	for action := range controls.Menu + 1 {
		if a.input.Pressed(action) {
			a.perform(action)
		}
	}
	a.windowKeys()
	if notches := a.input.WheelNotches(); notches != 0 {
		a.match.Client.Cycle(notches > 0)
	}
}

func (a *app) perform(action controls.Action) {
	m := a.match
	switch action {
	case controls.Menu:
		a.open(a.matchMenu)
	case controls.Help:
		a.open(a.helpPage)
	case controls.Scoreboard:
		m.scores = !m.scores && a.input.Device == controls.Touchscreen
	case controls.NextWeapon, controls.PreviousWeapon:
		if m.steering() {
			m.Client.Cycle(action == controls.PreviousWeapon)
		} else {
			m.Client.NextObserver()
		}
	case controls.Weapon1, controls.Weapon2, controls.Weapon3, controls.Weapon4, controls.Weapon5:
		m.Client.Select(world.Weapon(action - controls.Weapon1))
	case controls.AllOverlays:
		a.flipAllOverlays()
	case controls.Overlay1, controls.Overlay2, controls.Overlay3, controls.Overlay4, controls.Overlay5, controls.Overlay6:
		a.flipOverlay(overlay.Traces + overlay.Number(action-controls.Overlay1))
	case controls.Inspect:
		m.overlays.Click(m.view.Viewport().ToScreen(m.aimedAt()))
	case controls.NextObserver:
		a.nextObserver()
	case controls.Pause, controls.StepTick, controls.Slower, controls.Faster:
		a.changeTime(action)
	case controls.Tuning, controls.NextNetwork, controls.NextAlgorithm, controls.NextScheduler, controls.LessBudget, controls.MoreBudget:
		a.changeMatch(action)
	}
}

func (a *app) flipOverlay(n overlay.Number) {
	a.match.overlays.Shown.Toggle(n)
	a.keepOverlays()
}

func (a *app) flipAllOverlays() {
	shown := &a.match.overlays.Shown
	if *shown == overlay.All {
		*shown = overlay.None
	} else {
		*shown = overlay.All
	}
	a.keepOverlays()
}

func (a *app) keepOverlays() {
	if a.match.scene == nil {
		a.settings.Overlays = a.match.overlays.Shown.String()
	}
	if inBrowser {
		a.save() // a tab closes without warning; a disk is too slow to write to in mid-fight
	}
}

func (a *app) nextObserver() {
	cl := a.match.Client
	if setup := cl.Setup(); !setup.Debug && setup.You != world.Nobody {
		a.toasts.say("This host lets only spectators watch as others")
		return
	}
	cl.NextObserver()
}

func (a *app) changeTime(action controls.Action) {
	switch m := a.match; {
	case action == controls.Pause && m.role != guest:
		m.SetPaused(!m.Paused())
	case action == controls.Pause:
		a.toasts.say("Only the host can pause")
	case !m.OwnsTime():
		a.toasts.say("Time can be changed only in solo play")
	case action == controls.StepTick:
		m.Step()
	case action == controls.Slower:
		m.SetSpeed(m.Speed() / 2)
	default:
		m.SetSpeed(m.Speed() * 2)
	}
}

func (a *app) changeMatch(action controls.Action) {
	switch m := a.match; {
	case m.scene != nil:
		a.toasts.say("In the tour, the card's switch changes the match")
	case action == controls.Tuning:
		m.tuning = !m.tuning
	case action == controls.NextNetwork:
		m.setNetwork(ui.Next(transport.Presets(), networkName(m.Conditions()), 1))
		a.toasts.say("Network: " + describeNetwork(m.Conditions()))
	case m.role == guest:
		a.toasts.say("Only the host can change that")
	case action == controls.NextAlgorithm:
		next := ui.Next(reckon.Algorithms(), m.tuned.reckoning.Algorithm, 1)
		m.setReckoning(protocol.WithAlgorithm(m.tuned.reckoning, next))
		a.toasts.say(fmt.Sprintf("%s: %s", next, algorithmNotes[next]))
	case action == controls.NextScheduler:
		m.setPolicy(ui.Next(behavior.Policies(), m.tuned.policy, 1))
		a.toasts.say("Scheduler: " + m.tuned.policy.String())
	default:
		budget := m.tuned.budget * 2
		if action == controls.LessBudget {
			budget = m.tuned.budget / 2
		}
		m.setBudget(budget)
		a.toasts.say("Budget: " + milliseconds(m.tuned.budget) + " a step")
	}
}

// hint joins "key does" for each pair whose action has a button on the device in use.
func (a *app) hint(pairs ...hinted) string {
	var parts []string
	for _, pair := range pairs {
		if label := a.input.Label(pair.action); label != "" {
			parts = append(parts, label+" "+pair.does)
		}
	}
	return strings.Join(parts, "  ·  ")
}

type hinted struct {
	action controls.Action
	does   string
}

func (a *app) schedulerHint() string {
	if a.match.role != owner || !a.match.overlays.Shown.Has(overlay.Scheduler) {
		return ""
	}
	return a.hint(hinted{controls.NextScheduler, "policy"}, hinted{controls.LessBudget, "less"}, hinted{controls.MoreBudget, "more"})
}

// moveKeys names the four keys that move, such as "WASD".
func (a *app) moveKeys() string {
	var keys string
	for action := controls.MoveUp; action <= controls.MoveRight; action++ {
		keys += a.input.Bindings[action].Label()
	}
	return keys
}

// greet tells a newcomer how to play.
func (a *app) greet() {
	m, in := a.match, &a.input
	more := a.hint(hinted{controls.Help, "help"}, hinted{controls.Menu, "menu"})
	switch {
	case in.Device == controls.Touchscreen || len(a.pages) > 0 || m.scene != nil && m.lesson > 0:
	case m.playback != nil:
		a.toasts.tell(a.hint(hinted{controls.Pause, "pause"}, hinted{controls.MoveLeft, "rewind"}, hinted{controls.MoveRight, "forward"},
			hinted{controls.NextObserver, "observer"}, hinted{controls.NextAlgorithm, "algorithm"}))
	case !m.steering():
		a.toasts.tell(a.hint(hinted{controls.NextWeapon, "watch someone"}) + "  ·  " + more)
	case in.Device == controls.Gamepad:
		a.toasts.tell("Sticks move and aim  ·  " + a.hint(hinted{controls.Fire, "fires"}) + "  ·  " + more)
	default:
		a.toasts.tell(a.moveKeys() + " move  ·  " + a.hint(hinted{controls.Fire, "fires"}, hinted{controls.AllOverlays, "overlays"}) + "  ·  " + more)
	}
}

// drawTimeBadge says that time is not running as usual.
func (a *app) drawTimeBadge(c *paint.Canvas) {
	m := a.match
	text := ""
	switch {
	case m.Paused() && m.OwnsTime():
		text = strings.TrimSuffix("Paused  ·  "+a.hint(hinted{controls.Pause, "resume"}, hinted{controls.StepTick, "one tick"}), "  ·  ")
	case m.Paused() && m.role == owner:
		text = "Paused for everyone"
	case m.Speed() != 1:
		text = "Speed " + describeSpeed(m.Speed())
	default:
		return
	}
	area := m.view.Viewport().Visible()
	drawPill(c, text, paint.R(area.X, area.Y+76, area.W, 0).Inset(margin, 0), paint.Warning, 1)
}

func describeSpeed(speed float64) string {
	if speed < 1 {
		return fmt.Sprintf("× 1/%g", 1/speed)
	}
	return fmt.Sprintf("× %g", speed)
}
