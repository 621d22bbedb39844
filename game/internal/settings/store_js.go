package settings

import (
	"fmt"
	"io/fs"
	"syscall/js"
)

const storageKey = "deadreckon.settings"

// Folder returns "", since a browser has no files.
func Folder() string { return "" }

// UserStore returns the page's localStorage.
func UserStore() Store { return browserStore{} }

type browserStore struct{}

// withStorage turns a refusal into an error: a sandboxed frame throws on the
// very mention of localStorage, and only Call, not Get, recovers from a throw.
func withStorage(use func(storage js.Value)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser refuses storage: %v", thrown)
		}
	}()
	use(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"))
	return err
}

func readItem(key string) (string, error) {
	var item js.Value
	if err := withStorage(func(storage js.Value) { item = storage.Call("getItem", key) }); err != nil {
		return "", err
	}
	if item.IsNull() {
		return "", fs.ErrNotExist
	}
	return item.String(), nil
}

func (browserStore) Read(limit int) ([]byte, error) {
	text, err := readItem(storageKey)
	return []byte(text[:min(len(text), limit)]), err
}

func (browserStore) Write(data []byte) error {
	return withStorage(func(storage js.Value) { storage.Call("setItem", storageKey, string(data)) })
}

func (browserStore) MoveAside() (aside string, err error) {
	err = withStorage(func(storage js.Value) {
		aside = asideName(storageKey, func(key string) bool { return !storage.Call("getItem", key).IsNull() })
		storage.Call("setItem", aside, storage.Call("getItem", storageKey))
		storage.Call("removeItem", storageKey)
	})
	return aside + " in localStorage", err
}
