// Package levels holds Deadreckon's arenas and reads them from Tiled JSON maps.
//
// A map goes through three stages. Decoding (tiled.go, tiles.go, tileset.go)
// accepts every form in which Tiled saves one. Building (build.go, objects.go)
// turns its layers into a [Level]. Validation (validate.go) proves that the
// level can be played, and runs again on a level that arrives from a host in
// the compact form of binary.go. Each stage reports all that it finds wrong,
// as [Problems].
package levels

import (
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

// Builtin returns the built-in level of that name.
func Builtin(name string) (*Level, error) {
	if !slices.Contains(Names(), name) {
		return nil, fmt.Errorf("no level is called %q; the levels are %s", name, strings.Join(Names(), ", "))
	}
	return load(name+".tmj", builtin.ReadFile)
}

// Load returns the built-in level of that name, or else the level in that file.
func Load(nameOrFile string) (*Level, error) {
	if slices.Contains(Names(), nameOrFile) {
		return Builtin(nameOrFile)
	}
	level, err := load(nameOrFile, readFile)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrFile, `./\`) {
		return Builtin(nameOrFile)
	}
	return level, err
}

// opener returns the content of a file, in UTF-8.
type opener func(path string) ([]byte, error)

func load(path string, open opener) (*Level, error) {
	text, err := open(path)
	if err != nil {
		return nil, err
	}
	b := builder{path: path, open: open}
	level := b.build(text)
	if len(b.causes) > 0 {
		return nil, &Problems{File: path, Causes: b.causes}
	}
	return level, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, errors.ErrUnsupported):
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a file", path)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s: the file has %d bytes, and the limit is %d MiB", path, info.Size(), maxFileSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(transform.NewReader(io.LimitReader(file, maxFileSize), unicode.BOMOverride(transform.Nop)))
}

// beside resolves a reference that Tiled wrote into the file at path.
func beside(path, reference string) string {
	if filepath.IsAbs(reference) {
		return reference
	}
	return filepath.ToSlash(filepath.Join(filepath.Dir(path), reference))
}
