// Package safefile writes files so that nothing is lost.
//
// A file is written beside its final name and renamed when it is whole, so a
// failed write leaves the old one as it was. [Check] finds, before the work
// starts, an output that cannot be written or that is one of the inputs.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// File is an output that replaces its target only on Commit. A target that is
// not a regular file, such as a pipe or /dev/stdout, is written directly.
type File struct {
	file   *os.File
	name   string // as the user gave it
	target string // with links followed; "" if file is the target itself
	placed bool   // file has the target's name
	closed bool
}

// Create starts a file that will have the given name. A link is followed, and
// a file that is replaced keeps its permissions; a new one gets perm, less the umask.
func Create(name string, perm fs.FileMode) (*File, error) {
	f, err := create(name, perm)
	return f, describe(name, err)
}

func create(name string, perm fs.FileMode) (*File, error) {
	old, err := os.Stat(name)
	switch {
	case name == "":
		return nil, errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errors.New("it is a folder")
	case isStream(old):
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return &File{file: file, name: name, placed: true}, err
	default:
		// A rename would get round the old file's being read-only.
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		file.Close()
		perm = old.Mode().Perm()
	}
	target := resolve(name)
	beside := filepath.Join(filepath.Dir(target), fmt.Sprintf(".deadreckon-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its folder is missing: %w", fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	if old != nil {
		_ = file.Chmod(perm) // undoes the umask, where the file system has modes
	}
	return &File{file: file, name: name, target: target}, nil
}

// isStream reports whether a file must be written in place: a device, a pipe,
// or a file that this process's output already goes to.
func isStream(info fs.FileInfo) bool {
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if other, err := standard.Stat(); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return !info.Mode().IsRegular()
}

// resolve returns the absolute name that links lead to, whether or not a file is there.
func resolve(name string) string {
	const maxLinks = 40
	for range maxLinks {
		dir, base := filepath.Split(name)
		if real, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = real
		}
		name = filepath.Join(dir, base)
		next, err := os.Readlink(name)
		if err != nil {
			break
		}
		if name = next; !filepath.IsAbs(next) {
			name = dir + string(filepath.Separator) + next
		}
	}
	if absolute, err := filepath.Abs(name); err == nil {
		return absolute
	}
	return name
}

// describe names the user's file in an error, in place of the temporary one.
func describe(name string, err error) error {
	if err == nil {
		return nil
	}
	switch e := err.(type) {
	case *fs.PathError:
		err = e.Err
	case *os.LinkError:
		err = e.Err
	}
	return fmt.Errorf("cannot write %q: %w", name, err)
}

// Write implements io.Writer. It does not buffer.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, describe(f.name, err)
}

// Sync waits until what has been written is on the disk.
func (f *File) Sync() error {
	if f.target == "" {
		return nil
	}
	return describe(f.name, f.file.Sync())
}

// Publish puts the file in its place now, and leaves it open for more. It is
// for recordings, which must survive a crash once their first part is written.
func (f *File) Publish() error {
	if f.placed {
		return nil
	}
	// Windows cannot rename an open file.
	if err := f.Commit(); err != nil {
		return err
	}
	file, err := os.OpenFile(f.target, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		f.file, f.closed = file, false
	}
	return describe(f.name, err)
}

// Commit closes the file and puts it in its place. If that fails, the old file is kept.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.Sync(); err != nil {
		return err
	}
	f.closed = true
	err := f.file.Close()
	if err == nil && !f.placed {
		err = os.Rename(f.file.Name(), f.target)
		f.placed = err == nil
	}
	return describe(f.name, err)
}

// Discard closes the file, and removes it unless it is in its place. It is safe to defer.
func (f *File) Discard() {
	if !f.closed {
		f.closed = true
		f.file.Close()
	}
	if !f.placed {
		os.Remove(f.file.Name())
	}
}

// Write replaces a file with what write produces, or leaves it as it was.
func Write(name string, write func(io.Writer) error) error {
	f, err := Create(name, 0o666)
	if err != nil {
		return err
	}
	defer f.Discard()
	buffered := bufio.NewWriter(f)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	return f.Commit()
}

// WriteFile is like os.WriteFile, but a failure leaves the old file as it was.
func WriteFile(name string, data []byte, perm fs.FileMode) error {
	f, err := Create(name, perm)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}
