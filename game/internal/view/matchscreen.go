package view

import (
	"strings"

	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/tuner"
	"deadreckon/game/internal/view/ui"
	"deadreckon/levels"
)

// This file lays the match's screen out, and draws it.

func (a *app) arrangeMatch() {
	const leastLayer = 80 // points, for a vote
	m, area := a.match, a.screen.Bounds()
	switch {
	case m.role == backdrop:
		area = covering(area)
	case m.scene != nil:
		dock(&m.side, a.tourCard(sideRoom(area)), &area)
	case m.tuning:
		dock(&m.side, a.tuningPanel(), &area)
	}
	m.field = m.overlays.Layout(area)
	stage, toasts := a.placeTouchControls(), 0.0
	m.drawing = a.arenaOptions()
	m.view.Arrange(a.screen, stage, m.drawing)
	if m.drawing.MenuButton && m.result == nil {
		m.buttons.buttons = append(m.buttons.buttons, screenButton{controls.Menu, "Menu", m.view.MenuButton()})
	}

	if m.clear = a.clearArea(); !a.menus.Showing() {
		toasts = a.toasts.Height(m.clear.W)
	}
	if toasts > 0 && m.result == nil {
		m.clear.CutBottom(m.roomForAvatar(toasts))
	}
	room := m.clear
	room.CutBottom(toasts)
	for _, l := range m.layers {
		share := 0.5
		if m.result != nil {
			share = 0.2
		}
		strip := room
		l.arrange(strip.CutBottom(min(room.H, max(share*room.H, leastLayer))))
		if !m.drawing.Scoreboard {
			room.CutBottom(l.height())
		}
	}
	if m.result != nil {
		m.result.Arrange(a.resultPage(room), room)
	} else {
		m.drawing.Foot = m.view.Field().Max().Y - room.Max().Y
	}
}

// clearArea returns the room for toasts, layers and the end screen.
func (a *app) clearArea() paint.Rect {
	const roomy = 700 // points across a field in which the end screen can leave the cards in view
	m := a.match
	clear := m.view.Field().Inset(ui.Margin, ui.Margin/2)
	switch touch := m.buttons.touch; {
	case m.result != nil && m.field.W >= roomy && m.field.H >= 0.7*roomy:
		return m.field.Inset(ui.Margin, ui.Margin)
	case m.result != nil:
		return a.screen.Bounds().Inset(ui.Margin/2, ui.Margin/2)
	case touch.SticksOverArena() && !m.drawing.Scoreboard:
		clear.H = touch.Sticks.Y - clear.Y
	}
	return clear
}

// roomForAvatar returns how far toasts of some height must rise to leave the avatar in view, if there is room for that.
func (m *liveMatch) roomForAvatar(toasts float64) float64 {
	const body, slack = 30, 25 // points; the slack keeps them from hopping
	rise := toasts + 2*body + slack
	if own := m.Client.Thing(m.Client.Setup().You); own != nil {
		above := m.clear.Max().Y - m.view.Viewport().ToScreen(own.Pos).Y
		m.lowDown = above < toasts+body || m.lowDown && above < toasts+body+slack
	}
	if !m.lowDown || m.drawing.Scoreboard || m.clear.H < 3*rise {
		return 0
	}
	return rise
}

func (a *app) arenaOptions() arena.Options {
	m, in, live := a.match, &a.input, !a.menus.Covering()
	return arena.Options{
		HUD:        m.role != backdrop,
		Scoreboard: live && m.result == nil && (m.scores || in.Held(controls.Scoreboard)),
		Quiet:      m.result != nil || !live,
		Shake:      a.settings.Shake && live,
		Laser:      !m.byCursor && in.Device != controls.Mouse,
		Bright:     m.scene != nil && !m.scene.Dimmed,
		MenuButton: m.role != backdrop && in.Device != controls.Gamepad,
		Waiting:    m.Client.Waiting(),
		Badge:      a.timeBadge(),
		Reckoning:  m.overlays.Asked,
		Floor:      m.overlays.DrawFloor,
		Above:      m.overlays.DrawAbove,
	}
}

// timeBadge says that time is not running as usual, if it is not.
func (a *app) timeBadge() string {
	switch m := a.match; {
	case m.Paused() && m.OwnsTime():
		return strings.TrimSuffix("Paused  ·  "+a.input.Hints(does(controls.Pause, "resume"), does(controls.StepTick, "one tick")), "  ·  ")
	case m.Paused() && m.role == owner:
		return "Paused for everyone"
	case m.Speed() != 1:
		return "Speed " + tuner.DescribeSpeed(m.Speed())
	}
	return ""
}

// covering returns a box in which the arena fills the screen, whatever its shape, and the legend falls outside.
func covering(screen paint.Rect) paint.Rect {
	const legend = 40
	scale := max(screen.W/levels.Width, screen.H/levels.Height)
	box := paint.Around(screen.Center(), levels.Width*scale, levels.Height*scale+legend)
	box.Y += legend / 4
	return box
}

// sideRoom returns the most that a panel may take: the right of area, or the top of an upright one, since thumbs rest below.
func sideRoom(area paint.Rect) paint.Rect {
	const width, tallest = 290, 0.48
	if area.W > area.H {
		return area.CutRight(min(width, area.W/2))
	}
	return area.CutTop(area.H * tallest)
}

// dock takes a strip for a panel off area.
func dock(menu *ui.Menu, panel ui.Page, area *paint.Rect) {
	panel.Dense, panel.Docked = true, true
	if room := sideRoom(*area); area.W > area.H {
		menu.Arrange(panel, area.CutRight(room.W))
	} else {
		menu.Arrange(panel, area.CutTop(min(panel.Height(area.W), room.H)))
	}
}

func (a *app) drawMatch(c *paint.Canvas) {
	m, in, touch := a.match, &a.input, a.match.buttons.touch
	c.FillAround(m.field, touch.Arena, paint.Night)
	if !a.drawKillcam(c, touch.Arena) {
		m.view.Draw(c, touch.Arena, m.drawing)
	}
	m.overlays.Draw(c, m.view.Viewport())
	if m.scene != nil || m.tuning {
		m.side.Draw(c)
	}
	if a.menus.Showing() {
		return
	}
	if in.Device == controls.Touchscreen && m.steering() {
		if m.drawing.Scoreboard && touch.SticksOverArena() {
			touch.Sticks = paint.Rect{}
		}
		in.DrawSticks(c, touch.Sticks)
	}
	m.buttons.draw(c)
	if m.result != nil {
		c.Fill(m.clear.Inset(-ui.Margin, -ui.Margin), paint.Night.Fade(0.85))
		m.result.Draw(c)
	}
	if !m.drawing.Scoreboard {
		for _, l := range m.layers {
			l.draw(c)
		}
	}
}
