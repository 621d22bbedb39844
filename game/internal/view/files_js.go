package view

import (
	"errors"
	"fmt"
	"strconv"
	"syscall/js"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/mod"
)

// fileChooser returns what shows the browser's file chooser, for devices that cannot drop a file.
func (a *app) fileChooser() func() {
	return func() {
		const id = "chosen-file"
		document := js.Global().Get("document")
		input := document.Call("getElementById", id)
		if input.IsNull() {
			input = document.Call("createElement", "input")
			input.Set("id", id)
			input.Set("type", "file")
			input.Set("hidden", true)
			input.Call("addEventListener", "change", js.FuncOf(func(js.Value, []js.Value) any {
				if files := input.Get("files"); files.Length() > 0 {
					a.openChosen(files.Index(0))
				}
				return nil
			}))
			document.Get("body").Call("append", input)
		}
		input.Set("value", "") // or choosing the same file again would be no change
		input.Call("click")
	}
}

func (a *app) openChosen(file js.Value) {
	name, size := file.Get("name").String(), file.Get("size").Float()
	a.openFile(strconv.Quote(name), func() (func(), error) {
		switch {
		case mod.IsFile(name) && size > mod.MaxSize:
			return nil, mod.ErrTooLarge
		case size > demo.MaxBytes:
			return nil, fmt.Errorf("it takes %.0f MB, and a demo is limited to %d", size/(1<<20), demo.MaxBytes>>20)
		}
		data, err := readChosen(file)
		if err != nil || mod.IsFile(name) {
			return a.adding(name, data, err)
		}
		return a.watching(demo.Open(data))
	})
}

func readChosen(file js.Value) ([]byte, error) {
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
	return data, nil
}
