package ui

import (
	"time"

	"deadreckon/game/internal/view/paint"
)

// Toasts are the newest warning and the newest remark, which fade by themselves.
type Toasts struct{ warning, remark toast }

type toast struct {
	text  string
	color paint.Color
	left  time.Duration
}

// Say answers a key.
func (t *Toasts) Say(text string) { t.remark = toast{text, paint.Ink, 3 * time.Second} }

// Tell leaves time to read something that nobody asked for.
func (t *Toasts) Tell(text string) { t.remark = toast{text, paint.Ink, 8 * time.Second} }

// Warn shows an error, if there is one.
func (t *Toasts) Warn(err error) {
	if err != nil {
		t.warning = toast{Sentence(err), paint.Warning, 12 * time.Second}
	}
}

// Dismiss ends a remark about a screen that has gone.
func (t *Toasts) Dismiss() { t.remark = toast{} }

// Age counts a frame. A long one counts as 100 ms, so that a slow start does not use up a message.
func (t *Toasts) Age(elapsed time.Duration) {
	elapsed = min(elapsed, 100*time.Millisecond)
	t.warning.left -= elapsed
	t.remark.left -= elapsed
}

func (t *Toasts) showing() (shown []toast) {
	for _, each := range [...]toast{t.warning, t.remark} {
		if each.left > 0 && each.text != "" {
			shown = append(shown, each)
		}
	}
	return shown
}

// Texts returns the toasts that are showing.
func (t *Toasts) Texts() (texts []string) {
	for _, each := range t.showing() {
		texts = append(texts, each.text)
	}
	return texts
}

// Height returns the room that the toasts need in a strip of that width.
func (t *Toasts) Height(width float64) (height float64) {
	for _, each := range t.showing() {
		height += pillPlate(each.text, paint.Rect{W: width}).H + pillGap
	}
	return height
}

// Draw stacks the toasts up from the bottom of a strip.
func (t *Toasts) Draw(c *paint.Canvas, strip paint.Rect) {
	line := paint.R(strip.X, strip.Max().Y, strip.W, 0)
	for _, each := range t.showing() {
		line.Y -= Pill(c, each.text, line, each.color, 3*each.left.Seconds())
	}
}

const pillPadX, pillPadY, pillGap, widestPill = 12, 5, 4, 640

func pillPlate(text string, line paint.Rect) paint.Rect {
	width := min(Plain.Width(text)+1, widestPill, line.W-2*pillPadX)
	height := Plain.Height(text, width) + 2*pillPadY
	return paint.Around(paint.V(line.Center().X, line.Y-height/2), width+2*pillPadX, height)
}

// Pill draws text on a plate that stands on the middle of a line, and returns the height taken.
func Pill(c *paint.Canvas, text string, line paint.Rect, color paint.Color, opacity float64) float64 {
	opacity = paint.Clamp(opacity)
	plate := pillPlate(text, line)
	c.Reserve(plate)
	c.Round(plate, 8, paint.Night.Fade(0.88*opacity))
	c.Outline(plate, 8, 1, paint.Edge.Fade(opacity))
	c.Paragraph(text, plate.Inset(pillPadX-0.01, pillPadY), Plain.In(color.Fade(opacity)).Aligned(paint.Center))
	return plate.H + pillGap
}
