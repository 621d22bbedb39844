//go:build e2e

package e2e

import (
	"net/url"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

// eavesdrop sets window.heard once the page sends anything but silence to the speakers, and window.peak to the highest sample.
const eavesdrop = `{
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		const ear = this.context.createAnalyser(), samples = new Float32Array(ear.fftSize = 32768);
		connect.call(this, ear);
		window.listening = true;
		setInterval(() => {
			ear.getFloatTimeDomainData(samples);
			window.heard ||= samples.some(sample => sample != 0);
			window.peak = samples.reduce((peak, sample) => Math.max(peak, sample), window.peak ?? 0);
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
			b.inject(eavesdrop)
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

// The slider plays a shot at each change, and the title's match is silent.
func TestBrowserVolumeChangesTheSamples(t *testing.T) {
	b := openBrowser(t)
	b.inject(eavesdrop)
	b.do(chromedp.Navigate(staticSite(t) + "/games/dr/"))
	b.click("Settings")
	b.click("Volume")
	b.until("sound", func() bool { return b.text(`String(window.heard)`) == "true" })
	peak := func() (level float64) {
		level, _ = strconv.ParseFloat(b.text(`String(window.peak)`), 64)
		return level
	}
	shotAfter := func(key string) float64 {
		b.until("silence", func() bool {
			b.text(`String(window.peak = 0)`)
			time.Sleep(300 * time.Millisecond)
			return peak() == 0
		})
		b.press(key)
		b.until("the shot", func() bool { return peak() > 0 })
		time.Sleep(300 * time.Millisecond)
		return peak()
	}
	quiet := shotAfter("ArrowLeft")
	for range 3 {
		b.press("ArrowRight")
	}
	if loud := shotAfter("ArrowRight"); loud < 2.5*quiet { // the square of twice the volume, less a margin
		t.Errorf("a shot peaks at %.3f at 40%%, and at %.3f at 80%%", quiet, loud)
	}
}
