//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

// eavesdrop listens to every sample that reaches the speakers. It runs on the audio thread, so a busy page makes it miss none.
// window.ear holds the count of blocks so far, and the sum of the samples' squares.
const eavesdrop = `{
	const worklet = URL.createObjectURL(new Blob([` + "`" + `registerProcessor("ear", class extends AudioWorkletProcessor {
		heard = {blocks: 0, energy: 0};
		process([channels]) {
			channels.forEach(channel => channel.forEach(sample => this.heard.energy += sample * sample));
			if (++this.heard.blocks % 16 == 0) this.port.postMessage(this.heard);
			return true;
		}
	})` + "`" + `], {type: "text/javascript"}));
	const connect = AudioNode.prototype.connect;
	AudioNode.prototype.connect = function (to) {
		if (to === this.context.destination) {
			this.context.audioWorklet.addModule(worklet).then(() => {
				const node = new AudioWorkletNode(this.context, "ear");
				node.port.onmessage = ({data}) => window.ear = data;
				connect.call(this, node);
				connect.call(node, to);
				window.ear = {};
			});
		}
		return connect.call(this, to);
	};
}`

type hearing struct {
	Blocks int // of 128 samples
	Energy float64
}

func (b *tab) hear() (h hearing) {
	b.t.Helper()
	var text string
	b.until("an audio node", func() bool { text = b.text(`JSON.stringify(window.ear) ?? ""`); return text != "" })
	b.check(json.Unmarshal([]byte(text), &h))
	return h
}

// hush waits until the game has had time to play whatever it has begun, and has fallen silent.
// A starved page is silent too, so that time is counted in frames as well as in samples.
func (b *tab) hush() hearing {
	b.t.Helper()
	const blocks, frames = 100, 5
	var now hearing
	b.until("silence", func() bool {
		from := b.hear()
		b.frames(frames)
		b.until("more samples", func() bool { now = b.hear(); return now.Blocks >= from.Blocks+blocks })
		return now.Energy == from.Energy
	})
	return now
}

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
			heard := func() bool { return b.hear().Energy > 0 }
			b.hear()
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
func TestBrowserSoundComesOutAtTheChosenVolume(t *testing.T) {
	b := openBrowser(t)
	b.inject(eavesdrop)
	b.do(chromedp.Navigate(staticSite(t) + "/games/dr/"))
	b.click("Settings")
	slideTo := func(percent int) func() {
		return func() {
			const pixelsPerPercent = 1.65
			middle := b.find("Volume")
			b.do(chromedp.MouseClickXY(middle.X+float64(percent-50)*pixelsPerPercent, middle.Y))
			b.waitFor(fmt.Sprint("a volume of ", percent), func(s probe.State) bool {
				item, _ := s.Item("Volume")
				return item.Value == fmt.Sprintf("%d%%", percent)
			})
		}
	}
	click := func() { b.click("Screen shake") }
	// amplitude returns the root of the energy of all that an act makes heard.
	amplitude := func(act func()) float64 {
		before := b.hush().Energy
		act()
		b.until("a sound", func() bool { return b.hear().Energy > before })
		return math.Sqrt(b.hush().Energy - before)
	}
	silent := func(when string, acts ...func()) {
		before := b.hush().Energy
		for _, act := range acts {
			act()
		}
		if energy := b.hush().Energy - before; energy != 0 {
			t.Errorf("%s, samples with an energy of %g came out", when, energy)
		}
	}

	loud, quiet := amplitude(slideTo(80)), amplitude(slideTo(40))
	if t.Logf("a shot's amplitude is %.4f at 80%%, and %.4f at 40%%", loud, quiet); math.Abs(loud/quiet-4) > 0.04 {
		t.Error("half the volume should give a quarter of the amplitude")
	}
	silent("at a volume of 0", slideTo(0), click)
	b.click("Mute")
	silent("while muted", slideTo(40), click)
	b.click("Mute")

	before := amplitude(click)
	b.reload()
	b.click("Settings")
	if after := amplitude(click); math.Abs(after/before-1) > 0.01 {
		t.Errorf("a click's amplitude was %.4f, and after a reload it is %.4f", before, after)
	}
}
