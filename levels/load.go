// Package levels holds Deadreckon's arenas and reads them from Tiled maps.
//
// A map goes through three stages. Decoding (tiled.go, tmx.go, tiles.go,
// tileset.go, project.go) accepts every form in which Tiled saves one. Building
// (build.go, properties.go, walls.go, objects.go, shapes.go, look.go) turns its
// layers into a [Level]. Validation (validate.go) proves that the
// level can be played, and runs again on a level that comes from a host or a
// demo in the compact form of binary.go. Each stage reports all that it finds
// wrong, so an error has one line for each problem.
package levels

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize bounds a map, and each tileset and template that it names.
const maxFileSize = 2 << 20

//go:embed *.tmj tiles.tsj
var builtin embed.FS

// Names returns the built-in levels in the order of rotation. The first is the default.
func Names() []string {
	return []string{"foundry", "drydock", "citadel", "warren", "open"}
}

// All returns every built-in level: those of Names, and then those made for one mode.
func All() []string {
	all := Names()
	files, _ := fs.Glob(builtin, "*.tmj") // the pattern is sound
	for _, file := range files {
		if name := strings.TrimSuffix(file, ".tmj"); !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// Builtin returns the built-in level of that name. It opens no file.
func Builtin(name string) (*Level, error) {
	if !slices.Contains(All(), name) {
		return nil, errUnknownLevel(name)
	}
	return Load(name)
}

func errUnknownLevel(name string) error {
	return fmt.Errorf("no level is called %q; the levels are %s", name, list(All()))
}

// Load returns the built-in level of that name, or else the level in that file.
func Load(nameOrFile string) (*Level, error) {
	level, _, err := Check(nameOrFile)
	return level, err
}

// Check is Load, and also lists what the map holds that has no effect, or not
// the one that its author may expect. Each warning is one printable line.
func Check(nameOrFile string) (level *Level, warnings []string, err error) {
	return load(nameOrFile, lenient)
}

// Verify is Check, but refuses a map that can be played only by ignoring some of what Tiled shows.
func Verify(nameOrFile string) (level *Level, warnings []string, err error) {
	return load(nameOrFile, strict)
}

func load(nameOrFile string, how strictness) (*Level, []string, error) {
	if slices.Contains(All(), nameOrFile) {
		return source{path: nameOrFile + ".tmj", open: builtin.ReadFile}.load(how)
	}
	level, warnings, err := source{path: nameOrFile, open: readFile, projects: findProjects(nameOrFile), located: absolute(nameOrFile)}.load(how)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrFile, `./\`) {
		err = errUnknownLevel(nameOrFile)
	}
	return level, warnings, err
}

// source is where a map, and the files that it names, come from.
type source struct {
	path     string
	open     func(path string) ([]byte, error)
	projects []string // the project files that may be the map's
	located  string   // path, in the form that those have

	sharedWallTests *int // a bundle's, or nil
}

func (s source) load(how strictness) (*Level, []string, error) {
	text, err := s.open(s.path)
	if err != nil {
		return nil, nil, err
	}
	b := &builder{source: s}
	if b.build(text); len(b.errors) == 0 {
		return &b.level, b.warnings, nil
	}
	if fallback := s.buildIgnoring(text, b.used); fallback != nil {
		b.errors = append(b.errors, "the map opens only by ignoring "+strings.Join(fallback.ignored, ", and "))
		if how == lenient {
			return &fallback.level, append(b.errors, fallback.warnings...), nil
		}
	}
	return nil, b.warnings, b.err(s.path)
}

func readFile(path string) ([]byte, error) {
	text, err := readText(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%.500s: %w", printable(path), err)
	}
	return text, nil
}

func readText(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, errors.ErrUnsupported):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("the file has %d bytes, and the limit is %d MiB", info.Size(), maxFileSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize))
	if err != nil {
		return nil, err
	}
	return decodeText(text)
}

func decodeText(stored []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), stored)
	if bytes.Contains(text, []byte{0}) {
		return nil, errors.New("the file has NUL bytes, as UTF-16 with no byte order mark does; save it as UTF-8")
	}
	return text, err
}

// resolvePath resolves a reference that Tiled wrote into the file at path.
func resolvePath(path, reference string) string {
	if filepath.IsAbs(reference) {
		return reference
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(path), reference))
}
