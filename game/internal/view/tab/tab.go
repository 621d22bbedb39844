// Package tab is the browser tab that the game runs in. On a desktop, the window stands in for it.
package tab

import (
	"runtime"

	"deadreckon/game/internal/room"

	"github.com/hajimehoshi/ebiten/v2"
)

// InBrowser is true in the browser build.
const InBrowser = runtime.GOOS == "js"

// Fullscreen reports whether the game fills the screen.
func Fullscreen() bool { return ebiten.IsFullscreen() }

// Seat is a place in another host's match, which a tab keeps so that a reload lands there.
type Seat struct {
	Address  string `json:"address"`
	Password string `json:"password"`
	Name     string `json:"name"`
	Spectate bool   `json:"spectate"`

	// These are for a server's room.
	Link  string `json:"link,omitempty"`  // to share
	Query string `json:"query,omitempty"` // for the address bar

	Admin room.Key `json:"admin,omitzero"` // good only until that host restarts
}
