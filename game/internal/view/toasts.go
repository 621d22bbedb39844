package view

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"deadreckon/game/internal/view/paint"
)

// toasts are the newest warning and the newest remark, which fade by themselves.
type toasts struct {
	warning, remark toast
	high            bool
}

type toast struct {
	text string
	left time.Duration
}

// say answers a key.
func (t *toasts) say(text string) { t.remark = toast{text, 3 * time.Second} }

// tell leaves time to read something that nobody asked for.
func (t *toasts) tell(text string) { t.remark = toast{text, 8 * time.Second} }

func (t *toasts) warn(err error) { t.warning = toast{sentence(err), 12 * time.Second} }

// hush ends a remark about a screen that has gone.
func (t *toasts) hush() { t.remark = toast{} }

// age skips a stall, so that a slow start does not use up a message.
func (t *toasts) age(elapsed time.Duration) {
	elapsed = min(elapsed, 100*time.Millisecond)
	t.warning.left -= elapsed
	t.remark.left -= elapsed
}

// drawToasts stacks them above the weapon bar, or near the top once the avatar or a script's error has come under them.
func (a *app) drawToasts(c *paint.Canvas) {
	const fromTop, near = 120, 90
	m, t := a.match, &a.toasts
	line := a.screen.Bounds().Inset(margin, margin)
	line.Y = line.Max().Y
	if viewport := m.view.Viewport(); len(a.pages) == 0 && m.result == nil {
		high, low := viewport.Visible().Y+fromTop, viewport.Visible().Max().Y-readouts-margin
		if own := m.Client.Thing(m.Client.Setup().You); own != nil {
			y := viewport.ToScreen(own.Pos).Y
			t.high = y > low-near || t.high && y > high+near/2
		}
		t.high = t.high || m.Client.ScriptError() != ""
		if line = paint.R(m.field.X, low, m.field.W, 0).Inset(margin, 0); t.high {
			line.Y = high
		}
	}
	line.Y -= drawPill(c, t.warning.text, line, paint.Warning, 3*t.warning.left.Seconds())
	drawPill(c, t.remark.text, line, paint.Ink, 3*t.remark.left.Seconds())
}

// drawPill draws text on a plate that stands in the middle of a line, and returns the height taken.
func drawPill(c *paint.Canvas, text string, line paint.Rect, color paint.Color, opacity float64) float64 {
	const padX, padY, widest = 12, 5, 640
	if opacity <= 0 || text == "" {
		return 0
	}
	opacity = paint.Clamp(opacity)
	style := paint.Style{Size: 14, Color: color.Fade(opacity), Align: paint.Center}
	width := min(style.Width(text)+1, widest, line.W-2*padX)
	height := style.Height(text, width) + 2*padY
	plate := paint.Around(paint.V(line.Center().X, line.Y-height/2), width+2*padX, height)
	c.Round(plate, 8, paint.Night.Fade(0.88*opacity))
	c.Outline(plate, 8, 1, paint.Edge.Fade(opacity))
	c.Paragraph(text, plate.Inset(padX, padY), style)
	return height + 4
}

// sentence dresses an error for the screen.
func sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}
