//go:build !js

package tab

import (
	"crypto/rand"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

// CanFullscreen reports whether SetFullscreen works.
func CanFullscreen() bool { return true }

// SetFullscreen fills the screen, or goes back to a window.
func SetFullscreen(on bool) { ebiten.SetFullscreen(on) }

// Secret returns a random text by which hosts can know this window's player again. Call it once.
func Secret() string { return rand.Text() }

// KeptSeat returns the seat that the page had before it was reloaded. A window is never reloaded.
func KeptSeat() (Seat, bool) { return Seat{}, false }

// KeepSeat keeps a seat for a reload. The zero Seat keeps none.
func KeepSeat(Seat) {}

// Server returns the page's server of rooms. A window has no page.
func Server() string { return "" }

// Covered returns how much of each edge of the page lies under a notch or a home bar. No part of a window does.
func Covered() paint.Insets { return paint.Insets{} }

// Hidden reports whether the tab is out of sight, and so gets no frames.
func Hidden() bool { return false }

// OnHide calls f whenever Hidden changes.
func OnHide(func()) {}

// Address returns the page's address, up to any #. It is empty for a window.
func Address() string { return "" }

// TakeFragment returns what follows the # of the open page's address, once after each change.
func TakeFragment() (fragment string, changed bool) { return "", false }
