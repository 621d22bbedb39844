// Package checkcmd is the check command.
package checkcmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/session"
	"deadreckon/levels"
)

// Run validates scripts and levels. It reports every mistake in each, and warns of whatever has no effect.
func Run(args []string, stdout, stderr io.Writer) error {
	return scripting.PrintableError(run(args, stdout, stderr))
}

func run(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("check", "[-scripts DIR] FILE.yhv|FILE.tmj|FILE.tmx|FOLDER...", stdout)
	folder := flags.String("scripts", "", "a `folder` of the scripts that the levels name")
	files, err := flags.Files(args)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return cli.Usagef("check needs a script or a level (see deadreckon check -h)")
	}
	if files, err = openFolders(files); err != nil {
		return err
	}
	c := checker{dir: *folder}
	if c.folder, err = session.LoadScripts(*folder); err != nil {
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

// openFolders replaces each folder by the scripts and levels in it, hidden files aside.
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
		for _, entry := range entries {
			name := entry.Name()
			if !entry.IsDir() && name[0] != '.' && (session.IsScript(name) || levels.IsMap(name)) {
				files = append(files, filepath.Join(path, name))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no script (.yhv) and no level (.tmj or .tmx)", path)
		}
	}
	return files, nil
}

// checker checks files together, since a level may name a script, and a script may rely on a level.
type checker struct {
	dir    string
	folder *scripting.Scripts // from -scripts, or the game's own
	given  *scripting.Scripts // those on the command line; nil unless they compile together
	levels []*levels.Level    // those on the command line that load
}

// result is what was found in one file.
type result struct {
	file, summary string
	warnings      []string
	err           error
}

func (c *checker) check(files []string) []result {
	sources := map[string][]byte{}
	results := make([]result, len(files))
	for i, file := range files {
		if results[i].file = file; session.IsScript(file) {
			sources[file], results[i].err = session.ReadScript(file)
		}
	}
	c.given, _ = scripting.Compile(sources) // each file's mistakes are reported with it
	for i := range results {
		if r := &results[i]; !session.IsScript(r.file) {
			c.level(r)
		}
	}
	var together []yhvml.Error
	if c.given != nil {
		together = c.given.Warnings(scripting.Setting{Levels: c.levels})
	}
	for i := range results {
		if r := &results[i]; session.IsScript(r.file) && r.err == nil {
			c.script(r, sources[r.file], together)
		}
	}
	return results
}

func (c *checker) script(r *result, source []byte, warnings []yhvml.Error) {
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

func (c *checker) level(r *result) {
	if ext := strings.ToLower(filepath.Ext(r.file)); !levels.IsMap(r.file) && ext != ".json" && ext != "" {
		r.err = errors.New(r.file + ": neither a script (.yhv) nor a level (.tmj or .tmx)")
		return
	}
	level, warnings, err := levels.Check(r.file)
	for _, warning := range warnings {
		r.warnings = append(r.warnings, r.file+": warning: "+warning)
	}
	if r.err = err; err != nil {
		return
	}
	level.Name, c.levels = r.file, append(c.levels, level) // as its errors should call it
	if err := c.folder.CheckLevel(level); err != nil && c.given.CheckLevel(level) != nil {
		r.err = err
	}
	if mode := session.LevelMode(r.file); mode != "" && c.given.CheckMode(mode) != nil {
		if _, err := session.LoadScripts(c.dir, &mode); err != nil {
			r.err = errors.Join(r.err, fmt.Errorf("%s: the map's property mode: %w", r.file, err))
		}
	}
	r.summary = fmt.Sprintf("%q with %s, %s and %s", level.Title,
		count(len(level.Spawns), "spawn"), count(len(level.Fixtures), "fixture"), count(len(level.Regions), "region"))
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
