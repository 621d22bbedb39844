package viewer

import (
	"strings"
	"time"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/ui"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// A live killcam fits in the wait for a respawn, in ticks: the death as it happens, the killcam, and its last picture for the rest.
const (
	liveDelay   = world.RespawnTicks / 15
	livePlaying = world.RespawnTicks * 2 / 3
)

// LiveKillcam shows a player their own deaths while they wait. It only draws, so it cannot delay a respawn.
type LiveKillcam struct {
	memory  demo.Memory
	killcam killcamView

	// Of the death on show.
	level  *levels.Level
	victim world.ID
	died   world.Tick
	ticks  float64 // since then
	gone   bool    // the avatar has left the screen

	skip      paint.Rect
	skipLabel string
	indent    float64 // of the title
}

// Follow takes the client's last Update. A killcam ends with the respawn, words and all.
func (l *LiveKillcam) Follow(c *display.State, elapsed time.Duration) {
	tick, fraction := c.Tick, c.Fraction
	if killcam := l.memory.Follow(c); killcam != nil {
		l.killcam.start(killcam)
		l.level, l.victim, l.died, l.gone = c.Level, c.Setup.You, tick, false
	}
	if l.killcam.Killcam == nil {
		return
	}
	alive := c.Thing(c.Setup.You) != nil
	l.ticks, l.gone = float64(tick.Since(l.died))+fraction, l.gone || !alive
	switch {
	case c.Round.Over || c.Level != l.level || c.Setup.You != l.victim || c.Status != display.Playing:
		l.Stop()
	case alive && l.gone, l.ticks > 2*world.RespawnTicks, alive && l.ticks > world.RespawnTicks/4: // the last: word of the death came after the respawn
		l.Stop()
	default:
		l.killcam.show((l.ticks-liveDelay)/livePlaying, elapsed)
	}
}

// Stop ends the killcam on show, if there is one.
func (l *LiveKillcam) Stop() { l.killcam.Killcam = nil }

// Showing reports whether Draw should take the arena's place.
func (l *LiveKillcam) Showing() bool {
	return l.killcam.Killcam != nil && l.gone && l.ticks >= liveDelay
}

// Update lets the player skip it. Fire does not, since it is likely to be down already.
func (l *LiveKillcam) Update(in *controls.Input) {
	l.skipLabel = strings.TrimSuffix("Skip · "+in.Label(controls.Use), " · ")
	if l.Showing() && (in.Pressed(controls.Use) || in.TakePress(l.skip.Inset(-8, -8)) != nil) {
		l.Stop()
	}
}

// Arrange gives it an area, and returns the place beside its title that it keeps for the menu's button, if there is one.
func (l *LiveKillcam) Arrange(area paint.Rect, hasMenu bool) (menu paint.Rect) {
	const skipWidth, menuWidth, height = 76, 32, 26
	l.killcam.area, l.skip, l.indent = area, paint.R(area.Max().X-skipWidth-6, area.Y+4, skipWidth, height), 0
	if hasMenu {
		l.indent = menuWidth + 4
	}
	return paint.R(area.X+6, area.Y+4, menuWidth, height)
}

// Draw paints all of its area.
func (l *LiveKillcam) Draw(c *paint.Canvas) {
	l.killcam.draw(c, l.killcam.Obituary, l.indent, l.skip.W)
	c.Round(l.skip, 6, paint.Raised)
	c.Label(l.skipLabel, l.skip, lesser.In(paint.Ink).Aligned(paint.Center))
}

// Items lists what can be clicked.
func (l *LiveKillcam) Items() []ui.Item {
	if !l.Showing() {
		return nil
	}
	return []ui.Item{{Label: "Skip", Value: l.killcam.Obituary, At: l.skip.Center()}}
}
