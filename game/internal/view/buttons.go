package view

import (
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
)

// buttonBar is the controls on the screen, for those who have no keys.
type buttonBar struct {
	speaker *sound.Speaker
	buttons []screenButton
	touch   arena.TouchLayout
}

type screenButton struct {
	action controls.Action
	label  string // the menu's is drawn as three bars
	area   paint.Rect
}

// touchSlots is the most buttons beside the menu's. Room for all is always kept, so that the arena does not move as they change.
const touchSlots = 4

// placeTouchControls returns what the controls leave of the field.
func (a *app) placeTouchControls() paint.Rect {
	m, bar := a.match, &a.match.buttons
	bar.buttons, bar.touch = bar.buttons[:0], arena.TouchLayout{Arena: m.field}
	if a.input.Device != controls.Touchscreen || m.role == backdrop || m.tuning && m.overlays.HasCards() && a.screen.Compact() {
		return m.field // a phone has no room for two panels and the controls; thumbs still steer anywhere on the arena
	}
	slots := touchSlots
	if m.scene != nil {
		slots = 0
	}
	bar.touch = arena.PlaceTouchControls(a.screen, m.field, slots, !m.Client.Interest().Spectate)
	for i, button := range m.touchButtons() {
		if i < len(bar.touch.Buttons) {
			button.area = bar.touch.Buttons[i]
			bar.buttons = append(bar.buttons, button)
		}
	}
	return bar.touch.Arena
}

func (m *liveMatch) touchButtons() (buttons []screenButton) {
	add := func(action controls.Action, label string) {
		buttons = append(buttons, screenButton{action: action, label: label})
	}
	if m.result != nil {
		return nil
	}
	add(controls.Scoreboard, "Scores")
	switch {
	case m.Paused() && m.role == owner:
		add(controls.Pause, "Resume")
		if m.OwnsTime() {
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

// reach returns where a press counts. A finger gets more than the menu's small button.
func (b screenButton) reach(device controls.Device) paint.Rect {
	if b.action == controls.Menu && device == controls.Touchscreen {
		return b.area.Inset(-6, -10)
	}
	return b.area.Inset(-2, -2)
}

func (b *buttonBar) update(in *controls.Input) {
	for _, button := range b.buttons {
		if in.TakePress(button.reach(in.Device)) != nil {
			b.speaker.Play(sound.Click, 0)
			in.Tap(button.action)
		}
	}
}

func (b *buttonBar) draw(c *paint.Canvas) {
	for _, button := range b.buttons {
		c.Panel(button.area)
		if button.action != controls.Menu {
			c.Label(button.label, button.area, paint.Style{Size: paint.Small, Color: paint.Ink, Align: paint.Center})
			continue
		}
		for i := -1.0; i <= 1; i++ {
			c.Fill(paint.Around(button.area.Center().Add(paint.V(0, 4*i)), 14, 2), paint.Ink)
		}
	}
}
