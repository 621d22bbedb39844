package controls

import (
	"fmt"
	"sync"
	"syscall/js"

	"deadreckon/game/internal/view/paint"
)

// textField is an invisible input element that has the focus while the player types, since
// a browser composes dead keys and an input method's text only in an editable element.
// Ebitengine's textinput package starts one key late and reports plain keys twice.
type textField struct {
	input, canvas js.Value
	entered       []rune
	composing     string
	on            bool
	pressed       string // the code of the last key that went down in the field
}

var hiddenField = sync.OnceValue(func() *textField {
	f := &textField{input: document.Call("createElement", "input"), canvas: document.Call("querySelector", "canvas")}
	for name, value := range map[string]string{
		"style":        "position:fixed;width:1px;height:30px;opacity:0;pointer-events:none;font-size:16px",
		"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "tabindex": "-1", "aria-label": "Text",
	} {
		f.input.Call("setAttribute", name, value)
	}
	document.Get("body").Call("appendChild", f.input)
	listen(f.input, "keydown", f.forward)
	listen(f.input, "keyup", f.forward)
	listen(f.input, "compositionend", f.read)
	listen(f.input, "input", f.read)
	return f
})

// forward gives Ebitengine a key without its text, unless the input method is using the key.
func (f *textField) forward(e js.Value) {
	const takenByInputMethod = 229
	kind, key := e.Get("type").String(), e.Get("key").String()
	if kind == "keydown" && (e.Get("isComposing").Truthy() || e.Get("keyCode").Equal(js.ValueOf(takenByInputMethod))) {
		return
	}
	code, repeat := e.Get("code").String(), e.Get("repeat").Truthy()
	if kind == "keydown" && !repeat {
		f.pressed = code
	}
	// Ebitengine forgets the held keys when this field takes the focus, so Input cannot drop their repeats.
	if key == "Tab" || repeat && code != f.pressed {
		e.Call("preventDefault")
	}
	f.canvas.Call("dispatchEvent", js.Global().Get("KeyboardEvent").New(kind, map[string]any{"code": code, "repeat": repeat}))
}

func (f *textField) read(e js.Value) {
	text := f.input.Get("value").String()
	if e.Get("isComposing").Truthy() {
		f.composing = text
		return
	}
	f.entered, f.composing = append(f.entered, []rune(text)...), ""
	f.input.Set("value", "")
}

func (f *textField) take() (entered []rune, composing string) {
	entered, f.entered = f.entered, nil
	return entered, f.composing
}

func (f *textField) focused() bool { return document.Get("activeElement").Equal(f.input) }

// SetTyping says whether a text field has the keyboard. An input method opens its list near at, which is in CSS pixels.
func SetTyping(on bool, at paint.Vec) {
	f := hiddenField()
	switch {
	case on && !f.on:
		f.pressed = ""
		f.canvas.Set("focus", js.Global().Get("Function").Get("prototype")) // does nothing: Ebitengine calls it at every key and click
	case !on && f.on:
		f.canvas.Delete("focus")
		f.canvas.Call("focus")
	}
	if f.on = on; !on {
		return
	}
	f.input.Get("style").Set("left", fmt.Sprintf("%.0fpx", at.X))
	f.input.Get("style").Set("top", fmt.Sprintf("%.0fpx", at.Y))
	if !f.focused() && document.Call("hasFocus").Bool() {
		f.input.Call("focus", map[string]any{"preventScroll": true})
	}
}
