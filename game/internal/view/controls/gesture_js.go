package controls

import (
	"strings"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/view/paint"
)

// OnGesture calls handle from inside the browser's own event, at the end of each click or tap and at each
// press of a key. A key that it uses reaches no frame.
func OnGesture(screen *paint.Screen, handle func(Gesture) bool) {
	window := js.Global()
	starts := map[PointerID]paint.Vec{}
	point := func(id PointerID, e js.Value, ended bool) {
		at := paint.V(e.Get("clientX").Float(), e.Get("clientY").Float()).Scale(ebiten.Monitor().DeviceScaleFactor() / screen.Scale)
		if start, ok := starts[id]; !ended {
			starts[id] = at
		} else if ok {
			delete(starts, id)
			handle(Gesture{Pointer: &Pointer{ID: id, Start: start, At: at, Ended: true}})
		}
	}
	for event, ended := range map[string]bool{"mousedown": false, "mouseup": true} {
		listen(window, event, func(e js.Value) {
			if e.Get("button").Int() == 0 {
				point(MousePointer, e, ended)
			}
		})
	}
	for event, ended := range map[string]bool{"touchstart": false, "touchend": true} {
		listen(window, event, func(e js.Value) {
			for _, touch := range changedTouches(e) {
				point(PointerID(touch.Get("identifier").Int()), touch, ended)
			}
		})
	}
	listen(window, "keydown", func(e js.Value) {
		if !e.Get("isTrusted").Bool() || e.Get("repeat").Truthy() || e.Get("isComposing").Truthy() {
			return
		}
		code := strings.TrimPrefix(e.Get("code").String(), "Key")
		var g Gesture
		if (e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy()) && !e.Get("altKey").Truthy() {
			g.Command = latinLetter(strings.ToUpper(e.Get("key").String()), code)
		} else {
			g.Key, _ = parseButton(code)
		}
		if handle(g) {
			e.Call("preventDefault")
			e.Call("stopPropagation")
		}
	})
}
