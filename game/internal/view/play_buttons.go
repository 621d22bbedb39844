package view

import (
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/ui"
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

// placeTouchControls takes room from the arena for the sticks and a number of buttons, and fills that with these.
func (p *play) placeTouchControls(slots int, buttons []screenButton) {
	bar := &p.buttons
	bar.touch = arena.PlaceTouchControls(p.app.window, p.field, slots, !p.Client.Interest.Spectate)
	for i, button := range buttons[:min(len(buttons), len(bar.touch.Buttons))] {
		button.area = bar.touch.Buttons[i]
		bar.buttons = append(bar.buttons, button)
	}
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

func (b *buttonBar) items() (items []ui.Item) {
	for _, button := range b.buttons {
		items = append(items, ui.Item{Label: button.label, At: button.area.Center()})
	}
	return items
}
