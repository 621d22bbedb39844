package probe

import (
	"encoding/json"
	"syscall/js"
)

// Open returns a function to call after every frame. Until the page first
// asks for the state, and gets an empty one, that function does nothing.
func Open(state func() State) (publish func() error) {
	watched, latest := false, []byte("{}")
	js.Global().Set("deadreckonState", js.FuncOf(func(js.Value, []js.Value) any {
		watched = true
		return string(latest)
	}))
	return func() (err error) {
		if watched {
			latest, err = json.Marshal(state())
		}
		return err
	}
}
