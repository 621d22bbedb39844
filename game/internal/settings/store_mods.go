//go:build !js

package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/internal/safefile"
)

// ModFolder returns the folder of the player's mods, or "" if there is none.
func ModFolder() string {
	if Folder() == "" {
		return ""
	}
	return filepath.Join(Folder(), "mods")
}

// ModFiles returns the names of the files that are kept as mods, in order.
func ModFiles() (names []string) {
	entries, _ := os.ReadDir(ModFolder()) // there is none until a mod is added
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// ReadMod returns at most limit bytes of one of those.
func ReadMod(name string, limit int) ([]byte, error) {
	return safefile.ReadFile(filepath.Join(ModFolder(), name), limit)
}

// WriteMod adds or replaces one. After an error, nothing has changed.
func WriteMod(name string, data []byte) error {
	if ModFolder() == "" {
		return errors.New("there is no folder to keep it in; give it to play -mod")
	}
	if err := os.MkdirAll(ModFolder(), 0o700); err != nil {
		return err
	}
	return safefile.WriteFile(filepath.Join(ModFolder(), name), data)
}

// RemoveMod deletes one.
func RemoveMod(name string) error {
	if err := os.Remove(filepath.Join(ModFolder(), name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
