//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// middleOf returns how far across a picture a colour's pixels lie, in pixels, or NaN if it has few.
func middleOf(picture image.Image, want color.RGBA) float64 {
	sum, count := 0, 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if color.RGBAModel.Convert(picture.At(x, y)) == want {
				sum, count = sum+x, count+1
			}
		}
	}
	if count < 20 {
		return math.NaN()
	}
	return float64(sum) / float64(count)
}

func TestTheLibrarysGameIsPlayedFromAnotherModuleInAWindowAndABrowser(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	module := filepath.Join(t.TempDir(), "mygame")
	mustRun(t, repository, "cp", "-r", "net/replicate/example/skirmish", module)
	mustRun(t, repository, "cp", "go.mod", "go.sum", module) // as `go mod tidy` would write them, with no network
	mustRun(t, module, "go", "mod", "edit", "-module=mygame", "-require=deadreckon@v0.0.0", "-replace=deadreckon="+repository)
	mustRun(t, module, "sh", "-c", `go build -o mygame . && GOOS=js GOARCH=wasm go build -o web/skirmish.wasm . && cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" web/`)

	w := newDisplay(t)
	host := exec.Command("./mygame", "-page", "web", "-players", "0", "-net", "average")
	host.Dir, host.Env, host.Stderr = module, append(os.Environ(), "DISPLAY="+w.display), os.Stderr
	out, err := host.StdoutPipe()
	if err == nil {
		err = host.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		host.Process.Kill()
		host.Wait()
	})
	link, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal("the host printed no link: ", err)
	}
	id := w.xdotool("search", "--sync", "--onlyvisible", "--name", "^Skirmish$")
	w.xdotool("windowmove", id, "0", "0", "windowfocus", id)
	b := openBrowser(t)
	b.do(chromedp.Navigate(strings.TrimSpace(link)))

	own, other := color.RGBA{80, 190, 255, 255}, color.RGBA{255, 140, 60, 255}
	find := func(data []byte, tint color.RGBA) float64 {
		picture, err := png.Decode(bytes.NewReader(data))
		b.check(err)
		return middleOf(picture, tint) / float64(picture.Bounds().Dx())
	}
	inWindow := func(tint color.RGBA) float64 { return find(w.run("import", "-silent", "-window", id, "png24:-"), tint) }
	inBrowser := func(tint color.RGBA) float64 { return find(b.screenshot("skirmish"), tint) }
	b.until("each to show both bodies", func() bool { return !math.IsNaN(inWindow(own) + inWindow(other) + inBrowser(own) + inBrowser(other)) })

	w.xdotool("keydown", "d", "keydown", "s")
	b.key("KeyA", input.DispatchKeyEventTypeKeyDown)
	b.key("KeyS", input.DispatchKeyEventTypeKeyDown)
	b.until("each to show both in opposite corners", func() bool {
		return inWindow(own) > 0.95 && inWindow(other) < 0.05 && inBrowser(own) < 0.1 && inBrowser(other) > 0.9
	})
}
