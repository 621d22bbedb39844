package ui

import (
	"math"

	qr "github.com/piglig/go-qr"

	"deadreckon/game/internal/view/paint"
)

// quietZone is the white margin that a scanner needs, in modules.
const quietZone = 4

// QR is a text as a QR code.
type QR struct{ code *qr.QrCode }

// NewQR encodes a text. One that is too long for any code draws nothing.
func NewQR(text string) QR {
	code, _ := qr.EncodeBinary([]byte(text), qr.Low)
	return QR{code}
}

// Widget shows the code in a square of up to that height.
func (q QR) Widget(height float64) Widget { return Picture(height, q.draw) }

// draw gives each module the same whole number of pixels.
func (q QR) draw(c *paint.Canvas, r paint.Rect) {
	if q.code == nil {
		return
	}
	screen, size := c.Screen(), q.code.Size()
	across := float64(size + 2*quietZone)
	module := max(1, math.Floor(min(r.W, r.H)*screen.Scale/across)) / screen.Scale
	corner := screen.Snap(paint.Around(r.Center(), across*module, across*module).Min())
	c.Fill(paint.R(corner.X, corner.Y, across*module, across*module), paint.Color{R: 1, G: 1, B: 1, A: 1})
	for y := range size {
		for x := range size {
			if q.code.Module(x, y) {
				c.Fill(paint.R(corner.X+float64(x+quietZone)*module, corner.Y+float64(y+quietZone)*module, module, module), paint.Color{A: 1})
			}
		}
	}
}
