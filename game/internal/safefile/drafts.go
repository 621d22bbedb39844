package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"
)

// drafts are the outputs that are not yet in their places. The lock is held while one is made or placed.
// atomic.WriteFile would not do for them: a signal must remove a draft, and its name is settled only when it is whole.
var drafts = struct {
	sync.Mutex
	open map[*os.File]bool
}{open: map[*os.File]bool{}}

// draft starts a file beside its target.
func draft(name, target string, perm fs.FileMode) (*File, error) {
	drafts.Lock()
	defer drafts.Unlock()
	beside := filepath.Join(filepath.Dir(target), fmt.Sprintf(".deadreckon-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its folder is missing: %w", fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	drafts.open[file] = true
	return &File{file: file, name: name, target: target}, nil
}

// place gives a draft its target's name.
func (f *File) place() error {
	drafts.Lock()
	defer drafts.Unlock()
	if f.makeWay != nil {
		if err := f.makeWay(); err != nil {
			return err
		}
	}
	err := atomic.ReplaceFile(f.file.Name(), f.target)
	if f.placed = err == nil; f.placed {
		delete(drafts.open, f.file)
	}
	return describe(f.name, err)
}

func (f *File) removeDraft() {
	drafts.Lock()
	defer drafts.Unlock()
	os.Remove(f.file.Name())
	delete(drafts.open, f.file)
}

// Abandon removes every unfinished file, for a program that is about to end.
// Whatever then starts, finishes or discards a file waits for that end.
func Abandon() {
	drafts.Lock()
	for file := range drafts.open {
		file.Close() // Windows cannot remove an open file
		os.Remove(file.Name())
	}
}
