package view

import (
	"strings"

	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
)

// sideRoom returns the most that a panel may take: the right of area, or the top of an upright one, since thumbs rest below.
func sideRoom(area paint.Rect) paint.Rect {
	const width, tallest = 290, 0.48
	if area.W > area.H {
		return area.CutRight(min(width, area.W/2))
	}
	return area.CutTop(area.H * tallest)
}

// dock puts a panel at the side of area, and returns the rest.
func (p *play) dock(panel ui.Page, area paint.Rect) paint.Rect {
	panel.Dense, panel.Docked = true, true
	if room := sideRoom(area); area.W > area.H {
		p.side.Arrange(panel, area.CutRight(room.W))
	} else {
		p.side.Arrange(panel, area.CutTop(min(panel.Height(area.W), room.H)))
	}
	return area
}

// arrangeField gives the overlays' cards their part of area, and leaves the rest to the arena, with no touch controls yet.
func (p *play) arrangeField(area paint.Rect) {
	p.field = p.overlays.Layout(area)
	p.buttons.buttons, p.buttons.touch = p.buttons.buttons[:0], arena.TouchLayout{Arena: p.field}
}

// arrangeArena lays the arena out in what the touch controls have left. Bright turns off the dimming beyond R.
func (p *play) arrangeArena(bright bool) {
	in, touch := &p.app.input, p.buttons.touch
	roundOver, covered := p.Client.Round.Over, p.app.menus.Covering()
	p.drawing = arena.Options{
		HUD:        true,
		Scoreboard: !covered && !roundOver && (p.scores || in.Held(controls.Scoreboard)),
		Quiet:      covered || roundOver,
		Shake:      p.app.settings.Shake && !covered,
		Laser:      !p.aimsByCursor && in.Device != controls.Mouse,
		Bright:     bright,
		MenuButton: in.Device != controls.Gamepad,
		Waiting:    p.Client.Waiting(),
		Badge:      p.timeBadge(),
		Reckoning:  p.overlays.Asked,
		Floor:      p.overlays.DrawFloor,
		Above:      p.overlays.DrawAbove,
	}
	p.view.Arrange(p.app.window, touch.Arena, p.drawing)
	if p.drawing.MenuButton && !roundOver {
		p.buttons.buttons = append(p.buttons.buttons, screenButton{controls.Menu, "Menu", p.view.MenuButton()})
	}
	if p.freeArea = p.view.Field().Inset(ui.Margin, ui.Margin/2); touch.SticksOverArena() && !p.drawing.Scoreboard {
		p.freeArea.H = touch.Sticks.Y - p.freeArea.Y
	}
}

// timeBadge says that time is not running as usual, if it is not.
func (p *play) timeBadge() string {
	switch {
	case p.Paused() && p.IsSolo():
		return strings.TrimSuffix("Paused  ·  "+p.app.input.Hints(does(controls.Pause, "resume"), does(controls.StepTick, "one tick")), "  ·  ")
	case p.Paused() && p.Client.Owns():
		return "Paused for everyone"
	case p.Speed() != 1:
		return "Speed " + tuner.DescribeSpeed(p.Speed())
	}
	return ""
}

func (p *play) drawArena(c *paint.Canvas) {
	c.FillAround(p.field, p.buttons.touch.Arena, paint.Night)
	p.view.Draw(c, p.buttons.touch.Arena, p.drawing)
}

func (p *play) drawControls(c *paint.Canvas) {
	if in, touch := &p.app.input, p.buttons.touch; in.Device == controls.Touchscreen && p.steering() {
		if p.drawing.Scoreboard && touch.SticksOverArena() {
			touch.Sticks = paint.Rect{}
		}
		in.DrawSticks(c, touch.Sticks)
	}
	p.buttons.draw(c)
}

func (p *play) drawChat(c *paint.Canvas) {
	if !p.drawing.Scoreboard {
		p.chat.Draw(c)
	}
}
