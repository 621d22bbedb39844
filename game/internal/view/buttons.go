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
	thumbs  paint.Rect // where the sticks rest
}

type screenButton struct {
	action controls.Action
	label  string // the menu's is drawn as three bars
	area   paint.Rect
}

func (a *app) arrangeButtons() {
	m := a.match
	bar, world := &m.buttons, m.view.Viewport().Visible()
	switch {
	case m.role == backdrop || a.input.Device == controls.Gamepad:
		bar.buttons = nil
	case a.input.Device == controls.Touchscreen:
		bar.buttons = m.touchButtons()
		bar.arrange(m.field, world)
	default:
		// It sits on the border wall, where no aim is likely to rest.
		bar.buttons = []screenButton{{controls.Menu, "Menu", paint.R(world.X+1, world.Y+readouts+4, 23, 23)}}
	}
}

func (m *match) touchButtons() []screenButton {
	menu, scores := screenButton{action: controls.Menu, label: "Menu"}, screenButton{action: controls.Scoreboard, label: "Scores"}
	switch {
	case m.result != nil:
		return nil
	case m.scene != nil:
		return []screenButton{menu}
	case m.Paused() && m.role == owner:
		return []screenButton{menu, {action: controls.Pause, label: "Resume"}, {action: controls.StepTick, label: "Step"}}
	case m.steering():
		return []screenButton{menu, scores, {action: controls.NextWeapon, label: "Weapon"}, {action: controls.Use, label: "Use"}}
	}
	return []screenButton{menu, scores, {action: controls.NextObserver, label: "Watch"}}
}

// readouts is the height of the arena's top and bottom bars.
const readouts = 26

// arrange puts the buttons between the sticks if there is room for all below the world, and else at the top left.
func (b *buttonBar) arrange(field, world paint.Rect) {
	const width, height, gap = 62, 38, 6
	below := field
	below.CutTop(world.Max().Y + readouts - field.Y)
	corner, columns := paint.V(field.X+gap, world.Y+readouts+gap), 1
	if below.H >= controls.StickSize && below.W >= 2*(controls.StickSize+width)+6*gap {
		b.thumbs, columns = below.CutBottom(controls.StickSize+60).Inset(2*gap, 0), 2
		corner = b.thumbs.Center().Sub(paint.V(width+gap/2, height+gap/2))
	} else {
		if world.X-field.X >= 2*width+3*gap {
			columns = 2
		}
		field.CutBottom(readouts + gap)
		b.thumbs = field.CutBottom(controls.StickSize).Inset(4*gap, 0)
	}
	for i := range b.buttons {
		b.buttons[i].area = paint.R(corner.X+float64(i%columns)*(width+gap), corner.Y+float64(i/columns)*(height+gap), width, height)
	}
	if len(b.buttons) == 1 {
		b.buttons[0].area.W = height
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
