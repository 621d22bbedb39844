package demo

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/safefile"
)

const defaultDirLimit = 1e9

// Folder keeps the demos in a folder within a limit. It counts and deletes only files
// with names that it could have given, so renaming a demo keeps it. It is safe for concurrent use.
type Folder struct {
	dir      string
	limit    int64
	deletes  bool           // the user gave the limit
	ownNames *regexp.Regexp // besides roundFile; may be nil
	tell     func(string)

	mu      sync.Mutex
	older   []fs.FileInfo // oldest first
	used    int64
	full    bool // and that has been said
	deleted int
	freed   int64
}

// OpenFolder checks that Dir can be written in. The result is nil if there is no Dir.
// ownNames, unless it is nil, matches the names that [Folder.Record] will be given.
func (o RecordOptions) OpenFolder(ownNames *regexp.Regexp) (*Folder, error) {
	if o.Dir == "" && o.DirLimit != 0 {
		return nil, cli.Usagef("-demos-limit goes with -demos")
	} else if o.Dir == "" {
		return nil, nil
	}
	if err := safefile.CheckDir(o.Dir); err != nil {
		return nil, err
	}
	f := &Folder{dir: o.Dir, limit: cmp.Or(o.DirLimit, defaultDirLimit), deletes: o.DirLimit != 0, ownNames: ownNames, tell: o.Tell}
	f.survey()
	return f, nil
}

// Record starts a recorder of one round, as a file in the folder. Several may run at once. Its Close returns any failure.
func (f *Folder) Record(name string) *Recorder {
	return newRecorder(FromHost, nil, nil, &rounds{folder: f, name: name})
}

// RecordRoom starts a recorder of each round of one of a server's rooms. Report is as in RecordOptions. A nil Folder gives nil.
func (f *Folder) RecordRoom(number int, report func(error)) *Recorder {
	if f == nil {
		return nil
	}
	r := newRecorder(FromHost, nil, report, &rounds{folder: f, room: fmt.Sprint("-room", number)})
	r.spools[0].setLimit(maxRoomBacklog)
	return r
}

// TellDeleted says on w how much has been deleted in all, if anything has.
func (f *Folder) TellDeleted(w io.Writer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.deleted > 0 {
		fmt.Fprintf(w, "-demos-limit deleted %d of the demos in %q, %s in all\n", f.deleted, f.dir, megabytes(f.freed))
	}
}

func (f *Folder) survey() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.older, f.used = nil, 0
	entries, _ := os.ReadDir(f.dir) // if it cannot be read, making the file fails and says so
	for _, entry := range entries {
		own := roundFile.MatchString(entry.Name()) || f.ownNames != nil && f.ownNames.MatchString(entry.Name())
		if info, err := entry.Info(); own && err == nil && info.Mode().IsRegular() {
			f.older, f.used = append(f.older, info), f.used+info.Size()
		}
	}
	slices.SortStableFunc(f.older, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
}

// add lists a finished demo, whose bytes have been taken already.
func (f *Folder) add(path string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if info, err := os.Lstat(path); err == nil {
		f.older = append(f.older, info)
	}
}

// take finds room for some bytes. If there is none, news says so, once until there has been room again.
func (f *Folder) take(bytes int64) (fits bool, news error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for ; f.deletes && f.used+bytes > f.limit && len(f.older) > 0; f.older = f.older[1:] {
		f.delete(f.older[0])
	}
	wasFull := f.full
	switch f.full = f.used+bytes > f.limit; {
	case !f.full:
		f.used += bytes
		return true, nil
	case wasFull:
		return false, nil
	case f.deletes:
		return false, fmt.Errorf("the recording of this round has stopped: it does not fit in %q under the -demos-limit of %s", f.dir, megabytes(f.limit))
	}
	return false, fmt.Errorf("recording has stopped: the demos in %q have reached the limit of %s. Nothing was deleted; "+
		"move some away, or give -demos-limit MB to have the oldest deleted", f.dir, megabytes(f.limit))
}

func (f *Folder) delete(old fs.FileInfo) {
	path := filepath.Join(f.dir, old.Name())
	switch err := safefile.Remove(path); {
	case errors.Is(err, fs.ErrNotExist):
		f.used -= old.Size()
	case err == nil:
		f.used, f.deleted, f.freed = f.used-old.Size(), f.deleted+1, f.freed+old.Size()
		if f.tell != nil {
			f.tell(fmt.Sprintf("deleted %q (%s) to stay within -demos-limit", path, megabytes(old.Size())))
		}
	}
}

func megabytes(bytes int64) string {
	return strconv.FormatFloat(math.Ceil(float64(bytes)/1e3)/1e3, 'f', -1, 64) + " MB"
}
