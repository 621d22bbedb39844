//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/view/probe"
)

func playing(s probe.State) bool { return s.Playing && s.Self.Alive }

func distance(a, b probe.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// shootNearest aims at the nearest avatar, and holds fire until the state is ok.
func (w *window) shootNearest(what string, ok func(probe.State) bool) probe.State {
	w.t.Helper()
	w.point(w.state().Pixel(probe.Point{X: 500, Y: 375}))
	w.xdotool("mousedown", "1")
	defer w.xdotool("mouseup", "1")
	return w.waitFor(what, func(s probe.State) bool {
		if len(s.Others) > 0 {
			nearest := slices.MinFunc(s.Others, func(a, b probe.Avatar) int {
				return int(distance(a.At, s.Self.At) - distance(b.At, s.Self.At))
			})
			w.point(s.Pixel(nearest.At))
		}
		return ok(s)
	})
}

// Every window test runs with no sound device; this one makes sounds throughout.
func TestMoveAndShootWithNoSoundDevice(t *testing.T) {
	w := openWindow(t, "play", "-level", "open", "-bots", "3", "-skill", "easy", "-seed", "1")
	start := w.waitFor("the avatar", playing).Self.At
	across, down := "d", "Down"
	wayX, wayY := 1.0, 1.0
	if start.X > 500 {
		across, wayX = "a", -1
	}
	if start.Y > 375 {
		down, wayY = "Up", -1
	}
	w.hold(across, "a move across", func(s probe.State) bool { return playing(s) && (s.Self.At.X-start.X)*wayX > 60 })
	w.hold(down, "a move along", func(s probe.State) bool { return playing(s) && (s.Self.At.Y-start.Y)*wayY > 60 })
	w.shootNearest("a shot to land", func(s probe.State) bool { return s.Hits > 0 })
	w.waitFor("the plasma gun", func(s probe.State) bool { return w.press("x").Self.Weapon == "plasma" })

	w.press("Escape")
	w.point(w.find("Quit").At)
	w.xdotool("click", "1")
	if <-w.exited; !w.game.ProcessState.Success() {
		t.Errorf("%v:\n%s", w.game.ProcessState, w.log())
	}
}

// colorful counts the pixels of an area that stand out from the dark, grey-blue ground.
func colorful(picture image.Image, area image.Rectangle) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); max(r, g, b) > 0x6000 {
				count++
			}
		}
	}
	return count
}

// pixels returns where a box of cells is on the screen.
func pixels(s probe.State, x0, y0, x1, y1 float64) image.Rectangle {
	from, to := s.Pixel(probe.Point{X: x0, Y: y0}), s.Pixel(probe.Point{X: x1, Y: y1})
	return image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y)).Intersect(image.Rect(0, 0, int(s.Size.X), int(s.Size.Y)))
}

// The match is paused for each pair of pictures, so only the overlay tells them apart.
// The window is tall, so that a legend finds room without resizing the arena.
func TestEachOverlayDraws(t *testing.T) {
	w := openWindow(t, "play", "-level", "open", "-bots", "7", "-overlays", "none", "-seed", "1", "-spectate", "-goal", "1000", "-round", "1h")
	w.resize(800, 800)
	w.waitFor("the greeting to fade", func(s probe.State) bool { return s.Playing && s.Tick > 60 && len(s.Notices) == 0 })
	onFloor := func(picture image.Image, s probe.State) int { return colorful(picture, pixels(s, 30, 200, 970, 720)) }
	inCards := func(picture image.Image, s probe.State) int {
		return colorful(picture, picture.Bounds()) - colorful(picture, pixels(s, 0, -60, 1000, 810))
	}
	for n := 1; n <= 6; n++ {
		key, count, least := fmt.Sprint(n), onFloor, 150
		if n > 3 {
			count, least = inCards, 2000
		}
		from := w.press(key).Tick
		w.resize(800+n, 800) // a new size clears what earlier frames left
		w.waitFor("overlay "+key+" to gather something", func(s probe.State) bool { return s.Overlays == key && s.Tick > from+120 })
		w.press("p")
		with := count(w.screenshot("overlay-"+key), w.state())
		w.press(key)
		without := count(w.screenshot("overlay-none"), w.state())
		if t.Logf("overlay %d: %d pixels are lit with it, and %d without", n, with, without); with < without+least {
			t.Errorf("overlay %d drew too little", n)
		}
		w.press("p")
	}
	if none, back := w.press("1", "4", "0").Overlays, w.press("0").Overlays; none != "none" || back != "1,4" {
		t.Errorf("0 gave %s, then %s", none, back)
	}
}

func TestKeysChangeTheMatch(t *testing.T) {
	w := openWindow(t, "play", "-name", "Zoë", "-bots", "2")
	if s := w.waitFor("the avatar", playing); s.Algorithm != "epadr" || s.Network != "good" || s.Overlays != "1,2" || s.Observer != "Zoë" {
		t.Errorf("it starts as %+v", s)
	}
	w.press("t")
	w.waitFor("the focus on R", func(probe.State) bool {
		radius, _ := w.press("Down").Item("Radius R")
		return radius.Focused
	})
	w.press("Right")
	w.waitFor("a larger R from the tuning panel", func(s probe.State) bool { return s.Radius == 400 })
	w.press("t", "r", "r", "n", "o")
	w.waitFor("R, N and O", func(s probe.State) bool {
		return s.Algorithm == "sdr2" && s.Network == "average" && s.Observer != "Zoë"
	})

	paused := w.press("p")
	if still := w.frames(10); !still.Paused || still.Tick != paused.Tick {
		t.Errorf("paused at tick %d, and now at %d", paused.Tick, still.Tick)
	}
	if ticks := w.press("period", "period", "period", "period").Tick - paused.Tick; ticks < 3 || ticks > 5 {
		t.Errorf("four steps took %d ticks", ticks)
	}
	if slow, fast := w.press("p", "bracketleft").Speed, w.press("bracketright", "bracketright").Speed; slow != 0.5 || fast != 2 {
		t.Errorf("[ gave speed %v, and ] ] gave %v", slow, fast)
	}
	if s := w.press("h"); s.Page != "Help" || !s.Paused {
		t.Errorf("H gave %q, paused %v", s.Page, s.Paused)
	}
	if s := w.press("h"); s.Page != "" || s.Paused {
		t.Errorf("H again gave %q, paused %v", s.Page, s.Paused)
	}
	for key, want := range map[string]string{"g": "Scheduler: edf", "minus": "Budget: 4.17 ms a step"} {
		if s := w.press(key); !slices.Contains(s.Notices, want) {
			t.Errorf("%s said %q", key, s.Notices)
		}
	}
}

func TestKeysDoNotStickWhenFocusIsLost(t *testing.T) {
	w := openWindow(t, "play", "-tour", "1")
	start := w.waitFor("the avatar", func(s probe.State) bool { return playing(s) && s.Self.At.X == 500 })
	w.press("bracketleft", "bracketleft", "bracketleft")
	w.xdotool("keydown", "d")
	w.waitFor("a move", func(s probe.State) bool { return s.Self.At.X > start.Self.At.X+5 })
	w.point(probe.Point{X: 1500, Y: 1000})
	w.xdotool("windowfocus", w.xdotool("search", "--maxdepth", "0", "--name", ""), "keyup", "d")
	from := w.frames(5).Tick
	before := w.waitFor("the last steps", func(s probe.State) bool { return s.Tick > from+10 })
	after := w.waitFor("more ticks", func(s probe.State) bool { return s.Tick > before.Tick+15 })
	if after.Self.At.X > before.Self.At.X+10 || after.Self.At.X > 950 {
		t.Errorf("the avatar ran on from %v to %v", before.Self.At, after.Self.At)
	}
}

func TestRecordAndPlayBack(t *testing.T) {
	w := newDisplay(t)
	w.launch("play", "-record", w.path("match.csv"), "-net", "none")
	w.press("bracketright", "bracketright")
	w.waitFor("fifteen seconds of play", func(s probe.State) bool { return s.Tick > 15*60 })
	w.game.Process.Signal(os.Interrupt)
	if <-w.exited; !w.game.ProcessState.Success() || !strings.Contains(w.log(), "recorded") {
		t.Fatalf("%v:\n%s", w.game.ProcessState, w.log())
	}
	w.launch("play", "-trace", w.path("match.csv"))
	w.waitFor("the players", func(s probe.State) bool { return len(s.Others) >= 3 })
	w.press("p", "s")
	from := w.frames(30)
	w.press("d")
	w.waitFor("a paused seek of 5 s to show", func(s probe.State) bool {
		return s.Paused && math.Abs(s.Position-from.Position-5) < 0.5 && !slices.Equal(s.Others, from.Others)
	})
	w.screenshot("trace")
}
