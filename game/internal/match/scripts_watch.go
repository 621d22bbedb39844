package match

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"deadreckon/game/internal/scripting"
)

const (
	// PollInterval is how often to call ScriptWatch.Poll.
	PollInterval = 250 * time.Millisecond

	// stillPolls is how long files are read after their sizes and dates last changed.
	// Some disks keep dates to two seconds, so a second save may change neither.
	stillPolls = int(3 * time.Second / PollInterval)
)

// ScriptWatch notices saves. It acts on a change only once it has seen it
// twice, since editors save by truncating or renaming.
type ScriptWatch struct {
	dir          string
	files        []string // modes from outside the folder
	loaded, seen reading
	listed       scriptFiles
	still        int // polls for which the list has not changed
}

// WatchScripts watches a folder, which may be "", and the other files that the scripts were loaded from.
// It starts from the files as they are now, and returns nil if there are none to watch.
func WatchScripts(dir string, loaded *scripting.Scripts) *ScriptWatch {
	files := slices.DeleteFunc(loaded.Files(), func(file string) bool { return dir != "" && filepath.Dir(file) == filepath.Clean(dir) })
	if dir == "" && len(files) == 0 {
		return nil
	}
	w := &ScriptWatch{dir: dir, files: files}
	w.loaded = w.read()
	return w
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
func (w *ScriptWatch) read() (r reading) {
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

// Poll returns the folder's scripts, or why they are refused, if they have changed.
func (w *ScriptWatch) Poll() (scripts *scripting.Scripts, changed bool, err error) {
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
