//go:build !js

package probe

import (
	"encoding/json"
	"os"
)

// Open returns a function to call after every frame. It does nothing unless a test is watching.
func Open(state func() State) (publish func() error) {
	path := os.Getenv("DEADRECKON_STATE")
	return func() error {
		if path == "" {
			return nil
		}
		data, err := json.Marshal(state())
		if err != nil {
			return err
		}
		if err := os.WriteFile(path+".new", data, 0o600); err != nil {
			return err
		}
		return os.Rename(path+".new", path)
	}
}
