//go:build !js

package settings

import (
	"os"
	"path/filepath"

	"deadreckon/game/internal/safefile"
)

// Folder returns the folder of the settings, which also holds the player's own levels and scripts, or "" if there is none.
func Folder() string {
	if store := userStore(); store.folderErr == nil {
		return filepath.Dir(store.path)
	}
	return ""
}

// UserStore returns the file in the user's config folder, or the one that DEADRECKON_SETTINGS names.
func UserStore() Store { return userStore() }

func userStore() diskStore {
	if path := os.Getenv("DEADRECKON_SETTINGS"); path != "" {
		return diskStore{path: path}
	}
	folder, err := os.UserConfigDir()
	return diskStore{filepath.Join(folder, "deadreckon", "settings.json"), err}
}

type diskStore struct {
	path      string
	folderErr error
}

func (d diskStore) Read(limit int) ([]byte, error) {
	if d.folderErr != nil {
		return nil, d.folderErr
	}
	return safefile.ReadFile(d.path, limit)
}

func (d diskStore) Write(data []byte) error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	return safefile.WriteFile(d.path, data)
}

func (d diskStore) MoveAside() (string, error) {
	aside := asideName(d.path, func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	})
	return aside, os.Rename(d.path, aside)
}
