package view

import (
	"fmt"
	"time"

	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
)

const seekBarHeight = 40

// seekBar shows where a trace is, and can be dragged.
type seekBar struct {
	area    paint.Rect
	pointer controls.PointerID
	dragged bool
}

func (b *seekBar) track() paint.Rect {
	track := b.area.Inset(14, 0)
	track.CutLeft(min(220, track.W/2))
	return track
}

func (a *app) updatePlayback() {
	m, in := a.match, &a.input
	bar := &m.seekBar
	for action, by := range map[controls.Action]time.Duration{
		controls.MoveLeft: -5 * time.Second, controls.MoveRight: 5 * time.Second,
		controls.MoveDown: -30 * time.Second, controls.MoveUp: 30 * time.Second,
	} {
		if in.Pressed(action) {
			m.seek(m.playback.Position() + by)
		}
	}
	if dx, _ := in.Arrow(true); in.Device == controls.Gamepad && dx != 0 && !m.tuning {
		m.seek(m.playback.Position() + time.Duration(dx)*5*time.Second)
	}
	track := bar.track()
	if p := in.TakePress(track.Inset(-8, 0)); p != nil {
		bar.pointer, bar.dragged = p.ID, true
	}
	if p := in.Pointer(bar.pointer); bar.dragged && p != nil {
		bar.dragged = !p.Ended
		m.seek(time.Duration(paint.Clamp((p.At.X-track.X)/track.W) * float64(m.playback.Length())))
	}
}

func (m *match) seek(to time.Duration) {
	m.playback.Seek(min(max(to, 0), m.playback.Length()))
	if m.Paused() {
		m.Step()
	}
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
