package controls

import "syscall/js"

// wheelNotch is in pixels, which is how a browser reports the wheel.
const wheelNotch = 100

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

// Copy cannot reach the clipboard from every page.
func Copy(string) bool { return false }

// LikelyDevice guesses what the player has, before they have touched anything.
func LikelyDevice() Device {
	if match := js.Global().Get("matchMedia"); match.Truthy() && match.Invoke("(pointer: coarse)").Get("matches").Bool() {
		return Touchscreen
	}
	return Keyboard
}
