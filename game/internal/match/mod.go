package match

import (
	"cmp"
	"errors"
	"fmt"

	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// These methods look in the match's mod, if it has one, and otherwise in the player's files.

var errModAndScripts = errors.New("a mod brings its own scripts, so it goes with neither -scripts nor a mode's file")

// refuseMod is for a name that is given where a level or a script is wanted.
func refuseMod(name string) error {
	if mod.IsFile(name) {
		return fmt.Errorf("%s is a mod; give it as -mod to play, serve or sim", name)
	}
	return nil
}

// LoadScripts is the package's, for the match's folder or its mod.
func (m Options) LoadScripts(modes ...*world.Mode) (_ *scripting.Scripts, err error) {
	if m.Mod == nil {
		return LoadScripts(m.Scripts, modes...)
	}
	for _, mode := range modes {
		err = errors.Join(err, m.checkModMode(*mode))
		*mode = lower(*mode)
	}
	return m.Mod.Scripts, err
}

func (m Options) checkModMode(mode world.Mode) error {
	if m.Scripts != "" || scripting.IsScript(string(mode)) {
		return errModAndScripts
	}
	var names []world.Mode
	for _, spec := range m.Mod.Scripts.Modes() {
		names = append(names, spec.Name)
	}
	return OneOf("mode", lower(mode), names)
}

// CheckLevel is levels.Check. The mod's maps come before the built-in levels.
func (m Options) CheckLevel(name string) (*levels.Level, []string, error) {
	if own := m.Mod.Level(name); own != nil {
		return own, nil, nil
	}
	if err := refuseMod(name); err != nil {
		return nil, nil, err
	}
	level, warnings, err := levels.Check(name)
	if err != nil && m.Mod != nil && len(m.Mod.Levels) > 0 {
		var names []string
		for _, own := range m.Mod.Levels {
			names = append(names, own.Name)
		}
		err = fmt.Errorf("%w; the mod's maps are %q", err, names)
	}
	return level, warnings, err
}

// ListedLevel returns a level that a mode or a mod lists. It opens no file, since a stranger may have written the name.
func (m Options) ListedLevel(name string) (*levels.Level, error) {
	if own := m.Mod.Level(name); own != nil {
		return own, nil
	}
	return levels.Builtin(name)
}

// describeMode is DescribeMode for the match's own.
func (m Options) describeMode() world.ModeSpec {
	if m.Mod == nil {
		return DescribeMode(m.Mode, m.Scripts)
	}
	return m.Mod.Describe(lower(m.Mode))
}

// impliedMode is ImpliedMode for the match's level.
func (m Options) impliedMode() world.Mode {
	switch {
	case m.Mod == nil:
		return ImpliedMode(m.Level, m.Scripts)
	case m.Mod.Level(m.Level) == nil:
		return cmp.Or(levelMode(m.Level), m.Mod.ModeFor(m.Level))
	}
	return m.Mod.ModeFor(m.Level)
}

func (m Options) modFile() string {
	if m.Mod == nil {
		return ""
	}
	return m.Mod.File
}
