//go:build !js

package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// runCheck validates scripts, levels and mods. It reports every mistake in each, and warns of whatever has no effect.
func runCheck(args []string, stdout, stderr io.Writer) error {
	return scripting.PrintableError(checkFiles(args, stdout, stderr))
}

func checkFiles(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("check", "[-scripts DIR] FILE.yhv|FILE.tmj|FILE.tmx|MOD.zip|FOLDER...", stdout)
	folder := flags.String("scripts", "", "a `folder` of the scripts that the levels name")
	files, err := flags.Files(args)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return cli.Usagef("check needs a script or a level, or a mod (see deadreckon check -h)")
	}
	if files, err = openFolders(files); err != nil {
		return err
	}
	c := checker{dir: *folder}
	if _, err := match.LoadScripts(c.dir); err != nil {
		return err
	}
	failed := 0
	var unwritten error
	say := func(w io.Writer, text string) {
		_, err := fmt.Fprintln(w, scripting.Printable(text))
		unwritten = cmp.Or(unwritten, err)
	}
	for _, r := range c.check(files) {
		for _, warning := range r.warnings {
			say(stderr, warning)
		}
		if r.err != nil {
			failed++
			say(stderr, r.err.Error())
		} else if len(r.warnings) > 0 {
			say(stdout, fmt.Sprintf("%s: ok, %s; %s", r.file, r.summary, count(len(r.warnings), "warning")))
		} else {
			say(stdout, fmt.Sprintf("%s: ok, %s", r.file, r.summary))
		}
	}
	switch {
	case failed > 0:
		return fmt.Errorf("%d of %s failed the check", failed, count(len(files), "file"))
	case unwritten != nil:
		return fmt.Errorf("cannot write the result: %w", unwritten)
	}
	return nil
}

// openFolders replaces each folder by the scripts and levels in it, hidden files aside. Only if it has none are its zips taken for mods.
func openFolders(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		var zips []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case entry.IsDir() || name[0] == '.':
			case scripting.IsScript(name) || levels.IsMap(name):
				files = append(files, filepath.Join(path, name))
			case mod.IsFile(name):
				zips = append(zips, filepath.Join(path, name))
			}
		}
		if len(files) == before {
			files = append(files, zips...)
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no script (.yhv), no level (.tmj or .tmx) and no mod (.zip)", path)
		}
	}
	return files, nil
}

// checker checks files together, since a level may name a script, and a script may rely on a level.
type checker struct {
	dir    string             // from -scripts
	given  *scripting.Scripts // those on the command line; nil unless they compile together
	levels []*levels.Level    // those on the command line that load
}

// checkResult is what was found in one file.
type checkResult struct {
	file, summary string
	warnings      []string
	err           error
}

func (c *checker) check(files []string) []checkResult {
	sources := map[string][]byte{}
	results := make([]checkResult, len(files))
	for i, file := range files {
		if results[i].file = file; scripting.IsScript(file) {
			sources[file], results[i].err = match.ReadScript(file)
		}
	}
	c.given, _ = scripting.Compile(sources) // each file's mistakes are reported with it
	for i := range results {
		if r := &results[i]; mod.IsFile(r.file) {
			checkMod(r)
		} else if !scripting.IsScript(r.file) {
			c.level(r)
		}
	}
	var together []yhvml.Error
	if c.given != nil {
		together = c.given.Warnings(scripting.Setting{Levels: c.levels})
	}
	for i := range results {
		if r := &results[i]; scripting.IsScript(r.file) && r.err == nil {
			c.script(r, sources[r.file], together)
		}
	}
	return results
}

func (c *checker) script(r *checkResult, source []byte, warnings []yhvml.Error) {
	alone, err := scripting.Compile(map[string][]byte{r.file: source})
	if r.err = err; err != nil {
		return
	}
	if c.given == nil {
		warnings = alone.Warnings(scripting.Setting{Levels: c.levels})
	}
	for _, warning := range warnings {
		if warning.File == r.file {
			r.warnings = append(r.warnings, warning.Error())
		}
	}
	r.summary = "with " + cmp.Or(strings.Join(alone.Entities(), ", "), "no entity")
}

func (c *checker) level(r *checkResult) {
	if !levels.MayBeMap(r.file) && filepath.Ext(r.file) != "" {
		r.err = errors.New(r.file + ": neither a script (.yhv) nor a level (.tmj or .tmx), nor a mod (.zip)")
		return
	}
	level, warnings, err := levels.Verify(r.file)
	for _, warning := range warnings {
		r.warnings = append(r.warnings, r.file+": warning: "+warning)
	}
	if r.err = err; err != nil {
		return
	}
	level.Name, c.levels = r.file, append(c.levels, level) // as its errors should call it
	r.err = c.levelScripts(r, *level)
	r.summary = fmt.Sprintf("%q with %s, %s and %s", level.Title,
		count(len(level.Spawns), "spawn"), count(len(level.Fixtures), "fixture"), count(len(level.Regions), "region"))
}

// levelScripts loads what play would for a level, and asks it for whatever the command line's scripts do not give.
func (c *checker) levelScripts(r *checkResult, level levels.Level) error {
	mode := match.ImpliedMode(r.file, c.dir)
	var load []*world.Mode
	if named := world.Mode(strings.ToLower(string(mode))); c.given.CheckMode(named) == nil {
		mode = named
	} else {
		load = append(load, &mode)
	}
	played, err := match.LoadScripts(c.dir, load...)
	if err != nil {
		return fmt.Errorf("%s: the map's property mode: %w", r.file, err)
	}
	var idle []string
	for _, f := range level.Fixtures {
		if !played.Runs(f.Script, mode) && !c.given.Runs(f.Script, mode) {
			idle = append(idle, f.Script)
		}
	}
	level.Fixtures = slices.DeleteFunc(slices.Clone(level.Fixtures), func(f levels.Fixture) bool {
		return c.given.CheckLevel(&levels.Level{Fixtures: []levels.Fixture{f}}) == nil
	})
	if err := played.CheckLevel(&level); err != nil {
		return err
	}
	for _, script := range slices.Compact(slices.Sorted(slices.Values(idle))) {
		r.warnings = append(r.warnings, idleWarning(r.file, script, mode))
	}
	return nil
}

func idleWarning(level, script string, mode world.Mode) string {
	return fmt.Sprintf("%s: warning: the script %s does not run in the mode %s, since it is in another mode's file; name that file in the map's property mode", level, script, mode)
}

// checkMod checks a mod by itself, since it is played with no other files.
func checkMod(r *checkResult) {
	m, err := mod.Load(r.file)
	if r.err = err; err != nil {
		return
	}
	found := slices.Clone(m.Warnings)
	for _, warning := range m.Scripts.Warnings(scripting.Setting{Levels: m.Levels}) {
		found = append(found, warning.Error())
	}
	parts := m.Scripts.Entities()
	for _, level := range m.Levels {
		parts = append(parts, "map "+level.Name)
		for _, f := range level.Fixtures {
			if mode := m.ModeFor(level.Name); !m.Scripts.Runs(f.Script, mode) {
				found = append(found, idleWarning(level.Name, f.Script, mode))
			}
		}
	}
	for _, warning := range slices.Compact(found) {
		r.warnings = append(r.warnings, r.file+": "+warning)
	}
	r.summary = "with " + cmp.Or(strings.Join(parts, ", "), "no entity")
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
