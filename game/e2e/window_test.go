//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"deadreckon/game/internal/view/probe"
)

// waitLimit bounds every wait. It is only ever used up by a failure.
const waitLimit = 2 * time.Minute

// window is the game on a display of its own.
type window struct {
	t       testing.TB
	folder  string // its home, with its settings
	display string
	game    *exec.Cmd
	exited  chan struct{}
}

// openWindow runs the game with those arguments, until the test ends.
func openWindow(t testing.TB, args ...string) *window {
	t.Helper()
	w := newDisplay(t)
	w.launch(args...)
	return w
}

func newDisplay(t testing.TB) *window {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Process.Signal(syscall.SIGTERM)
		server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb did not start:", err)
	}
	return &window{t: t, folder: t.TempDir(), display: ":" + strings.TrimSpace(number)}
}

func (w *window) path(name string) string { return filepath.Join(w.folder, name) }

// launch starts the game where it finds no sound device, and waits for its first frames.
func (w *window) launch(args ...string) {
	w.t.Helper()
	w.launchBinary(gameBinary(w.t), args...)
}

func (w *window) launchBinary(binary string, args ...string) {
	w.t.Helper()
	log, err := os.Create(w.path("log"))
	if err != nil {
		w.t.Fatal(err)
	}
	defer log.Close()
	os.Remove(w.path("state.json"))
	game, exited := exec.Command(binary, args...), make(chan struct{})
	game.Stdout, game.Stderr = log, log
	game.Env = append(os.Environ(), "DISPLAY="+w.display,
		"DEADRECKON_STATE="+w.path("state.json"), "DEADRECKON_SETTINGS="+w.path("settings.json"),
		"ALSA_CONFIG_PATH="+os.DevNull, "PULSE_SERVER=unix:"+w.path("no-pulse"))
	if err := game.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.game, w.exited = game, exited
	go func() {
		game.Wait()
		close(exited)
	}()
	w.t.Cleanup(func() {
		game.Process.Kill()
		<-exited
	})
	w.waitFor("the first frames", func(s probe.State) bool { return s.Frame > 2 })
	w.xdotool("windowmove", w.id(), "0", "0", "windowfocus", w.id())
	w.frames(2)
}

func (w *window) run(program string, args ...string) []byte {
	w.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+w.display)
	out, err := cmd.Output()
	if err != nil {
		w.t.Fatalf("%s %q: %v\n%s", program, args, err, w.log())
	}
	return out
}

func (w *window) xdotool(args ...string) string {
	w.t.Helper()
	return strings.TrimSpace(string(w.run("xdotool", args...)))
}

func (w *window) id() string { return w.xdotool("search", "--onlyvisible", "--name", "^Deadreckon$") }

// log returns what the game has printed.
func (w *window) log() string {
	text, _ := os.ReadFile(w.path("log"))
	return string(text)
}

func (w *window) state() (s probe.State) {
	if data, err := os.ReadFile(w.path("state.json")); err == nil {
		if err := json.Unmarshal(data, &s); err != nil {
			w.t.Fatal(err)
		}
	}
	return s
}

// waitFor returns the first state that is ok. The function may act on the window.
func (w *window) waitFor(what string, ok func(probe.State) bool) probe.State {
	w.t.Helper()
	deadline := time.After(waitLimit)
	for {
		s := w.state()
		if ok(s) {
			return s
		}
		select {
		case <-w.exited:
			w.t.Fatalf("the game ended while waiting for %s:\n%s", what, w.log())
		case <-deadline:
			w.t.Fatalf("gave up waiting for %s, at %+v\n%s", what, s, w.log())
		case <-time.After(15 * time.Millisecond):
		}
	}
}

// frames waits until n more frames have begun. After three, any input sent before has been acted on.
func (w *window) frames(n int) probe.State {
	w.t.Helper()
	from := w.state().Frame
	return w.waitFor("frames", func(s probe.State) bool { return s.Frame >= from+n })
}

// press taps keys by their X names, each in a frame of its own.
func (w *window) press(keys ...string) (s probe.State) {
	w.t.Helper()
	for _, key := range keys {
		w.xdotool("key", key)
		s = w.frames(3)
	}
	return s
}

// write types text into the field that has the focus.
func (w *window) write(text string) {
	w.t.Helper()
	w.xdotool("type", text)
	w.frames(3)
}

// hold keeps a key down until the state is ok.
func (w *window) hold(key, what string, ok func(probe.State) bool) probe.State {
	w.t.Helper()
	w.xdotool("keydown", key)
	defer w.xdotool("keyup", key)
	return w.waitFor(what, ok)
}

// point moves the mouse to a pixel.
func (w *window) point(at probe.Point) {
	w.t.Helper()
	w.xdotool("mousemove", fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y)))
}

// find waits for an item with that label that can be chosen.
func (w *window) find(label string) (item probe.Item) {
	w.t.Helper()
	w.waitFor(label, func(s probe.State) (found bool) {
		item, found = s.Item(label)
		return found && !s.Settling
	})
	return item
}

// click clicks the item with that label.
func (w *window) click(label string) probe.State {
	w.t.Helper()
	w.point(w.find(label).At)
	w.xdotool("click", "1")
	return w.frames(4)
}

func (w *window) resize(width, height int) {
	w.t.Helper()
	w.xdotool("windowsize", w.id(), fmt.Sprint(width), fmt.Sprint(height))
	w.waitFor("the new size", func(s probe.State) bool { return s.Size == probe.Point{X: float64(width), Y: float64(height)} })
}

// screenshot returns the window's pixels. If E2E_SHOTS names a folder, they are kept there too.
func (w *window) screenshot(name string) image.Image {
	w.t.Helper()
	size := w.frames(3).Size
	data := w.run("import", "-silent", "-window", "root", "-crop", fmt.Sprintf("%gx%g+0+0", size.X, size.Y), "+repage", "-quality", "10", "png24:-")
	if folder := os.Getenv("E2E_SHOTS"); folder != "" {
		if err := os.WriteFile(filepath.Join(folder, name+".png"), data, 0o644); err != nil {
			w.t.Fatal(err)
		}
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		w.t.Fatal(err)
	}
	return picture
}
