package game

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/levels"
)

// Check validates scripts and levels, and reports every mistake in each.
func Check(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("check", "[-scripts DIR] FILE.yhv|FILE.tmj|FOLDER...", stdout)
	match := session.DefaultMatch()
	flags.StringVar(&match.Scripts, "scripts", "", "a `folder` of the scripts that the levels name")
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
	options, err := match.HostOptions()
	if err != nil {
		return err
	}
	c := checker{folder: options.Scripts}
	c.compileTogether(files)
	failed := 0
	for _, file := range files {
		check := c.level
		if isScript(file) {
			check = checkScript
		}
		if summary, err := check(file); err != nil {
			failed++
			fmt.Fprintln(stderr, err)
		} else {
			fmt.Fprintf(stdout, "%s: ok, %s\n", file, summary)
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %s failed the check", failed, count(len(files), "file"))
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
			if !entry.IsDir() && name[0] != '.' && (isScript(name) || strings.EqualFold(filepath.Ext(name), ".tmj")) {
				files = append(files, filepath.Join(path, name))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no script (.yhv) and no level (.tmj)", path)
		}
	}
	return files, nil
}

func isScript(file string) bool { return strings.EqualFold(filepath.Ext(file), ".yhv") }

// checker knows the scripts that a level may name.
type checker struct {
	folder *cast.Scripts // from -scripts, or the game's own
	given  *cast.Scripts // those on the command line; nil unless they compile together
}

func (c *checker) compileTogether(files []string) {
	sources := map[string][]byte{}
	for _, file := range files {
		if !isScript(file) {
			continue
		}
		if source, err := session.ReadScript(file); err == nil {
			sources[file] = source
		}
	}
	if scripts, err := cast.Compile(sources); err == nil && len(sources) > 0 {
		c.given = scripts
	}
}

func checkScript(file string) (summary string, err error) {
	source, err := session.ReadScript(file)
	if err != nil {
		return "", err
	}
	scripts, err := cast.Compile(map[string][]byte{file: source})
	switch {
	case err != nil:
		return "", err
	case len(scripts.Entities()) == 0:
		return "with no entity", nil
	}
	return "with " + strings.Join(scripts.Entities(), ", "), nil
}

func (c *checker) level(file string) (summary string, err error) {
	if ext := strings.ToLower(filepath.Ext(file)); !slices.Contains([]string{".tmj", ".json", ".tmx", ""}, ext) {
		return "", errors.New(file + ": neither a script (.yhv) nor a level (.tmj)")
	}
	level, err := levels.Load(file)
	if err != nil {
		return "", err
	}
	level.Name = file // as its errors should call it
	if err := c.folder.CheckLevel(level); err != nil && c.given.CheckLevel(level) != nil {
		return "", err
	}
	return fmt.Sprintf("%q with %s, %s and %s", level.Title,
		count(len(level.Spawns), "spawn"), count(len(level.Fixtures), "fixture"), count(len(level.Regions), "region")), nil
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
