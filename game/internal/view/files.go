package view

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/levels"
)

// This file opens what is dropped on the window, or chosen in a browser: demos and mods.

// openFile reads in the background, since a browser gives a file only asynchronously. What read returns is then run in a frame.
func (a *app) openFile(name string, read func() (use func(), err error)) {
	go func() {
		use, err := read()
		if err != nil {
			use = func() { a.toasts.Warn(fmt.Errorf("cannot open %s: %w", name, err)) }
		}
		a.opened <- use
	}()
}

// useOpened takes a file that openFile has finished reading, if there is one.
func (a *app) useOpened() {
	select {
	case use := <-a.opened:
		use()
	default:
	}
}

func (a *app) watching(d *demo.Demo, err error) (use func(), _ error) {
	return func() { startReplay(a, viewer.Options{Demo: d}) }, err
}

// adding checks a mod. Its problems are shown on a page, since there may be many.
func (a *app) adding(file string, data []byte, err error) (use func(), _ error) {
	if err != nil {
		return nil, err
	}
	opened, err := mod.Open(file, data)
	if err != nil {
		return func() { a.menus.RefuseMod(err) }, nil
	}
	return func() {
		_, atTitle := a.screen.(*titleScreen)
		a.menus.AddMod(opened, data, atTitle)
	}, nil
}

// openDropped opens the first of some files, which may be nil.
func (a *app) openDropped(files fs.FS) {
	if files == nil {
		return
	}
	a.openFile("what was dropped", func() (func(), error) {
		entries, err := fs.ReadDir(files, ".")
		if err != nil || len(entries) == 0 {
			return nil, errors.Join(errors.New("it is not a file"), err)
		}
		name := entries[0].Name()
		if entries[0].IsDir() || scripting.IsScript(name) || levels.IsMap(name) {
			return nil, errors.New("scripts and maps make a mod once they are in one .zip; compress them, and drop that")
		}
		file, err := files.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if !mod.IsFile(name) {
			return a.watching(demo.ReadFile(file))
		}
		if info, err := file.Stat(); err == nil && info.Size() > mod.MaxSize { // a browser would read it whole
			return nil, mod.ErrTooLarge
		}
		data, err := io.ReadAll(io.LimitReader(file, mod.MaxSize+1))
		return a.adding(name, data, err)
	})
}
