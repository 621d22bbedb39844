package view

import (
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/sound"
)

// buttonBar is the buttons over a match, for those who have no keys.
type buttonBar struct {
	speaker *sound.Speaker
	buttons []screenButton
}

type screenButton struct {
	action controls.Action
	label  string // the menu's is drawn as three bars
	area   paint.Rect
}

func (a *app) arrangeButtons() {
	m := a.match
	bar := &m.buttons
	bar.buttons = bar.buttons[:0]
	world := m.view.Viewport().Visible()
	switch {
	case m.role == backdrop || a.input.Device == controls.Gamepad:
		return
	case a.input.Device != controls.Touchscreen:
		// It sits on the border wall, where no aim is likely to rest.
		bar.buttons = append(bar.buttons, screenButton{controls.Menu, "Menu", paint.R(world.X+1, world.Y+30, 23, 23)})
		return
	}
	const width, height, gap, underBar = 62, 36, 6, 30
	area, step := paint.R(m.field.X+gap, m.field.Y+gap, width, height), paint.V(width+gap, 0)
	if world.Y-m.field.Y < height+underBar+gap {
		area.Y, step = world.Y+underBar, paint.V(0, height+gap)
	}
	add := func(action controls.Action, label string) {
		bar.buttons = append(bar.buttons, screenButton{action, label, area})
		area.X, area.Y = area.X+step.X, area.Y+step.Y
	}
	add(controls.Menu, "Menu")
	switch {
	case m.scene != nil || m.result != nil:
	case m.Paused() && m.role == owner:
		add(controls.Pause, "Resume")
		add(controls.StepTick, "Step")
	case m.steering():
		add(controls.Scoreboard, "Scores")
		add(controls.NextWeapon, "Weapon")
		add(controls.Use, "Use")
	default:
		add(controls.Scoreboard, "Scores")
		add(controls.NextObserver, "Watch")
	}
}

func (b *buttonBar) update(in *controls.Input) {
	for _, button := range b.buttons {
		if in.TakePress(button.area.Inset(-3, -3)) != nil {
			b.speaker.Play(sound.Click, 0)
			in.Tap(button.action)
		}
	}
}

func (b *buttonBar) draw(c *paint.Canvas) {
	for _, button := range b.buttons {
		c.Round(button.area, 6, paint.Plate.Fade(0.75))
		c.Outline(button.area, 6, 1, paint.Edge)
		if button.action != controls.Menu {
			c.Label(button.label, button.area, paint.Style{Size: paint.Small, Color: paint.Ink, Align: paint.Center})
			continue
		}
		for i := -1.0; i <= 1; i++ {
			c.Fill(paint.Around(button.area.Center().Add(paint.V(0, 4*i)), 12, 2), paint.Ink)
		}
	}
}
