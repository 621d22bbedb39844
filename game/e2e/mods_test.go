//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/view/probe"
)

// storedMod has maps in XML, with templates and tilesets, and was zipped with a Mac's clutter.
func storedMod(t *testing.T) string {
	path, err := filepath.Abs("../internal/release/testdata/stored/duel.zip")
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func modFile(t *testing.T, name string, zip []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, zip, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func (b *tab) drop(path string) {
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 300, Y: 300,
			Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}})
	}
}

func setUpFor(mode, level string) func(probe.State) bool {
	return func(s probe.State) bool {
		modeRow, _ := s.Item("Mode")
		levelRow, _ := s.Item("Level")
		return modeRow.Value == mode && levelRow.Value == level
	}
}

func playingOn(mode, level string) func(probe.State) bool {
	return func(s probe.State) bool { return s.Playing && s.Mode == mode && s.Level == level }
}

func TestBrowserKeepsAModThroughAReload(t *testing.T) {
	b := openBrowser(t)
	b.do(chromedp.Navigate(staticSite(t) + "/games/dr/"))
	b.find("Set up")
	b.drop(storedMod(t))
	b.waitFor("the mod in Set up", setUpFor("duel", "Two Rooms"))
	b.screenshot("mod-set-up")
	b.reload()
	b.click("Set up")
	b.waitFor("the mod after a reload", setUpFor("duel", "Two Rooms"))

	const deep = 4900 // a browser's stack is small
	for cause, zip := range map[string][]byte{
		"not valid XML":     modtest.Zip("a.tmx", "<map><layer></map>"),
		"nested too deeply": modtest.Zip("a.tmx", strings.Repeat("<group>", 999)+strings.Repeat("</group>", 999)),
		"a.tmj":             modtest.Zip("a.tmj", strings.Repeat(`{"layers":[`, deep)+strings.Repeat("]}", deep)),
		"a.yhv":             modtest.Zip("a.yhv", "entity A { int a = "+strings.Repeat("1+", 50_000)+"x; }"),
	} {
		b.drop(modFile(t, "bad.zip", zip))
		b.waitFor("the refusal: "+cause, saying(cause))
		b.screenshot("mod-refused")
		b.click("Done")
	}

	b.click("Mod: duel")
	b.click("Open a file")
	b.screenshot("mod-list")
	b.text(`(() => { try { for (let i = 0, size = 1 << 20; size; ) try { localStorage["filler" + i++] = "x".repeat(size) } catch { size >>= 1 } } finally { return "" } })()`)
	tag := modFile(t, "tag.zip", modtest.Zip("tag.yhv", "mode Tag {}", "lawn.tmj", modtest.Map("")))
	b.do(chromedp.SetUploadFiles("#chosen-file", []string{tag}))
	b.waitFor("the news that storage is full", saying("storage for the game is full"))
	b.click("Done")
	b.text(`String(localStorage.removeItem("filler0"))`)
	b.click("Open a file")
	b.do(chromedp.SetUploadFiles("#chosen-file", []string{tag}))
	b.waitFor("the second mod", setUpFor("tag", "lawn"))
	b.click("Mod: tag")
	b.click("duel")
	b.click("Play")
	b.waitFor("the match", playingOn("duel", "Two Rooms"))
	b.screenshot("mod-solo")
}

func TestBrowserOwnerPlaysModsWithAGuest(t *testing.T) {
	site, b := roomsSite(t), openBrowser(t)
	gameBinary(t) // built first, while no page is drawing
	b.do(chromedp.Navigate(site))
	b.find("Set up")
	b.drop(storedMod(t))
	b.click("With friends")
	code := b.waitFor("the invitation", onPage("Invite friends")).Room
	b.click("Play")
	friend := openWindow(t, "play", "-name", "Bob", "-join", site+"?room="+code)
	friend.waitFor("the mod", playingOn("duel", "Two Rooms"))

	b.drop(modFile(t, "tag.zip", modtest.Zip("tag.yhv", "mode Tag {}", "lawn.tmj", modtest.Map(""))))
	b.waitFor("the second mod", saying("The mod tag is in Set up"))
	b.press("Escape")
	b.click("Room")
	b.screenshot("mod-room")
	b.click("Mod: duel")
	b.click("tag")
	friend.waitFor("the second mod", playingOn("tag", "lawn"))
	friend.screenshot("mod-guest")
}
