package view

import (
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"deadreckon/game/internal/view/paint"
)

// toasts are the newest warning and the newest remark, which fade by themselves.
type toasts struct{ warning, remark toast }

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

// draw stacks them upward from the bottom of area. A remark thins where it would hide the avatar at self.
func (t *toasts) draw(c *paint.Canvas, area paint.Rect, self paint.Vec) {
	line := paint.R(area.X, area.Max().Y, area.W, 0)
	line.Y -= drawPill(c, t.warning.text, line, paint.Warning, 3*t.warning.left.Seconds())
	clearOfSelf := 0.3 + max(0, line.Y-self.Y-60)/30
	drawPill(c, t.remark.text, line, paint.Ink, min(3*t.remark.left.Seconds(), clearOfSelf))
}

func (a *app) drawToasts(c *paint.Canvas) {
	m, area, self := a.match, a.screen.Bounds().Inset(margin, margin), paint.Vec{}
	if viewport := m.view.Viewport(); len(a.pages) == 0 && m.result == nil {
		bottom := viewport.Visible().Max().Y - readouts - margin
		area = paint.R(m.field.X, 0, m.field.W, bottom).Inset(margin, 0)
		if own := m.Client.Thing(m.Client.Setup().You); own != nil && math.Abs(viewport.ToScreen(own.Pos).X-area.Center().X) < 260 {
			self = viewport.ToScreen(own.Pos)
		}
	}
	a.toasts.draw(c, area, self)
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
