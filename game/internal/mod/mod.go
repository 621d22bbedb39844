// Package mod opens mods. A mod is one .zip of scripts and Tiled maps.
//
// It is a stranger's file, so it is read only in memory, and within the limits of archive.go.
package mod

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Ext ends the name of a mod's file.
const Ext = ".zip"

// Mod is a mod that is known to be playable. It never changes.
type Mod struct {
	File     string // as it was given
	Scripts  *scripting.Scripts
	Levels   []*levels.Level // each one's Mode is the name of a mode, or ""
	Warnings []string        // of its zip and its maps
	// Packed is a zip of only the files that the game reads. It opens as the same mod.
	Packed []byte
}

// IsFile reports whether a file's name is a mod's.
func IsFile(name string) bool { return strings.EqualFold(filepath.Ext(name), Ext) }

// NameOf returns what players call the mod in a file.
func NameOf(file string) string {
	_, name := filepath.Split(file)
	if IsFile(name) {
		name = name[:len(name)-len(Ext)]
	}
	return cmp.Or(room.CleanLine(name, room.MaxModName), "mod")
}

// Name returns what players call it, or "" for a nil mod.
func (m *Mod) Name() string {
	if m == nil {
		return ""
	}
	return NameOf(m.File)
}

// Load opens the mod in a file.
func Load(file string) (*Mod, error) {
	data, err := safefile.ReadFile(file, MaxSize+1)
	if err != nil {
		return nil, err
	}
	return Open(file, data)
}

// Open reads a zip. File is only its name. The error is safe to show, and has a line for each problem.
func Open(file string, data []byte) (*Mod, error) {
	m := &Mod{File: file}
	if err := m.read(data); err != nil {
		return nil, scripting.PrintableError(fmt.Errorf("%s: %w", file, err))
	}
	return m, nil
}

func (m *Mod) read(data []byte) error {
	a, err := openArchive(data)
	if err != nil {
		return err
	}
	sources := map[string][]byte{}
	for _, name := range a.scripts {
		if sources[name], err = a.read(name); err != nil {
			return cmp.Or(a.failure, err)
		}
	}
	for _, warning := range a.warnings {
		m.Warnings = append(m.Warnings, scripting.Printable(warning))
	}
	bundle := &levels.Bundle{Paths: a.paths, Read: a.read}
	for _, name := range a.maps {
		if err := m.addMap(a, bundle, name); err != nil || a.failure != nil { // at the first, since a bad map can take long
			return cmp.Or(a.failure, err)
		}
	}
	if m.Scripts, err = scripting.Compile(sources, m.Levels...); err != nil {
		return err
	}
	for _, level := range m.Levels {
		err = errors.Join(err, m.settleMode(level), m.Scripts.CheckLevel(level), host.CheckLevel(level))
	}
	if err == nil {
		m.Packed, err = a.pack()
	}
	return err
}

// addMap leaves the level's Mode as the path of a script, or a name.
func (m *Mod) addMap(a *archive, bundle *levels.Bundle, file string) error {
	level, warnings, err := bundle.Verify(file)
	for _, warning := range warnings {
		m.Warnings = append(m.Warnings, scripting.Printable(file+": warning: "+warning))
	}
	if err != nil {
		return err
	}
	if level.Name = room.CleanWord(level.Name); level.Name == "" {
		return fmt.Errorf("%s: a map's file needs a name that can be shown", file)
	}
	if !scripting.IsScript(level.Mode) {
		level.Mode = strings.ToLower(level.Mode)
	} else if script, found := a.findScript(path.Dir(file), level.Mode); found {
		level.Mode = script
	} else {
		return fmt.Errorf("%s: its property mode names %.80q, which is not in the mod", file, level.Mode)
	}
	switch same := m.Level(level.Name); {
	case same == nil || !strings.EqualFold(same.Name, level.Name):
		m.Levels = append(m.Levels, level)
	case !reflect.DeepEqual(same, level): // an export beside its original does no harm
		return fmt.Errorf("%s: another map is called %s too, and they differ; rename one, or leave it out", file, level.Name)
	}
	return nil
}

// settleMode replaces a script by the mode that it declares.
func (m *Mod) settleMode(level *levels.Level) error {
	switch named := level.Mode; {
	case scripting.IsScript(named):
		if level.Mode = string(m.Scripts.ModeIn(named)); level.Mode == "" {
			return fmt.Errorf("%s: its property mode names %s, which declares no mode", level.Name, named)
		}
	case named != "" && m.Scripts.CheckMode(world.Mode(named)) != nil:
		return fmt.Errorf("%s: its property mode is %.40q, which neither the game nor the mod has", level.Name, named)
	}
	return nil
}

// Level returns the map with a name, or nil. A nil mod has none.
func (m *Mod) Level(name string) *levels.Level {
	if m == nil {
		return nil
	}
	return levels.Named(m.Levels, name)
}

// Modes describes those that the mod declares.
func (m *Mod) Modes() []world.ModeSpec {
	return slices.DeleteFunc(m.Scripts.Modes(), func(spec world.ModeSpec) bool { return !m.Scripts.Declares(spec.Name) })
}

// Describe describes a mode as it is with the mod.
func (m *Mod) Describe(mode world.Mode) world.ModeSpec {
	return m.Scripts.Rules(world.Rules{Mode: mode}).Spec()
}

// ModeFor returns the mode to play when none is asked for. The level may be "", or none of the mod's.
func (m *Mod) ModeFor(name string) world.Mode {
	own, level := m.Modes(), m.Level(name)
	if name == "" && len(own) == 0 && len(m.Levels) > 0 {
		level = m.Levels[0]
	}
	if level != nil && level.Mode != "" {
		return world.Mode(level.Mode)
	}
	if len(own) == 0 {
		return m.Scripts.Modes()[0].Name
	}
	listing := slices.IndexFunc(own, func(spec world.ModeSpec) bool { return level != nil && slices.Contains(spec.Levels, level.Name) })
	return own[max(listing, 0)].Name
}

// LevelsFor names the levels that suit a mode; none means any. One of the game's own
// modes is played on the mod's maps that name no other, if there are any. The mod may be nil.
func (m *Mod) LevelsFor(mode world.ModeSpec) (names []string) {
	if m != nil && !m.Scripts.Declares(mode.Name) {
		for _, level := range m.Levels {
			if level.Mode == "" || level.Mode == string(mode.Name) {
				names = append(names, level.Name)
			}
		}
	}
	if names == nil {
		return mode.Levels
	}
	return names
}
