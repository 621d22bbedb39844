package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

const (
	scriptsPoll = 250 * time.Millisecond
	maxScripts  = 256
)

// sources are scripts by file name.
type sources map[string][]byte

// add reads a file, unless it is there already under any name. It returns the name that it has.
func (s sources) add(path string) (name string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	for name := range s {
		if known, err := os.Stat(name); err == nil && os.SameFile(info, known) {
			return name, nil
		}
	}
	s[path], err = ReadScript(path)
	return path, err
}

// readScripts reads a folder's scripts. "" has none.
func readScripts(dir string) (sources, error) {
	if dir == "" {
		return sources{}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("scripts folder %s: %w", dir, err)
	}
	found := sources{}
	for _, entry := range entries {
		// Editors keep their locks and backups in hidden files.
		if name := entry.Name(); !IsScript(name) || strings.HasPrefix(name, ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue
		}
		if len(found) == maxScripts {
			return nil, fmt.Errorf("scripts folder %s: more than %d scripts", dir, maxScripts)
		}
		if found[path], err = ReadScript(path); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// ReadScript reads no more of a file than the compiler needs to refuse it.
func ReadScript(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, yhvml.MaxSource+1))
}

// scriptWatch notices saves. It acts on a change only once it has seen it
// twice, since editors save by truncating or renaming.
type scriptWatch struct {
	dir          string
	files        []string // modes from outside the folder
	loaded, seen reading
}

type reading struct {
	sources sources
	err     error
}

func (r reading) same(other reading) bool {
	return (r.err == nil) == (other.err == nil) && maps.EqualFunc(r.sources, other.sources, bytes.Equal)
}

func (w *scriptWatch) read() (r reading) {
	r.sources, r.err = readScripts(w.dir)
	for _, file := range w.files {
		if r.err == nil {
			_, r.err = r.sources.add(file)
		}
	}
	return r
}

// poll returns the folder's scripts, or why they are refused, if they have changed.
func (w *scriptWatch) poll() (scripts *scripting.Scripts, changed bool, err error) {
	now := w.read()
	settled := now.same(w.seen)
	if w.seen = now; !settled || now.same(w.loaded) {
		return nil, false, nil
	}
	if w.loaded = now; now.err != nil {
		return nil, true, now.err
	}
	scripts, err = scripting.Compile(now.sources)
	return scripts, true, err
}

// WatchScripts reloads the scripts whenever one is saved, until the server closes
// or the next call. They are the folder's, which may be "", and those of the modes
// that are files. Given no mode, it takes the files that the host has now.
func (s *Server) WatchScripts(dir string, modes ...world.Mode) {
	watch := &scriptWatch{dir: dir}
	for _, mode := range modes {
		if IsScript(string(mode)) {
			watch.files = append(watch.files, string(mode))
		}
	}
	s.Do(func(h *host.Host) {
		if s.watch = watch; len(modes) == 0 {
			inFolder := func(file string) bool { return dir != "" && filepath.Dir(file) == filepath.Clean(dir) }
			watch.files = slices.DeleteFunc(h.Scheduler().Scripts().Files(), inFolder)
		}
	})
	if dir == "" && len(watch.files) == 0 {
		return
	}
	watch.loaded = watch.read()
	s.running.Go(func() {
		ticker := time.NewTicker(scriptsPoll)
		defer ticker.Stop()
		for inForce := true; inForce; {
			select {
			case <-s.stop:
				return
			case <-ticker.C:
			}
			scripts, changed, err := watch.poll()
			s.Do(func(h *host.Host) {
				if inForce = s.watch == watch; inForce && changed {
					h.Reload(scripts, err)
				}
			})
		}
	})
}
