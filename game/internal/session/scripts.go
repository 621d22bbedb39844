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
	"strings"
	"time"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/host"
)

const (
	scriptsPoll = 250 * time.Millisecond
	maxScripts  = 256
)

// sources are scripts by file name.
type sources = map[string][]byte

func readScripts(dir string) (sources, error) {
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
		if name := entry.Name(); !strings.EqualFold(filepath.Ext(name), ".yhv") || strings.HasPrefix(name, ".") {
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
	return r
}

// poll returns the folder's scripts, or why they are refused, if they have changed.
func (w *scriptWatch) poll() (scripts *cast.Scripts, changed bool, err error) {
	now := w.read()
	settled := now.same(w.seen)
	if w.seen = now; !settled || now.same(w.loaded) {
		return nil, false, nil
	}
	if w.loaded = now; now.err != nil {
		return nil, true, now.err
	}
	scripts, err = cast.Compile(now.sources)
	return scripts, true, err
}

// WatchScripts reloads a folder's scripts whenever one is saved, until the server closes. "" watches nothing.
func (s *Server) WatchScripts(dir string) {
	if dir == "" {
		return
	}
	watch := &scriptWatch{dir: dir}
	watch.loaded = watch.read()
	s.running.Go(func() {
		ticker := time.NewTicker(scriptsPoll)
		defer ticker.Stop()
		for {
			select {
			case <-s.stop:
				return
			case <-ticker.C:
			}
			if scripts, changed, err := watch.poll(); changed {
				s.Do(func(h *host.Host) { h.Reload(scripts, err) })
			}
		}
	})
}
