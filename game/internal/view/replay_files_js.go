package view

import (
	"errors"
	"fmt"
	"strconv"
	"syscall/js"
	"time"

	"deadreckon/game/internal/demo"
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
	return []ui.Widget{ui.Button("Open a file", r.chooseFile).InGesture(), ui.Note("You can also drop a demo's file on this page.")}
}

// chooseFile shows the browser's file chooser, for devices that cannot drop a file.
func (r *replays) chooseFile() {
	const id = "demo-file"
	document := js.Global().Get("document")
	input := document.Call("getElementById", id)
	if input.IsNull() {
		input = document.Call("createElement", "input")
		input.Set("id", id)
		input.Set("type", "file")
		input.Set("hidden", true)
		input.Call("addEventListener", "change", js.FuncOf(func(js.Value, []js.Value) any {
			if files := input.Get("files"); files.Length() > 0 {
				file := files.Index(0)
				r.open(strconv.Quote(file.Get("name").String()), func() (*demo.Demo, error) { return readChosen(file) })
			}
			return nil
		}))
		document.Get("body").Call("append", input)
	}
	input.Set("value", "") // or choosing the same file again would be no change
	input.Call("click")
}

func readChosen(file js.Value) (*demo.Demo, error) {
	if size := file.Get("size").Float(); size > demo.MaxBytes {
		return nil, fmt.Errorf("it takes %.0f MB, and a demo is limited to %d", size/(1<<20), demo.MaxBytes>>20)
	}
	results := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any {
		results <- args[0]
		return nil
	})
	defer settle.Release()
	file.Call("arrayBuffer").Call("then", settle, settle)
	result := <-results
	if !result.InstanceOf(js.Global().Get("ArrayBuffer")) {
		return nil, errors.New("the browser could not read it")
	}
	data := make([]byte, result.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(result))
	return demo.Open(data)
}
