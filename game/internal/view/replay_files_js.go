package view

import (
	"syscall/js"
	"time"

	"deadreckon/game/internal/view/ui"
)

// saveDemo hands a file to the browser as a download, and says so.
func saveDemo(name string, data []byte) (where string, err error) {
	window := js.Global()
	array := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	options := window.Get("Object").New()
	options.Set("type", "application/octet-stream")
	address := window.Get("URL").Call("createObjectURL", window.Get("Blob").New(window.Get("Array").Call("of", array), options))
	link := window.Get("document").Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { window.Get("URL").Call("revokeObjectURL", address) })
	return "to your downloads as " + name, nil
}

// savedDemos is empty, since a page cannot list the downloads.
func savedDemos() []string { return nil }

func (r *replays) fileRows([]string) []ui.Widget {
	return []ui.Widget{ui.Button("Open a file", r.app.fileChooser()).InGesture(), ui.Note("You can also drop a demo's file on this page.")}
}
