package session

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
)

const (
	scriptsPoll = 250 * time.Millisecond

	// stillPolls is how long files are read after their sizes and dates last changed.
	// Some disks keep dates to two seconds, so a second save may change neither.
	stillPolls = int(3 * time.Second / scriptsPoll)
)

// scriptWatch notices saves. It acts on a change only once it has seen it
// twice, since editors save by truncating or renaming.
type scriptWatch struct {
	dir          string
	files        []string // modes from outside the folder
	loaded, seen reading
	listed       scriptFiles
	still        int // polls for which the list has not changed
}

type reading struct {
	sources sources
	err     error
}

func (r reading) same(other reading) bool {
	return (r.err == nil) == (other.err == nil) && maps.EqualFunc(r.sources, other.sources, bytes.Equal)
}

func (f scriptFile) same(other scriptFile) bool {
	a, b := f.info, other.info
	return f.path == other.path && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}

// read opens no file while all have long been as they are.
func (w *scriptWatch) read() (r reading) {
	listed, err := listScripts(w.dir)
	for _, file := range w.files {
		if err == nil {
			_, err = listed.add(file)
		}
	}
	if w.still++; w.seen.err != nil || !slices.EqualFunc(listed, w.listed, scriptFile.same) {
		w.listed, w.still = listed, 0
	}
	switch {
	case err != nil:
		return reading{err: err}
	case w.still > stillPolls:
		return w.seen
	}
	r.sources, r.err = listed.read()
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
