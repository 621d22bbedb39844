package tab

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"sync"
	"syscall/js"
)

var document = js.Global().Get("document")

// CanFullscreen reports whether SetFullscreen works. It does not on an iPhone, or in a frame that may not use it.
func CanFullscreen() bool {
	return document.Get("fullscreenEnabled").Truthy() && document.Get("documentElement").Get("requestFullscreen").Truthy()
}

// SetFullscreen fills the screen with the whole page, since beside a full-screen canvas no text field can take the focus.
func SetFullscreen(on bool) {
	ignore := js.Global().Get("Function").Get("prototype") // a refusal leaves the switch as it was
	if on {
		document.Get("documentElement").Call("requestFullscreen").Call("catch", ignore)
	} else {
		document.Call("exitFullscreen").Call("catch", ignore)
	}
}

// memory is what launch.js keeps for the tab. A page without it has none.
var memory = js.Global().Get("deadreckonTab")

// Secret returns the random text by which hosts know this tab's player again, even after a reload.
func Secret() string {
	if memory.Truthy() {
		return memory.Get("secret").String()
	}
	return rand.Text()
}

// KeptSeat returns the seat that the page had before it was reloaded.
func KeptSeat() (seat Seat, ok bool) {
	ok = memory.Truthy() && json.Unmarshal([]byte(memory.Get("seat").String()), &seat) == nil
	return seat, ok && seat != Seat{}
}

// KeepSeat keeps a seat for a reload. The zero Seat keeps none.
func KeepSeat(seat Seat) {
	if text, err := json.Marshal(seat); err == nil && memory.Truthy() {
		memory.Call("keepSeat", string(text))
	}
}

// Hidden reports whether the tab is out of sight, and so gets no frames.
func Hidden() bool { return document.Get("hidden").Truthy() }

// OnHide calls f whenever Hidden changes.
func OnHide(f func()) {
	document.Call("addEventListener", "visibilitychange", js.FuncOf(func(js.Value, []js.Value) any {
		f()
		return nil
	}))
}

// address is read again only on a hashchange, since a string from JavaScript is too dear for every frame.
var address = sync.OnceValue(func() *string {
	read := func() string { return js.Global().Get("location").Get("href").String() }
	href := read()
	js.Global().Call("addEventListener", "hashchange", js.FuncOf(func(js.Value, []js.Value) any {
		href = read()
		return nil
	}))
	return &href
})

// Address returns the page's address, split at the #.
func Address() (page, fragment string) {
	page, fragment, _ = strings.Cut(*address(), "#")
	return page, fragment
}
