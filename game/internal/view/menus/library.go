package menus

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// library is the modes and levels that Set up offers, the player's own included.
type library struct {
	modes   []world.ModeSpec
	levels  []ownLevel
	scripts string // the player's folder of scripts, if there is one and it compiles
	problem error  // with the scripts, the folders or the mod

	modFile string   // as the settings name it
	mod     *mod.Mod // if there is one, it takes the place of the player's levels and scripts
}

type ownLevel struct {
	levels.File
	name string         // of the file, which the settings keep
	mode world.Mode     // if it brings one
	spec world.ModeSpec // of that mode
}

// readLibrary reads a mod, or else the folders "levels" and "scripts" in the player's folder. Either may be "".
func readLibrary(folder, modFile string) *library {
	l := &library{modes: match.Modes(), modFile: modFile}
	if slices.Contains(modFiles(), modFile) { // otherwise another window has removed it
		if l.mod, l.problem = loadMod(modFile); l.problem == nil {
			l.modes = l.mod.Scripts.Modes()
			return l
		}
	}
	if folder == "" {
		return l
	}
	dir := filepath.Join(folder, "scripts")
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		scripts, err := match.LoadScripts(dir)
		if l.problem = errors.Join(l.problem, err); err == nil {
			l.scripts, l.modes = dir, scripts.Modes()
		}
	}
	files, err := levels.List(filepath.Join(folder, "levels"))
	l.problem = errors.Join(l.problem, err)
	for _, file := range files {
		level := ownLevel{File: file, name: filepath.Base(file.Path)}
		if mode := match.ImpliedMode(file.Path, ""); mode != l.modes[0].Name {
			level.mode, level.spec = mode, match.DescribeMode(mode, l.scripts)
		}
		l.levels = append(l.levels, level)
	}
	return l
}

// ownLevel returns the player's level with that name, or nil.
func (l *library) ownLevel(name string) *ownLevel {
	for i := range l.levels {
		if l.levels[i].name == name {
			return &l.levels[i]
		}
	}
	return nil
}
