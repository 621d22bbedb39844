//go:build e2e

package e2e

import (
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

// eavesdrop sets window.heard once the page sends anything but silence to the speakers.
const eavesdrop = `{
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		const ear = this.context.createAnalyser(), samples = new Float32Array(ear.fftSize = 32768);
		connect.call(this, ear);
		window.listening = true;
		setInterval(() => {
			ear.getFloatTimeDomainData(samples);
			window.heard ||= samples.some(sample => sample != 0);
		}, 50);
		return connect.call(this, to);
	};
}`

func TestBrowserSoundStartsAfterTheFirstClickOrKey(t *testing.T) {
	site := staticSite(t)
	for name, gesture := range map[string]func(*tab){
		"key": func(b *tab) {
			for _, event := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
				call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: "KeyW", Key: "w", WindowsVirtualKeyCode: 'W'})
			}
		},
		"click": func(b *tab) { b.do(chromedp.MouseClickXY(400, 300)) },
	} {
		t.Run(name, func(t *testing.T) {
			b := openBrowser(t, chromedp.Flag("autoplay-policy", "document-user-activation-required"))
			call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: eavesdrop})
			const player = "张伟 😀" // in letters that the fonts lack
			b.play(site + "/games/dr/?level=open&bots=8&skill=hard&overlays=none&name=" + url.QueryEscape(player))
			b.until("an audio node", func() bool { return b.text(`String(window.listening)`) == "true" })
			heard := func() bool { return b.text(`String(window.heard)`) == "true" }
			if s := b.waitFor("a death, which makes noise", func(s probe.State) bool { return !s.Self.Alive }); heard() {
				t.Errorf("there was sound before any gesture, by tick %d", s.Tick)
			}
			gesture(b)
			b.until("sound", heard)
			if s := b.waitFor("the respawn", func(s probe.State) bool { return s.Self.Alive }); s.Self.Name != player {
				t.Errorf("the player is called %q", s.Self.Name)
			}
		})
	}
}
