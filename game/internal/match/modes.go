package match

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Modes describes the modes that come with the game. The first is the default.
func Modes() []world.ModeSpec { return (*scripting.Scripts)(nil).Modes() }

// checkModeName refuses a mode that cannot exist, without reading any file.
func checkModeName(mode world.Mode) error {
	if scripting.IsScript(string(mode)) {
		return nil
	}
	return cmp.Or(refuseMod(string(mode)), (*scripting.Scripts)(nil).CheckMode(lower(mode)))
}

func lower(mode world.Mode) world.Mode { return world.Mode(strings.ToLower(string(mode))) }

// LoadScripts compiles the scripts in a folder, which may be "", and the modes
// that are files. It replaces each mode by the name under which it is played.
func LoadScripts(dir string, modes ...*world.Mode) (*scripting.Scripts, error) {
	listed, err := listScripts(dir)
	if err != nil {
		return nil, err
	}
	files := map[*world.Mode]string{}
	for _, mode := range modes {
		if scripting.IsScript(string(*mode)) {
			if files[mode], err = listed.add(string(*mode)); err != nil {
				return nil, fmt.Errorf("mode: %w", err)
			}
		}
	}
	own, err := listed.read()
	if err != nil {
		return nil, err
	}
	scripts, err := scripting.Compile(own)
	if err != nil {
		return nil, err
	}
	for _, mode := range modes {
		if file, isFile := files[mode]; !isFile {
			*mode = lower(*mode)
			err = errors.Join(err, scripts.CheckMode(*mode))
		} else if *mode = scripts.ModeIn(file); *mode == "" {
			err = errors.Join(err, fmt.Errorf("%s declares no mode: begin one with `mode Name {`, or give the file's folder as -scripts", file))
		}
	}
	return scripts, err
}

// DescribeMode describes a mode, which may be a file or one of a folder's. If
// that cannot be read it describes the default, and LoadScripts says why.
func DescribeMode(mode world.Mode, dir string) world.ModeSpec {
	scripts, err := LoadScripts(dir, &mode)
	if err != nil {
		return Modes()[0]
	}
	return scripts.Rules(world.Rules{Mode: mode}).Spec()
}

// ImpliedMode returns the mode to play when none is asked for: the one that the
// level names, or else the only one in the folder of scripts, or else the default.
func ImpliedMode(level, dir string) world.Mode {
	if mode := levelMode(level); mode != "" {
		return mode
	}
	if scripts, err := LoadScripts(dir); err == nil {
		own := slices.DeleteFunc(scripts.Modes(), func(spec world.ModeSpec) bool { return !scripts.Declares(spec.Name) })
		if len(own) == 1 {
			return own[0].Name
		}
	}
	return Modes()[0].Name
}

// levelMode returns the mode that a level names, or "". A file is looked for beside the level.
func levelMode(level string) world.Mode {
	if level == "" {
		return ""
	}
	loaded, err := levels.Load(level)
	switch {
	case err != nil: // whoever plays the level says why
		return ""
	case scripting.IsScript(loaded.Mode) && !filepath.IsAbs(loaded.Mode):
		return world.Mode(filepath.Join(filepath.Dir(level), filepath.FromSlash(loaded.Mode)))
	}
	return world.Mode(loaded.Mode)
}
