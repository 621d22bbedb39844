package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/sound"
	"deadreckon/game/internal/view/tab"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/levels"
)

// Options say how the program starts. With none of Match, Join, Replay and Lesson, it starts at the title.
type Options struct {
	Match  *match.Loaded
	Join   *dial.Address
	Replay *viewer.Options
	Lesson *int // an index into tour.Lessons

	Address string // the address at which others can join Match; empty for solo play
	Server  string // of rooms, unless the settings name another

	// These apply to that first match, and are never saved.
	Player   session.Player // with no name, the one in the settings; with a room and no Join, on the server of rooms
	Overlays *choice.Set
	Mute     bool

	// Listen puts a match on the network. It is nil where that cannot be done.
	Listen func(address string, match *session.Server) (Listener, error)
	// Discover starts asking the local network for hosts. It is nil where that cannot be done.
	Discover func() menus.Discovery
	// Frame, if set, sees the first match's screen after each update.
	Frame func(now time.Duration, shown *display.State)
	// Messages gets what is worth keeping after the window has closed.
	Messages io.Writer
}

// guest returns the player for a host elsewhere: the one that was given, if that was given for joining.
func (o Options) guest() session.Player {
	if o.Join == nil && o.Player.Room == "" {
		return session.Player{Name: o.Player.Name}
	}
	return o.Player
}

// Listener is a match on the network.
type Listener interface {
	Invitation() menus.Invitation
	Close() error
}

// Run opens the window, and returns once it is closed or ctx is done.
func Run(ctx context.Context, options Options) error {
	if os.Getenv("DISPLAY") == "" && !tab.InBrowser && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return noDisplay(errors.New("DISPLAY is not set"))
	}
	saved, err := settings.Open(settings.UserStore())
	a := newApp(options, saved, sound.Open())
	defer a.speaker.Close()
	if err != nil {
		fmt.Fprintln(options.Messages, "deadreckon:", err)
		a.toasts.Warn(err)
	}
	a.interrupted, a.publish = ctx, probe.Open(a.state)

	tab.OnHide(func() {
		if a.screen != nil {
			a.screen.SetHidden(tab.Hidden())
		}
	})

	controls.OnGesture(&a.window, a.handleGesture)

	ebiten.SetWindowTitle("Deadreckon")
	ebiten.SetWindowIcon([]image.Image{icon(16), icon(32), icon(64)})
	ebiten.SetWindowSize(levels.Width, levels.Height)
	ebiten.SetWindowSizeLimits(320, 320, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(a.settings.Fullscreen && !tab.InBrowser) // a page may ask only in answer to a click
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)

	err = ebiten.RunGame(a)
	if a.frames == 0 && err != nil {
		return noDisplay(err)
	}
	if a.screen != nil {
		a.screen.Close()
	}
	return cmp.Or(err, a.settings.Save())
}

func noDisplay(cause error) error {
	return fmt.Errorf("there is no display to open a window on (%w); deadreckon serve and deadreckon sim need none", cause)
}
