//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

// staticSite serves the folder of make web, as any web server would, at /games/dr/.
// At /labelled/ it declares the program gzipped, as some do, and /framed holds it in an iframe.
func staticSite(t *testing.T) string {
	folder, _ := webBuild(t)
	files, mux := http.FileServer(http.Dir(folder)), http.NewServeMux()
	mux.Handle("/games/dr/", http.StripPrefix("/games/dr", files))
	mux.Handle("/labelled/", http.StripPrefix("/labelled", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		files.ServeHTTP(w, r)
	})))
	mux.HandleFunc("/framed", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><iframe src="labelled/?bots=0&level=open&utm_source=x" style="position:absolute;left:40px;top:30px;width:600px;height:450px;border:0"></iframe>`)
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site.URL
}

// inward returns the browser's and X's names for the key that leads from a place towards the middle column.
func inward(from probe.Point) (code, key string) {
	if from.X > 500 {
		return "KeyA", "a"
	}
	return "KeyD", "d"
}

// walk holds a key until the player has clearly moved.
func (b *tab) walk() probe.State {
	b.t.Helper()
	from := b.state().Self.At
	code, _ := inward(from)
	return b.hold(code, "the player to move", func(s probe.State) bool { return math.Abs(s.Self.At.X-from.X) > 60 })
}

func (b *tab) colours(name string) int {
	picture, err := png.Decode(bytes.NewReader(b.screenshot(name)))
	b.check(err)
	seen := map[[3]uint32]bool{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			seen[[3]uint32{r, g, b}] = true
		}
	}
	return len(seen)
}

func TestBrowserDownloadIsAtMostFiveAndAHalfMegabytes(t *testing.T) {
	folder, _ := webBuild(t)
	names, _ := filepath.Glob(filepath.Join(folder, "*"))
	var total int64
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			total += info.Size()
		}
	}
	if t.Logf("%d bytes in %d files", total, len(names)); total > 5.5e6 || total < 1e6 {
		t.Fail()
	}
}

func TestBrowserPlaysSoloFromTheStaticFolder(t *testing.T) {
	site, b := staticSite(t), openBrowser(t)
	b.do(chromedp.Navigate(site + "/games/dr/"))
	b.waitFor("the title", func(s probe.State) bool { return s.Scene == "title" && s.Playing })
	b.screenshot("title")

	s := b.play(site + "/games/dr/?name=Zo%C3%AB&level=open&bots=0&algo=sdr&overlays=none&mute")
	if s.Self.Name != "Zoë" || s.Level != "open" || s.Algorithm != "sdr" || s.Overlays != "none" || s.Transport != "loopback" {
		t.Errorf("the query was not obeyed: %+v", s)
	}
	b.walk()
	b.hold("Digit4", "the net graph", func(s probe.State) bool { return s.Overlays == "4" })
	b.frames(5)
	if colours := b.colours("solo"); colours < 200 {
		t.Errorf("the screen has %d colours", colours)
	}

	code, _ := inward(b.state().Self.At)
	b.key(code, input.DispatchKeyEventTypeKeyDown) // and never released: another window gets that
	b.frames(3)
	b.text(`document.querySelector("canvas").blur(), ""`)
	b.waitFor("the player to stop", func(s probe.State) bool { return b.frames(6).Self.At == s.Self.At })
	if x := b.state().Self.At.X; x < 60 || x > 940 {
		t.Errorf("the key stuck, and only the wall at %v stopped the player", x)
	}
}

func TestBrowserFitsAnyWindowWithTheCursorTrue(t *testing.T) {
	site := staticSite(t)
	for _, density := range []float64{1, 1.5} {
		t.Run(fmt.Sprint(density), func(t *testing.T) {
			b := openBrowser(t, chromedp.Flag("force-device-scale-factor", fmt.Sprint(density)))
			b.play(site + "/games/dr/?bots=0")
			for _, size := range [][2]float64{{700, 300}, {360, 520}} {
				b.do(chromedp.EmulateViewport(int64(size[0]), int64(size[1]), chromedp.EmulateScale(density)))
				b.waitFor("the screen to fit", func(s probe.State) bool { return s.Size == probe.Point{X: size[0] * density, Y: size[1] * density} })
				b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, size[0]-50, 100))
				b.waitFor("the cursor", func(s probe.State) bool {
					return math.Hypot(s.Cursor.X-(size[0]-50)*density, s.Cursor.Y-100*density) < 2
				})
			}
		})
	}
}

func TestBrowserPlaysInAFrame(t *testing.T) {
	site, b := staticSite(t), openBrowser(t, chromedp.Flag("force-device-scale-factor", "1"))
	b.frame = "frames[0]"
	if s := b.play(site + "/framed"); s.Size != (probe.Point{X: 600, Y: 450}) {
		t.Errorf("the screen is %v", s.Size)
	}
	b.do(chromedp.MouseClickXY(340, 230))
	b.waitFor("the cursor", func(s probe.State) bool { return math.Hypot(s.Cursor.X-300, s.Cursor.Y-200) < 2 })
	b.walk()
}

func TestBrowserPageShowsProgressAndABrokenDownload(t *testing.T) {
	folder, _ := webBuild(t)
	mux, cut := http.NewServeMux(), make(chan struct{}, 1)
	mux.Handle("/", http.FileServer(http.Dir(folder)))
	mux.HandleFunc("/deadreckon.wasm.gz", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "4000000")
		w.Write(make([]byte, 1_000_000))
		http.NewResponseController(w).Flush()
		select {
		case <-cut:
		case <-r.Context().Done():
		}
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	b := openBrowser(t)
	b.do(chromedp.Navigate(site.URL))
	b.until("a quarter", func() bool {
		return b.text(`message.textContent + " " + progress.value`) == "Loading 1.0 of 4.0 MB 0.25"
	})
	b.screenshot("loading")
	cut <- struct{}{}
	b.until("the page to say so", func() bool { return strings.Contains(b.alert(), "could not be loaded") })
}

func TestBrowserPageSaysWhatIsWrong(t *testing.T) {
	site := staticSite(t)
	folder, _ := webBuild(t)
	says := func(b *tab, link, want string) {
		t.Helper()
		b.do(chromedp.Navigate(link))
		b.until("the page to say "+want, func() bool { return strings.Contains(b.alert(), want) })
	}
	b := openBrowser(t)
	says(b, site+"/games/dr/?mode=%3Cb%3Egolf", "<b>golf")
	b.screenshot("wrong-option")
	says(b, "file://"+filepath.Join(folder, "index.html"), "web server")
	says(openBrowser(t, chromedp.Flag("disable-3d-apis", true)), site+"/games/dr/", "needs WebGL")
}

func TestBrowserPlaysByTouchOnAPhone(t *testing.T) {
	site := staticSite(t)
	for name, size := range map[string][2]float64{"upright": {390, 844}, "sideways": {844, 390}} {
		t.Run(name, func(t *testing.T) {
			const density = 1.25
			b := openBrowser(t, chromedp.Flag("force-device-scale-factor", fmt.Sprint(density)))
			b.do(chromedp.EmulateViewport(int64(size[0]), int64(size[1]), chromedp.EmulateScale(density), chromedp.EmulateMobile, chromedp.EmulateTouch))
			touch, tap := b.touch, b.tap
			b.do(chromedp.Navigate(site + "/games/dr/"))
			tap("Play")
			b.waitFor("a match", func(s probe.State) bool { return s.Scene == "match" && s.Self.Alive })

			online := serveEmptyArena(t, "-listen", "127.0.0.1:0")
			online.addDummy()
			from := b.play("http://" + online.address + "/?join=1&name=Ann&overlays=none").Self.At
			left, right := probe.Point{X: 90, Y: size[1] - 90}, probe.Point{X: size[0] - 90, Y: size[1] - 90}
			touch(input.DispatchTouchEventTypeTouchStart, left, right)
			moved := false
			b.waitFor("the thumbs to move the player and hit the dummy", func(s probe.State) bool {
				if s.Self.Alive && len(s.Others) > 0 {
					dx, dy := s.Others[0].At.X-s.Self.At.X, s.Others[0].At.Y-s.Self.At.Y
					tilt := 40 / max(math.Hypot(dx, dy), 1)
					towards := func(base probe.Point) probe.Point { return probe.Point{X: base.X + dx*tilt, Y: base.Y + dy*tilt} }
					steer := towards(left)
					if moved = moved || math.Hypot(s.Self.At.X-from.X, s.Self.At.Y-from.Y) > 40; moved && math.Hypot(dx, dy) < 300 {
						steer = left // within the rifle's reach
					}
					touch(input.DispatchTouchEventTypeTouchMove, steer, towards(right))
				}
				return moved && s.Hits > 0
			})
			b.screenshot("touch-" + name)
			touch(input.DispatchTouchEventTypeTouchEnd)
			tap("Menu")
			b.waitFor("the menu", func(s probe.State) bool { return s.Page != "" })
			b.screenshot("touch-menu-" + name)
		})
	}
}
