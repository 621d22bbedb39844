//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/view/probe"
)

// simDemo records a minute of autopilots and bots.
func simDemo(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "sim.demo")
	if out, err := exec.Command(gameBinary(t), "sim", "-clients", "4", "-bots", "3", "-for", "60s", "-net", "poor", "-seed", "3", "-demo", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return path
}

func summaryOf(t *testing.T, path string) (s demo.Summary) {
	t.Helper()
	out, err := exec.Command(gameBinary(t), "replay", path, "-json").Output()
	if err != nil || json.Unmarshal(out, &s) != nil {
		t.Fatalf("%s: %v: %s", path, err, out)
	}
	return s
}

func saying(words string) func(probe.State) bool {
	return func(s probe.State) bool {
		return strings.Contains(strings.Join(slices.Concat(s.Texts, s.Notices), "\n"), words)
	}
}

func inViewer(s probe.State) bool { return s.Scene == "replay" }

func inKillcam(s probe.State) bool {
	_, showing := s.Item("Skip")
	return showing
}

func TestViewerPlaysSeeksAndCompares(t *testing.T) {
	w := openWindow(t, "replay", simDemo(t))
	w.waitFor("the truth to play", func(s probe.State) bool { return inViewer(s) && s.Position > 0.5 && saying("The host: the truth")(s) })
	w.screenshot("replay-host")

	paused := w.click("Pause")
	if s := w.click("Step"); !s.Paused || math.Abs(s.Position-paused.Position-1.0/60) > 0.01 {
		t.Errorf("a step went from %v to %v", paused.Position, s.Position)
	}
	middle := w.click("Timeline")
	if math.Abs(middle.Position-30) > 0.5 {
		t.Errorf("the middle of the timeline is at %v", middle.Position)
	}
	w.click("Reverse")
	w.waitFor("time to run backward", func(s probe.State) bool { return s.Speed < 0 && s.Position < 29.5 })
	w.click("Pause")
	if again := w.click("Timeline"); !slices.Equal(again.Others, middle.Others) {
		t.Errorf("the same moment showed %v, then %v", middle.Others, again.Others)
	}

	w.press("o", "0")
	w.waitFor("a player's view", saying("computed again"))
	w.press("p", "bracketright")
	w.waitFor("double speed", func(s probe.State) bool { return s.Speed == 2 && s.Position > 36 })
	w.screenshot("replay-overlays")
	w.press("0", "1", "v", "n", "n", "n")
	w.waitFor("two algorithms, one on another network", func(s probe.State) bool {
		return saying("epadr, ")(s) && saying("sdr, net average")(s) && saying("B/s")(s)
	})
	w.screenshot("replay-sides")
	w.click("View")
	w.screenshot("replay-view")
	w.click("Second side")
	w.screenshot("replay-side")
	w.press("Escape", "Escape", "p", "s", "l", "k")
	w.waitFor("a killcam", saying("was killed by"))
	w.frames(120)
	w.screenshot("replay-killcam")
	w.press("Escape", "Escape")
	w.waitFor("the menu", func(s probe.State) bool { return s.Page == "Replays" })
}

func TestKillcamPlaysAndTheRoundCanBeWatchedAndSaved(t *testing.T) {
	w := newDisplay(t)
	w.launch("play", "-bots", "8", "-skill", "hard", "-level", "open", "-net", "average", "-goal", "1000", "-round", "30s", "-demo", w.path("play.demo"))
	w.waitFor("a killcam", inKillcam)
	w.press("p") // it runs on the match's clock
	w.screenshot("killcam")
	w.press("p")
	w.waitFor("the respawn", func(s probe.State) bool { return s.Self.Alive && !inKillcam(s) })
	w.waitFor("another killcam", inKillcam)
	if inKillcam(w.press("e")) {
		t.Error("the killcam was not skipped")
	}

	w.waitFor("the end screen", func(s probe.State) bool { return s.RoundOver })
	for !saying("Saved as")(w.click("Save")) { // the end screen ignores its first second
	}
	w.screenshot("replay-end")
	w.click("Watch")
	w.waitFor("the round", func(s probe.State) bool { return inViewer(s) && s.Position > 1 })
	if s := w.click("Close"); inViewer(s) || !s.RoundOver {
		t.Error("the match did not wait under the viewer")
	}
	w.game.Process.Signal(syscall.SIGKILL)
	<-w.exited
	saved, _ := filepath.Glob(w.path("demos/*.demo"))
	if len(saved) != 1 {
		t.Fatalf("saved %q", saved)
	}
	kept, crashed := summaryOf(t, saved[0]), summaryOf(t, w.path("play.demo"))
	if !kept.Complete || kept.Seconds < 30 || crashed.Complete || crashed.Kills != kept.Kills || len(kept.Players) != 9 {
		t.Errorf("the saved round is %+v, and the killed game left %+v", kept, crashed)
	}

	w.launch()
	w.click("Replays")
	w.screenshot("replay-menu")
	w.click(strings.TrimSuffix(filepath.Base(saved[0]), demo.Ext))
	w.waitFor("the saved demo", inViewer)
}

func TestAGuestHasAKillcamAndItsOwnDemo(t *testing.T) {
	w := newDisplay(t)
	host := serve(t, gameBinary(t), "-listen", "127.0.0.1:0", "-bots", "8", "-skill", "hard", "-level", "open", "-goal", "1000", "-no-debug")
	w.launch("play", "-join", host.address, "-name", "Ann", "-net", "average", "-demo", w.path("guest.demo"))
	w.waitFor("a killcam", inKillcam)
	w.waitFor("the respawn", func(s probe.State) bool { return s.Self.Alive })
	w.game.Process.Signal(syscall.SIGTERM)
	<-w.exited
	if s := summaryOf(t, w.path("guest.demo")); s.Guest != "Ann" || !s.Complete || s.Kills == 0 {
		t.Errorf("got %+v\n%s", s, w.log())
	}
	w.launch("replay", w.path("guest.demo"))
	w.waitFor("the label", saying("Ann's screen: a guest's demo"))
	w.click("Side by side")
	w.waitFor("the reason", saying("need the truth"))
	w.press("0")
	w.screenshot("replay-guest")
}

func TestBrowserKillcamAndReplaysByTouch(t *testing.T) {
	site, file := staticSite(t), simDemo(t)
	for _, size := range [][2]int64{{360, 640}, {640, 340}} {
		name, downloads := fmt.Sprintf("%dx%d", size[0], size[1]), t.TempDir()
		t.Run(name, func(t *testing.T) {
			b := openBrowser(t)
			b.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
			call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
			b.play(site + "/games/dr/?bots=8&skill=hard&level=open&goal=1000&net=average")
			b.waitFor("a killcam", inKillcam)
			b.screenshot("killcam-" + name)
			b.waitFor("the respawn", func(s probe.State) bool { return s.Self.Alive })
			b.waitFor("another killcam", inKillcam)
			if b.tap("Skip"); inKillcam(b.state()) {
				t.Error("the killcam was not skipped")
			}

			b.tap("Menu")
			b.tap("Replays")
			b.screenshot("replay-menu-" + name)
			b.tap("Save")
			b.until("the download", func() bool {
				saved, _ := filepath.Glob(filepath.Join(downloads, "*.demo"))
				return len(saved) == 1 && summaryOf(t, saved[0]).Kills >= 2
			})

			call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
			b.tap("Open a file")
			root := call(b, dom.GetDocument, dom.GetDocumentParams{}).Root.NodeID
			chooser := call(b, dom.QuerySelector, dom.QuerySelectorParams{NodeID: root, Selector: "input[type=file]"}).NodeID
			call(b, dom.SetFileInputFiles, dom.SetFileInputFilesParams{NodeID: chooser, Files: []string{file}})
			b.waitFor("the chosen demo", inViewer)
			b.tap("Timeline")
			b.screenshot("replay-" + name)
			b.tap("Side by side")
			b.waitFor("two views", saying("sdr, "))
			b.screenshot("replay-sides-" + name)
			b.tap("Next kill")
			b.tap("Killcam")
			b.waitFor("the killcam", saying("was killed by"))
			b.frames(40)
			b.screenshot("replay-killcam-" + name)
		})
	}
}

func TestBrowserOpensADroppedDemoAndRefusesAnotherFile(t *testing.T) {
	b, file := openBrowser(t), simDemo(t)
	b.do(chromedp.Navigate(staticSite(t) + "/games/dr/"))
	b.find("Replays")
	drop := func(path string) {
		for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 300, Y: 300,
				Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}})
		}
	}
	other := filepath.Join(t.TempDir(), "notes.txt")
	os.WriteFile(other, []byte("not a demo at all"), 0o666)
	drop(other)
	b.waitFor("the refusal", saying("not a Deadreckon demo"))
	drop(file)
	b.waitFor("the demo", func(s probe.State) bool { return inViewer(s) && s.Position > 0.5 })
}

func TestATraceCanStillBeHostedForOthers(t *testing.T) {
	w := newDisplay(t)
	w.run(gameBinary(t), "replay", simDemo(t), "-csv", w.path("paths.csv"))
	w.launch("play", "-trace", w.path("paths.csv"), "-listen", "127.0.0.1:0")
	from := w.waitFor("the players", func(s probe.State) bool { return s.Scene == "match" && len(s.Others) >= 5 })
	w.waitFor("them to move", func(s probe.State) bool { return !slices.Equal(s.Others, from.Others) })
}
