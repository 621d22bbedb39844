//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"deadreckon/game/internal/view/probe"
)

func TestBrowserWheelTurnsOneWeaponANotch(t *testing.T) {
	b := openBrowser(t)
	b.play(staticSite(t) + "/games/dr/?bots=0&level=open")
	turn := func(pixels int) {
		b.text(fmt.Sprintf(`String(document.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", {deltaY: %d})))`, pixels))
	}
	turn(60)
	if s := b.frames(4); s.Self.Weapon != "rifle" {
		t.Errorf("less than a notch chose the %s", s.Self.Weapon)
	}
	turn(60)
	b.waitFor("the next weapon", func(s probe.State) bool { return s.Self.Weapon == "plasma" })
}

func TestBrowserKeepsSettingsAndOpensASceneByLink(t *testing.T) {
	page, b := staticSite(t)+"/games/dr/", openBrowser(t)
	b.play(page + "?bots=0")
	b.key("Digit3", input.DispatchKeyEventTypeKeyDown)
	b.key("Digit3", input.DispatchKeyEventTypeKeyUp)
	b.waitFor("overlay 3", func(s probe.State) bool { return s.Overlays == "1,2,3" })
	if s := b.play(page + "?bots=1"); s.Overlays != "1,2,3" {
		t.Errorf("the next visit shows overlays %s", s.Overlays)
	}

	b.text(`localStorage["deadreckon.settings"] = "{broken"`)
	s := b.play(page + "?tour=rings")
	kept := b.text(`localStorage["deadreckon.settings.damaged"] ?? ""`)
	if s.Lesson != "rings" || kept != "{broken" || !strings.Contains(strings.Join(s.Notices, " "), "damaged") {
		t.Errorf("scene %q, notices %q, kept %q", s.Lesson, s.Notices, kept)
	}
}
