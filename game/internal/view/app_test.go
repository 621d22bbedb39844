//go:build !js

package view

import (
	"io"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/settings"
	"deadreckon/game/internal/view/controls"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/view/probe"
)

// player runs the app with no window, on devices of its own making.
type player struct {
	*app
	t       *testing.T
	virtual bool // time passes only with its frames
}

// solo runs a test that needs no socket in virtual time, so that a busy machine cannot hold the host back.
func solo(t *testing.T, width, height float64, test func(p player)) {
	synctest.Test(t, func(t *testing.T) {
		p := newPlayer(t, width, height)
		p.virtual = true
		test(p)
	})
}

func newPlayer(t *testing.T, width, height float64) player {
	t.Setenv("DEADRECKON_SETTINGS", filepath.Join(t.TempDir(), "settings.json"))
	return newWindow(t, width, height)
}

// newWindow starts the game again, with the settings of the latest newPlayer.
func newWindow(t *testing.T, width, height float64) player {
	saved, _ := settings.Open(settings.UserStore())
	a := newApp(Options{Messages: io.Discard}, saved, nil)
	a.window, a.newSeed = paint.NewScreen(width, height, 1), rand.New(rand.NewPCG(1, 2)).Uint64
	if err := a.begin(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		a.screen.Close()
		if err := saved.Save(); err != nil {
			t.Error(err)
		}
	})
	p := player{app: a, t: t}
	p.frame(controls.Devices{})
	return p
}

func (p player) match() *matchScreen { return p.screen.(*matchScreen) }

// play returns the match or the scene of the tour that is on show.
func (p player) play() *play {
	if t, ok := p.screen.(*tourScreen); ok {
		return &t.play
	}
	return &p.match().play
}

func (p player) isGuest() bool {
	m, ok := p.screen.(*matchScreen)
	return ok && m.seat != nil
}

func (p player) frame(d controls.Devices) probe.State {
	const length = time.Second / 60
	if p.virtual {
		time.Sleep(length)
		synctest.Wait()
	}
	p.devices = d
	p.step(length)
	return p.state()
}

// until holds the devices in one position. A host on a socket runs on the real clock, so the frames leave it time.
func (p player) until(what string, d controls.Devices, ok func(probe.State) bool) probe.State {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		s := p.frame(d)
		if ok(s) {
			return s
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s, at %+v", what, s)
		}
	}
}

func (p player) press(b controls.Button) probe.State {
	p.frame(controls.Devices{Pressed: []controls.Button{b}})
	return p.frame(controls.Devices{})
}

// padTo walks the focus to an item with the D-pad, and presses A.
func (p player) padTo(label string) probe.State {
	p.t.Helper()
	p.padFocus(func(s probe.State) probe.Item {
		item, _ := s.Item(label)
		return item
	})
	return p.press(controls.PadA)
}

func (p player) padFocus(find func(probe.State) probe.Item) {
	p.t.Helper()
	for range 80 {
		s := p.state()
		goal, way := find(s), ebiten.StandardGamepadButtonLeftBottom
		for _, item := range s.Items {
			switch {
			case goal.Focused:
				return
			case !item.Focused || item.At.Y != goal.At.Y:
			case item.At.X < goal.At.X:
				way = ebiten.StandardGamepadButtonLeftRight
			default:
				way = ebiten.StandardGamepadButtonLeftLeft
			}
		}
		p.press(controls.Pad(way))
	}
	p.t.Fatalf("the D-pad cannot reach %+v among %+v", find(p.state()), p.state().Items)
}

func (p player) tap(label string) probe.State {
	p.t.Helper()
	if p.input.Device != controls.Touchscreen { // a finger gets other buttons
		p.input.Device = controls.Touchscreen
		p.frame(controls.Devices{Cursor: p.input.Cursor})
	}
	item, ok := p.state().Item(label)
	if !ok {
		p.t.Fatalf("no %q among %+v", label, p.state().Items)
	}
	return p.tapAt(item.At)
}

// pause waits until the next press is a gesture of its own.
func (p player) pause() {
	for p.devices = (controls.Devices{Cursor: p.input.Cursor}); p.input.Settling(); {
		p.step(100 * time.Millisecond)
	}
}

func (p player) tapAt(at probe.Point) probe.State {
	p.pause()
	p.frame(controls.Devices{Touches: []controls.Touch{{ID: 1, At: paint.Vec(at).Scale(1 / p.window.Scale)}}})
	p.frame(controls.Devices{})
	return p.frame(controls.Devices{})
}

func alive(s probe.State) bool { return s.Scene != "title" && s.Self.Alive }

func TestEverythingByGamepadOrByTouch(t *testing.T) {
	for _, device := range []string{"gamepad", "touch"} {
		t.Run(device, func(t *testing.T) {
			solo(t, 390, 844, func(p player) {
				choose, openMenu := p.tap, func() probe.State { return p.tap("Menu") }
				if device == "gamepad" {
					choose, openMenu = p.padTo, func() probe.State { return p.press(controls.Pad(ebiten.StandardGamepadButtonCenterRight)) }
				}
				for _, label := range []string{"Settings", "Name", "j", "o", "Done", "Screen shake", "Done", "Set up", "Mode", "Play"} {
					choose(label)
				}
				if s := p.until("the match", controls.Devices{}, alive); s.Self.Name != "jo" || s.Mode != "teams" || p.settings.Shake {
					p.t.Errorf("the menus led to %+v", s)
				}
				if s := openMenu(); !s.Paused {
					p.t.Error("solo play runs on under the menu")
				}
				for _, label := range []string{"Overlays", "3  Updates", "Done"} {
					choose(label)
				}
				openMenu()
				for _, label := range []string{"Tuning", "Algorithm", "Close"} {
					choose(label)
				}
				p.until("the changes", controls.Devices{}, func(s probe.State) bool { return s.Algorithm == "sdr" && s.Overlays == "1,2,3" })
				openMenu()
				for _, label := range []string{"Leave", "Tour", "2. Speak only when wrong"} {
					choose(label)
				}
				p.until("the scene", controls.Devices{}, func(s probe.State) bool { return alive(s) && s.Lesson == "threshold" && s.Self.At.X == 500 })
				west := controls.Devices{Left: paint.V(-1, 0)}
				if device == "touch" {
					p.frame(controls.Devices{Touches: []controls.Touch{{ID: 2, At: paint.V(120, 700)}}})
					west = controls.Devices{Touches: []controls.Touch{{ID: 2, At: paint.V(60, 700)}}}
				}
				p.until("a move", west, func(s probe.State) bool { return s.Self.At.X < 480 })
			})
		})
	}
}

func TestAWrongAddressStaysInItsField(t *testing.T) {
	p := newPlayer(t, 1000, 750)
	p.tap("Join")
	p.frame(controls.Devices{Typed: []rune("127.0.0.1:99999")})
	s := p.press(controls.Key(ebiten.KeyEnter))
	if host, _ := s.Item("Host"); s.Page != "Join a match" || host.Value != "127.0.0.1:99999" || !host.Focused {
		t.Errorf("got %+v", s)
	}
}

// Whatever is pressed, there is a way on: a menu with something to choose, or a match.
func TestRandomInputNeverStrandsThePlayer(t *testing.T) {
	solo(t, 844, 390, func(p player) {
		random := rand.New(rand.NewPCG(1, 2))
		var buttons []controls.Button
		for key := range ebiten.KeyZ + 1 {
			buttons = append(buttons, controls.Key(key))
		}
		for b := range ebiten.StandardGamepadButtonMax + 1 {
			buttons = append(buttons, controls.Pad(b))
		}
		seen := map[string]bool{}
		for range 1500 {
			s := p.state()
			switch item := random.IntN(len(s.Items) + 2); {
			case s.Page == "Join a match": // which would dial what was typed
				s = p.press(controls.PadB)
			case item >= len(s.Items):
				s = p.press(buttons[random.IntN(len(buttons))])
			case s.Items[item].Label != "Paste":
				s = p.tapAt(s.Items[item].At)
			}
			if seen[s.Page] = true; (s.Page != "" || s.Scene == "title") && len(s.Items) == 0 {
				p.t.Fatalf("nothing to choose at %+v", s)
			}
		}
		if len(seen) < 9 {
			p.t.Errorf("only these pages were opened: %v", seen)
		}
	})
}
