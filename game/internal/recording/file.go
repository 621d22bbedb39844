package recording

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/safefile"
)

// file is a sink that adds to one file. It makes the file on the first write,
// so a game that fails to start changes nothing, and it moves an earlier
// recording aside, so nothing is ever written over.
type file struct {
	path   string
	out    *safefile.File
	failed bool
	keptAs string // where an earlier recording went
}

// checkFile refuses a path that cannot be written, or that holds anything but an earlier recording.
func checkFile(path string, isRecording func(start []byte) bool, inputs []string) error {
	if err := safefile.Check([]string{path}, inputs...); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	start, err := safefile.ReadFile(path, 16)
	if err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	if !isRecording(start) {
		return fmt.Errorf("cannot record: %q exists and is not a recording; name another file", path)
	}
	return nil
}

func (f *file) write(p piece) error {
	if f.failed {
		return nil
	}
	err := p.err
	switch {
	case err != nil:
	case f.out == nil:
		err = f.begin(append(p.start[:len(p.start):len(p.start)], p.data...))
	default:
		_, err = f.out.Write(p.data)
	}
	if f.failed = err != nil; f.failed {
		return fmt.Errorf("the recording in %q is cut short: %w", f.path, err)
	}
	return nil
}

func (f *file) begin(data []byte) error {
	out, err := safefile.Create(f.path, 0o666)
	if err != nil {
		return err
	}
	if _, err = out.Write(data); err == nil {
		err = f.moveAside()
	}
	if err == nil {
		err = out.Publish()
	}
	if err != nil {
		out.Discard()
		return err
	}
	f.out = out
	return nil
}

// moveAside renames an earlier F.ext to the first free of F.1.ext, F.2.ext and so on.
func (f *file) moveAside() error {
	path, err := filepath.EvalSymlinks(f.path)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	aside := freeName(path)
	if err = os.Rename(path, aside); err == nil {
		f.keptAs = aside
	}
	return err
}

// freeName returns path if nothing has that name, and else the first free of F.1.ext, F.2.ext and so on.
func freeName(path string) string {
	ext, free := filepath.Ext(path), path
	for n := 1; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, ext), n, ext)
	}
}

func (f *file) sync() {
	if f.out != nil && !f.failed {
		f.out.Sync() // a failure shows again in close
	}
}

func (f *file) close() error {
	if f.out == nil {
		return nil
	}
	if err := f.out.Commit(); err != nil && !f.failed {
		return fmt.Errorf("the recording in %q may be cut short: %w", f.path, err)
	}
	return nil
}

// demoFile is a file that keeps within a demo's limits, and is marked complete when it is closed.
type demoFile struct {
	file
	bytes, frames, rounds, noteWeight int
}

func (f *demoFile) write(p piece) error {
	const headroom = 1 << 12 // for the start and the end
	f.bytes, f.frames, f.noteWeight = f.bytes+len(p.data), f.frames+p.frames, f.noteWeight+p.noteWeight
	if p.round != nil {
		f.rounds++
	}
	if f.bytes > demo.MaxBytes-headroom || f.frames > demo.MaxFrames || f.rounds > demo.MaxRounds || f.noteWeight > demo.MaxNoteWeight {
		p.err = errors.New("it reached the limit of one demo; -demos DIR keeps a file for each round")
	}
	return f.file.write(p)
}

func (f *demoFile) close() (err error) {
	if f.out != nil {
		err = f.file.write(piece{data: demo.End()})
	}
	return errors.Join(err, f.file.close())
}
