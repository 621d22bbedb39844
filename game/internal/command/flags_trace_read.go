//go:build !js

package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"deadreckon/game/internal/cli"
	"deadreckon/net/lab/trace"
)

// loadTrace is trace.Load, with progress for a large file.
func loadTrace(path string, options trace.Options, stderr io.Writer) (t *trace.Trace, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		source := newProgressReader(file, cli.Quote(path), func(task string) meter { return cli.NewProgress(stderr, task) })
		if info, err := file.Stat(); err == nil {
			source.size = info.Size()
		}
		t, err = trace.Read(source, options)
		source.progress.Clear()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cli.Quote(path), err)
	}
	return t, nil
}

// meter is a cli.Progress.
type meter interface {
	Show(done float64)
	Clear()
}

// progressReader shows each pass over a file as a task of its own.
type progressReader struct {
	file       io.ReadSeeker
	name       string
	begin      func(task string) meter
	progress   meter
	size, done int64
}

func newProgressReader(file io.ReadSeeker, name string, begin func(task string) meter) *progressReader {
	return &progressReader{file: file, name: name, begin: begin, progress: begin("reading " + name)}
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	if r.done += int64(n); r.size > 0 {
		r.progress.Show(float64(r.done) / float64(r.size))
	}
	return n, err
}

// Seek lets the reader go back, to try a flag before it suggests it.
func (r *progressReader) Seek(offset int64, whence int) (int64, error) {
	at, err := r.file.Seek(offset, whence)
	if at < r.done {
		r.progress.Clear()
		r.progress = r.begin("reading " + r.name + " again, to test a guess")
	}
	r.done = at
	return at, err
}
