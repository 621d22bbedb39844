//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"deadreckon/game/internal/view/probe"
)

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
