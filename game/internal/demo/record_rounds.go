package demo

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"deadreckon/game/internal/safefile"
)

// FileName names a round's demo by when it began, its level and its mode.
func FileName(began time.Time, round *Round) string {
	plain := func(name string) string {
		const longest = 24
		name = strings.Trim(notPlain.ReplaceAllString(strings.ToLower(name), "_"), "_")
		return name[:min(len(name), longest)]
	}
	return fmt.Sprintf("%s-%s-%s%s", began.Format("2006-01-02-150405"), plain(round.Level.Name), plain(string(round.Rules.Mode)), Ext)
}

var (
	notPlain = regexp.MustCompile(`[^a-z0-9]+`)
	// roundFile matches the names that a match's rounds are given.
	roundFile = regexp.MustCompile(`^\d{4}-\d\d-\d\d-\d{6}-[a-z0-9_]*-[a-z0-9_]*(-room\d+)?-round\d+(\.\d+)*\.demo$`)
)

// rounds is a sink that keeps a demo of each round in a folder.
type rounds struct {
	folder  *Folder
	name    string // of the file; if empty, each is named by its round
	room    string // what comes before the round's number in such a name
	current *demoFile
}

func (r *rounds) write(p piece) (err error) {
	if p.round != nil {
		err = r.close()
		name := r.name
		if name == "" {
			name = fmt.Sprintf("%s%s-round%03d%s", strings.TrimSuffix(FileName(time.Now(), p.round), Ext), r.room, p.round.Number, Ext)
			r.folder.survey() // its owner, or another host, may have moved demos in or out
		}
		r.current = &demoFile{file: file{output: safefile.MadeUp(filepath.Join(r.folder.dir, name))[0]}}
	}
	if r.current == nil || r.current.failed {
		return err
	}
	size := len(p.start) + len(p.data)
	if p.round != nil {
		size += len(End())
	}
	if fits, news := r.folder.take(int64(size)); !fits {
		r.current.failed = true
		return errors.Join(err, news)
	}
	return errors.Join(err, r.current.write(p))
}

func (r *rounds) sync() {
	if r.current != nil {
		r.current.sync()
	}
}

func (r *rounds) close() error {
	if r.current == nil || r.current.out == nil {
		return nil
	}
	err := r.current.close()
	r.folder.add(r.current.out.Name())
	return err
}

func (r *rounds) tell(w io.Writer) {
	if r.folder.TellDeleted(w); r.current != nil {
		r.current.file.tell(w, "the last round", watchWith)
	}
}
