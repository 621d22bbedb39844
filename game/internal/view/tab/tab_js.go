package tab

import (
	"crypto/rand"
	"encoding/json"
	"strings"
	"syscall/js"

	"deadreckon/game/internal/view/paint"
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

// KeepSeat keeps a seat for a reload, and shows any room in the address bar. The zero Seat keeps none.
func KeepSeat(seat Seat) {
	if text, err := json.Marshal(seat); err == nil && memory.Truthy() {
		memory.Call("keepSeat", string(text), seat.Query)
	}
}

// Server returns the page's server of rooms, or "" if it has none or cannot tell yet.
func Server() string {
	if memory.Truthy() {
		return memory.Call("server").String()
	}
	return ""
}

// Covered returns how much of each edge of the page lies under a notch or a home bar, in CSS pixels.
func Covered() paint.Insets {
	if !memory.Truthy() {
		return paint.Insets{}
	}
	edges := memory.Call("covered")
	return paint.Insets{Top: edges.Index(0).Float(), Right: edges.Index(1).Float(), Bottom: edges.Index(2).Float(), Left: edges.Index(3).Float()}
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

// Address returns the page's address, up to any #.
func Address() string {
	page, _, _ := strings.Cut(js.Global().Get("location").Get("href").String(), "#")
	return page
}

// changedTo is the address of the latest hashchange. The event still has the password that launch.js takes out of the address bar.
var changedTo string

func init() {
	js.Global().Call("addEventListener", "hashchange", js.FuncOf(func(_ js.Value, args []js.Value) any {
		changedTo = args[0].Get("newURL").String()
		return nil
	}))
}

// TakeFragment returns what follows the # of the open page's address, once after each change.
func TakeFragment() (fragment string, changed bool) {
	_, fragment, _ = strings.Cut(changedTo, "#")
	changed, changedTo = changedTo != "", ""
	return fragment, changed
}
