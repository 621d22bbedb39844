package match

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/scripting"
)

const maxScripts = 256

// sources are scripts by file name.
type sources map[string][]byte

// scriptFiles are scripts that have been found, but not read.
type scriptFiles []scriptFile

type scriptFile struct {
	path string
	info fs.FileInfo
}

// add lists a file, unless it is there already under any name. It returns the name that it has.
func (s *scriptFiles) add(path string) (name string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	for _, known := range *s {
		if os.SameFile(info, known.info) {
			return known.path, nil
		}
	}
	*s = append(*s, scriptFile{path, info})
	return path, nil
}

func (s scriptFiles) read() (read sources, err error) {
	read = sources{}
	for _, file := range s {
		if read[file.path], err = ReadScript(file.path); err != nil {
			return nil, err
		}
	}
	return read, nil
}

// readScripts reads a folder's scripts. "" has none.
func readScripts(dir string) (sources, error) {
	files, err := listScripts(dir)
	if err != nil {
		return nil, err
	}
	return files.read()
}

func listScripts(dir string) (found scriptFiles, err error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, cmp.Or(refuseMod(dir), fmt.Errorf("scripts folder %s: %w", dir, err))
	}
	for _, entry := range entries {
		// Editors keep their locks and backups in hidden files.
		if name := entry.Name(); !scripting.IsScript(name) || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			continue
		}
		if len(found) == maxScripts {
			return nil, fmt.Errorf("scripts folder %s: more than %d scripts", dir, maxScripts)
		}
		found = append(found, scriptFile{path, info})
	}
	return found, nil
}

// ReadScript reads no more of a file than the compiler needs to refuse it.
func ReadScript(path string) ([]byte, error) {
	if err := refuseMod(path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, yhvml.MaxSource+1))
}
