package view

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
)

// matchKeys acts on every key but those that steer.
func (a *app) matchKeys() {
	for action := range controls.Menu + 1 {
		if a.input.Pressed(action) {
			a.perform(action)
		}
	}
	a.menus.WindowKeys()
	if notches := a.input.WheelNotches(); notches != 0 {
		a.match.Client.Cycle(notches > 0)
	}
}

func (a *app) perform(action controls.Action) {
	m, menu := a.match, inMatchMenu{a.match, a.chat, &a.menus}
	if slot, ok := action.Weapon(); ok && slot < len(world.Arsenal()) {
		m.Client.Select(world.Arsenal()[slot])
	}
	if n, ok := action.Overlay(); ok && overlay.Number(n) <= overlay.Last {
		menu.flipOverlay(overlay.Number(n))
	}
	switch action {
	case controls.Menu:
		a.menus.Open(a.matchMenu)
	case controls.Help:
		a.menus.Open(a.menus.HelpPage)
	case controls.Chat, controls.TeamChat, controls.Console:
		switch {
		case m.scene != nil || m.Client.Level() == nil:
		case action == controls.Console:
			a.chat.OpenConsole()
		case !m.OwnsTime():
			a.chat.Open(action == controls.TeamChat)
		}
	case controls.Scoreboard:
		m.scores = !m.scores && a.input.Device == controls.Touchscreen
	case controls.NextWeapon, controls.PreviousWeapon:
		if m.steering() {
			m.Client.Cycle(action == controls.PreviousWeapon)
		} else {
			m.Client.NextObserver()
		}
	case controls.AllOverlays:
		menu.flipAllOverlays()
	case controls.Inspect:
		m.overlays.Click(m.view.Viewport().ToScreen(m.aimedAt()))
	case controls.NextObserver:
		menu.nextObserver()
	case controls.Pause, controls.StepTick, controls.Slower, controls.Faster:
		a.tuner.ChangeTime(action)
	case controls.Tuning, controls.NextNetwork, controls.NextAlgorithm, controls.NextScheduler, controls.LessBudget, controls.MoreBudget:
		switch {
		case m.scene != nil:
			a.toasts.Say("In the tour, the card's switch changes the match")
		case action == controls.Tuning:
			m.tuning = !m.tuning
		default:
			a.tuner.Change(action)
		}
	}
}

func (a *app) tuningPanel() ui.Page {
	return a.tuner.Page(ui.Button("Close", func() { a.match.tuning = false }).Key(a.input.Label(controls.Tuning)))
}

func does(action controls.Action, what string) controls.Hint {
	return controls.Hint{Action: action, Does: what}
}

func (a *app) schedulerHint() string {
	if a.match.role != owner || !a.match.overlays.Shown.Has(overlay.Scheduler) {
		return ""
	}
	return a.input.Hints(does(controls.NextScheduler, "policy"), does(controls.LessBudget, "less"), does(controls.MoreBudget, "more"))
}

// greet tells a newcomer how to play.
func (a *app) greet() {
	m, in := a.match, &a.input
	more := "  ·  " + in.Hints(does(controls.Help, "help"), does(controls.Menu, "menu"))
	switch {
	case in.Device == controls.Touchscreen || a.menus.Showing() || m.scene != nil && m.lesson > 0:
	case m.Client.Interest().Spectate:
		a.toasts.Tell(in.Hints(does(controls.NextWeapon, "watch someone")) + more)
	case in.Device == controls.Gamepad:
		a.toasts.Tell("Sticks move and aim  ·  " + in.Hints(does(controls.Fire, "fires")) + more)
	default:
		keys := ""
		for action := controls.MoveUp; action <= controls.MoveRight; action++ {
			keys += in.Bindings[action].Label()
		}
		a.toasts.Tell(keys + " move  ·  " + in.Hints(does(controls.Fire, "fires"), does(controls.AllOverlays, "overlays")) + more)
	}
}
