//go:build !js

package settings

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// UserStore returns the file in the user's config folder, or the one that DEADRECKON_SETTINGS names.
func UserStore() Store {
	if path := os.Getenv("DEADRECKON_SETTINGS"); path != "" {
		return diskStore{path: path}
	}
	folder, err := os.UserConfigDir()
	return diskStore{filepath.Join(folder, "deadreckon", "settings.json"), err}
}

type diskStore struct {
	path     string
	homeless error
}

func (d diskStore) Read(limit int) ([]byte, error) {
	if d.homeless != nil {
		return nil, d.homeless
	}
	if info, err := os.Stat(d.path); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, errors.New(d.path+" is not a file"))
	}
	file, err := os.Open(d.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(limit)))
}

func (d diskStore) Write(data []byte) error {
	path := d.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // keep a link into someone's dotfiles a link
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".settings-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func (d diskStore) MoveAside() (string, error) {
	aside := asideName(d.path, func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	})
	return aside, os.Rename(d.path, aside)
}
