package recording

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"deadreckon/game/internal/demo"
)

// FileName names a round's demo by when it began, its level and its mode.
func FileName(began time.Time, round *demo.Round) string {
	plain := func(name string) string {
		const longest = 24
		name = strings.Trim(notPlain.ReplaceAllString(strings.ToLower(name), "_"), "_")
		return name[:min(len(name), longest)]
	}
	return fmt.Sprintf("%s-%s-%s%s", began.Format("2006-01-02-150405"), plain(round.Level.Name), plain(string(round.Rules.Mode)), demo.Ext)
}

var (
	notPlain = regexp.MustCompile(`[^a-z0-9]+`)
	// roundFile matches the names that a folder gives. It deletes no other file, so renaming a demo keeps it.
	roundFile = regexp.MustCompile(`^\d{4}-\d\d-\d\d-\d{6}-[a-z0-9_]*-[a-z0-9_]*-round\d+(\.\d+)?\.demo$`)
)

// folder is a sink that keeps a demo of each round, and deletes the oldest to stay within a limit.
type folder struct {
	dir     string
	limit   int64
	current *demoFile
	older   []fs.FileInfo // oldest first
	used    int64
}

func (f *folder) write(p piece) (err error) {
	if p.round != nil {
		err = f.close()
		name := fmt.Sprintf("%s-round%03d%s", strings.TrimSuffix(FileName(time.Now(), p.round), demo.Ext), p.round.Number, demo.Ext)
		f.current = &demoFile{file: file{path: freeName(filepath.Join(f.dir, name))}}
		f.survey()
	}
	if f.current == nil || f.current.failed {
		return err
	}
	if f.used += int64(len(p.start) + len(p.data)); !f.makeRoom() && p.err == nil {
		p.err = fmt.Errorf("it does not fit in the folder's limit of %.3g MB", float64(f.limit)/1e6)
	}
	return errors.Join(err, f.current.write(p))
}

// survey lists the folder anew, since its owner may have moved demos in or out.
func (f *folder) survey() {
	f.older, f.used = nil, int64(len(demo.End()))
	entries, _ := os.ReadDir(f.dir) // if it cannot be read, making the file fails and says so
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && roundFile.MatchString(entry.Name()) {
			f.older, f.used = append(f.older, info), f.used+info.Size()
		}
	}
	slices.SortStableFunc(f.older, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
}

func (f *folder) makeRoom() (enough bool) {
	for ; f.used > f.limit && len(f.older) > 0; f.older = f.older[1:] {
		if err := os.Remove(filepath.Join(f.dir, f.older[0].Name())); err == nil || errors.Is(err, fs.ErrNotExist) {
			f.used -= f.older[0].Size()
		}
	}
	return f.used <= f.limit
}

func (f *folder) sync() {
	if f.current != nil {
		f.current.sync()
	}
}

func (f *folder) close() error {
	if f.current == nil {
		return nil
	}
	return f.current.close()
}
