package settings

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"
	"syscall/js"
)

const (
	modKey = "deadreckon.mod." // and its file's name; the value is the zip in base64
	// maxModStorage is in characters. Browsers give a site about five million, and the settings need room too.
	maxModStorage = 4_000_000
)

var errStorageFull = errors.New("this browser's storage for the game is full; remove a mod under Set up, and try again")

// ModFolder returns "", since a browser has no files.
func ModFolder() string { return "" }

// ModFiles returns the names of the files that are kept as mods, in order.
func ModFiles() (names []string) {
	_ = withStorage(func(storage js.Value) { // adding one says why there are none
		for i := range storage.Length() {
			if name, isMod := strings.CutPrefix(storage.Call("key", i).String(), modKey); isMod {
				names = append(names, name)
			}
		}
	})
	slices.Sort(names)
	return names
}

// ReadMod returns at most limit bytes of one of those.
func ReadMod(name string, limit int) ([]byte, error) {
	text, err := readItem(modKey + name)
	if err != nil {
		return nil, err
	}
	data, err := base64.StdEncoding.DecodeString(text)
	return data[:min(len(data), limit)], err
}

// WriteMod adds or replaces one. After an error, nothing has changed.
func WriteMod(name string, data []byte) error {
	text := base64.StdEncoding.EncodeToString(data)
	used := len(text)
	for _, other := range ModFiles() {
		if kept, _ := readItem(modKey + other); other != name {
			used += len(kept)
		}
	}
	if used > maxModStorage {
		return errStorageFull
	}
	err := withStorage(func(storage js.Value) { storage.Call("setItem", modKey+name, text) })
	if err != nil && strings.Contains(strings.ToLower(err.Error()), "quota") { // a js.Error gives only the message
		return errStorageFull
	}
	return err
}

// RemoveMod deletes one.
func RemoveMod(name string) error {
	return withStorage(func(storage js.Value) { storage.Call("removeItem", modKey+name) })
}
