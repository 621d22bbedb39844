package controls

import (
	"slices"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// wheelNotch is in pixels, which is how a browser reports the wheel.
const wheelNotch = 100

var document = js.Global().Get("document")

func listen(target js.Value, event string, handle func(e js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), true)
}

func changedTouches(e js.Value) (changed []js.Value) {
	for touches, i := e.Get("changedTouches"), 0; touches.Truthy() && i < touches.Length(); i++ {
		changed = append(changed, touches.Index(i))
	}
	return changed
}

// cancelledTouches returns the touches that the browser has cancelled. Ebitengine
// does not listen for that, and reports them as down until the next touch event.
var cancelledTouches = sync.OnceValue(func() *[]ebiten.TouchID {
	var cancelled []ebiten.TouchID
	changed := func(e js.Value) (ids []ebiten.TouchID) {
		for _, touch := range changedTouches(e) {
			ids = append(ids, ebiten.TouchID(touch.Get("identifier").Int()))
		}
		return ids
	}
	listen(document, "touchcancel", func(e js.Value) { cancelled = append(cancelled, changed(e)...) })
	listen(document, "touchstart", func(e js.Value) {
		reused := changed(e)
		cancelled = slices.DeleteFunc(cancelled, func(id ebiten.TouchID) bool { return slices.Contains(reused, id) })
	})
	return &cancelled
})

func (d *Devices) pollPlatform() {
	d.Cancelled = *cancelledTouches()
	d.Entered, d.Composing = hiddenField().take()
}

// Paste asks for the clipboard's text. The channel yields it, or closes if the
// player declines. Only HTTPS pages may read the clipboard, but any may prompt.
func Paste() <-chan string {
	pasted := make(chan string, 1)
	defer close(pasted)
	if text := js.Global().Call("prompt", "Paste or type here:"); text.Type() == js.TypeString {
		pasted <- text.String()
	}
	return pasted
}

// PasteByKey is Paste for Ctrl+V. It returns nil where the browser pastes into the hidden field by itself.
func PasteByKey() <-chan string {
	if hiddenField().focused() {
		return nil
	}
	return Paste()
}

// Copy puts text on the clipboard, and reports whether it could. It uses
// execCommand because navigator.clipboard is missing from pages without HTTPS.
// WebKit allows it only during a gesture: see OnGesture.
func Copy(text string) bool {
	copied := false
	fill := js.FuncOf(func(_ js.Value, args []js.Value) any {
		args[0].Get("clipboardData").Call("setData", "text/plain", text)
		args[0].Call("preventDefault")
		copied = true
		return nil
	})
	defer fill.Release()
	// With nothing selected, WebKit copies only if beforecopy is cancelled.
	enable := js.FuncOf(func(_ js.Value, args []js.Value) any { return args[0].Call("preventDefault") })
	defer enable.Release()
	for event, handler := range map[string]js.Func{"beforecopy": enable, "copy": fill} {
		document.Call("addEventListener", event, handler)
		defer document.Call("removeEventListener", event, handler)
	}
	return document.Call("execCommand", "copy").Truthy() && copied
}

// CanShare reports whether there is a share sheet. Only HTTPS pages have one, and a frame needs its parent's leave.
func CanShare() bool {
	policy := document.Get("featurePolicy")
	barred := policy.Truthy() && policy.Call("features").Call("includes", "web-share").Bool() && !policy.Call("allowsFeature", "web-share").Bool()
	return js.Global().Get("navigator").Get("share").Truthy() && !barred
}

// Share opens the share sheet. A browser allows it only during a gesture: see OnGesture.
func Share(title, link string) {
	data := js.Global().Get("Object").New()
	data.Set("title", title)
	data.Set("url", link)
	ignore := js.Global().Get("Function").Get("prototype") // closing the sheet counts as a failure
	js.Global().Get("navigator").Call("share", data).Call("catch", ignore)
}

// LikelyDevice guesses what the player has, before they have touched anything.
func LikelyDevice() Device {
	if match := js.Global().Get("matchMedia"); match.Truthy() && match.Invoke("(pointer: coarse)").Get("matches").Bool() {
		return Touchscreen
	}
	return Keyboard
}
