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

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/probe"
	"deadreckon/game/internal/view/sound"
	"deadreckon/levels"
)

const inBrowser = runtime.GOOS == "js"

// Options say how the program starts. With none of Match, Join and Lesson, it starts at the title.
type Options struct {
	Match  *OwnMatch
	Join   *dial.Address
	Lesson *int // an index into tour.Lessons

	// These apply to that first match, and are never saved.
	Player   session.Player // with no name, the one in the settings
	Overlays *overlay.Set
	Mute     bool

	// Listen puts a match on the network. It is nil where that cannot be done.
	Listen func(address string, match *session.Server) (Listener, error)
	// Frame, if set, sees the first match's client after each update.
	Frame func(now time.Duration, c *client.Client)
	// Messages gets what is worth keeping after the window has closed.
	Messages io.Writer
}

// OwnMatch is a match that this program hosts.
type OwnMatch struct {
	Host     host.Options
	Scripts  string   // a folder to reload from
	Address  string   // to listen on; empty for solo play
	Playback Playback // if the match is a trace
}

// Listener is a match on the network.
type Listener interface {
	Links() []string
	ServesBrowsers() bool
	Close() error
}

// Playback is a trace being played.
type Playback interface {
	Position() time.Duration
	Length() time.Duration
	Seek(to time.Duration)
	Scale() float64
}

// Run opens the window, and returns once it is closed or ctx is done.
func Run(ctx context.Context, options Options) error {
	if os.Getenv("DISPLAY") == "" && !inBrowser && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return noDisplay(errors.New("DISPLAY is not set"))
	}
	a := &app{options: options, interrupted: ctx}
	var err error
	if a.settings, err = settings.Open(settings.UserStore()); err != nil {
		fmt.Fprintln(options.Messages, "deadreckon:", err)
		a.toasts.warn(err)
	}
	a.input.Device = controls.LikelyDevice()
	a.input.Bindings = controls.LoadBindings(a.settings.Keys)
	a.muted = a.settings.Muted || options.Mute
	a.speaker = sound.Open()
	defer a.speaker.Close()
	a.speaker.SetVolume(a.settings.Volume)
	a.speaker.SetMuted(a.muted)
	a.publish = probe.Open(a.state)

	ebiten.SetWindowTitle("Deadreckon")
	ebiten.SetWindowIcon([]image.Image{icon(16), icon(32), icon(64)})
	ebiten.SetWindowSize(levels.Width, levels.Height)
	ebiten.SetWindowSizeLimits(320, 320, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(a.settings.Fullscreen && !inBrowser) // a page may ask only in answer to a click
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)

	err = ebiten.RunGame(a)
	if a.frames == 0 && err != nil {
		return noDisplay(err)
	}
	a.replace(nil)
	return cmp.Or(err, a.settings.Save())
}

func noDisplay(cause error) error {
	return fmt.Errorf("there is no display to open a window on (%w); deadreckon serve and deadreckon sim need none", cause)
}

// begin starts the first match, now that the window is up.
func (a *app) begin() (err error) {
	o := a.options
	switch {
	case o.Match != nil:
		err = a.startOwn(*o.Match, o.Player)
	case o.Join != nil:
		a.startGuest(*o.Join, o.Player)
		a.match.exitOnRefusal = !inBrowser
	case o.Lesson != nil:
		err = a.startLesson(*o.Lesson)
	default:
		return a.startTitle()
	}
	if err != nil {
		return err
	}
	if a.match.frame = o.Frame; o.Overlays != nil {
		a.match.overlays.Shown = *o.Overlays
	}
	return nil
}
