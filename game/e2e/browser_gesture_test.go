//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// noteGestures lists the calls that WebKit allows only during a gesture, each with the event that was then being dispatched.
const noteGestures = `{
	window.calls = [];
	for (const [owner, name] of [[Document, "execCommand"], [HTMLElement, "click"]]) {
		const real = owner.prototype[name];
		owner.prototype[name] = function (...args) {
			calls.push(name + " in " + (window.event?.isTrusted ? event.type : "no gesture"));
			return real.apply(this, args);
		};
	}
}`

func TestBrowserCopiesAndOpensAFileInsideTheGesture(t *testing.T) {
	b := openBrowser(t)
	b.inject(noteGestures)
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	b.do(chromedp.EmulateViewport(800, 1300, chromedp.EmulateScale(0.5), chromedp.EmulateTouch))
	b.play(staticSite(t) + "/games/dr/?bots=0&overlays=none")
	made := func(want string) {
		t.Helper()
		b.frames(4)
		if got := b.text(`calls.splice(0).join()`); got != want {
			t.Errorf("the page called %q, not %q", got, want)
		}
	}
	everyWay := func(label, call string) {
		t.Helper()
		at := b.find(label)
		b.do(chromedp.MouseEvent("mousePressed", at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		b.frames(3)
		b.do(chromedp.MouseEvent("mouseReleased", at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
		made(call + " in mouseup")
		b.click(label) // mostly over before a frame has seen it
		made(call + " in mouseup")
		b.press("Enter")
		made(call + " in keydown")
		b.tap(label)
		made(call + " in touchend")
	}
	b.press("Escape")
	b.click("Replays")
	everyWay("Open a file", "click")

	b.press("Escape")
	b.click("Settings")
	b.click("Name")
	b.write("Ann")
	b.command("KeyC")
	made("execCommand in keydown")
	b.press("Escape")

	b.click("Tuning")
	b.find("Copy link")
	b.do(chromedp.MouseEvent("mouseMoved", 400, 200))
	b.frames(2)
	b.text(`String(document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", {deltaY: 5000})))`)
	b.frames(2)
	everyWay("Copy link", "execCommand")
	if s := b.state(); !slices.Contains(s.Notices, "Copied the link") {
		t.Errorf("the game says %q on %q", s.Notices, s.Page)
	}
}
