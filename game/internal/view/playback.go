package view

import (
	"fmt"
	"time"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
)

const (
	seekBarHeight = 40
	// runUp is how many ticks a seek plays while paused, one a frame, so that
	// the new place gets through the slowest network preset and onto the screen.
	runUp = 20
)

// seekBar shows where a trace is, and can be dragged.
type seekBar struct {
	area    paint.Rect
	pointer controls.PointerID
	dragged bool
	toStep  int // ticks left of a run-up
}

func (b *seekBar) track() paint.Rect {
	track := b.area.Inset(14, 0)
	track.CutLeft(min(220, track.W/2))
	return track
}

func (a *app) updatePlayback() {
	m, in := a.match, &a.input
	bar := &m.seekBar
	at := m.playback.Position() + world.Duration(bar.toStep)
	for action, by := range map[controls.Action]time.Duration{
		controls.MoveLeft: -5 * time.Second, controls.MoveRight: 5 * time.Second,
		controls.MoveDown: -30 * time.Second, controls.MoveUp: 30 * time.Second,
	} {
		if in.Pressed(action) {
			m.seek(at + by)
		}
	}
	if dx, _ := in.Arrow(true); in.Device == controls.Gamepad && dx != 0 && !m.tuning {
		m.seek(at + time.Duration(dx)*5*time.Second)
	}
	track := bar.track()
	if p := in.TakePress(track.Inset(-8, 0)); p != nil {
		bar.pointer, bar.dragged = p.ID, true
	}
	if p := in.Pointer(bar.pointer); bar.dragged && p != nil {
		bar.dragged = !p.Ended
		m.seek(time.Duration(paint.Clamp((p.At.X-track.X)/track.W) * float64(m.playback.Length())))
	}
	if !m.Paused() {
		bar.toStep = 0
	} else if bar.toStep > 0 {
		bar.toStep--
		m.Step()
	}
}

func (m *match) seek(to time.Duration) {
	to = min(to, m.playback.Length()-world.Duration(1))
	if m.Paused() {
		to, m.seekBar.toStep = to-world.Duration(runUp-1), runUp
	}
	m.playback.Seek(to)
}

func (b *seekBar) draw(c *paint.Canvas, p Playback) {
	c.Fill(b.area, paint.Plate)
	text := minutes(p.Position()) + " / " + minutes(p.Length())
	if p.Scale() < 1 {
		text += fmt.Sprintf(", shrunk to %.0f%%", 100*p.Scale())
	}
	track, label := b.track(), b.area.Inset(14, 0)
	label.CutRight(track.W + 10)
	c.Label(text, label, paint.Style{Size: paint.Small, Color: paint.Ink})
	done := paint.Clamp(float64(p.Position()) / float64(max(p.Length(), 1)))
	c.Meter(paint.Around(track.Center(), track.W, 6), done, paint.Accent)
	c.Disc(paint.V(track.X+done*track.W, track.Center().Y), 7, paint.Ink)
}

// minutes writes a time as m:ss.
func minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
