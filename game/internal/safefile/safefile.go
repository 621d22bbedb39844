// Package safefile writes files so that nothing is lost.
//
// A file is written beside its final name and renamed when it is whole, so a
// failed write leaves the old one as it was. What a command writes for its user
// is an [Output], which holds the rule on what may be replaced; [CheckOutputs]
// applies it before the work starts. [WriteFile] is for the program's own files.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// File is an output that replaces its target only on Commit. A target that is
// not a regular file, such as a pipe or /dev/stdout, is written directly.
type File struct {
	file   *os.File
	name   string // as the user gave it
	target string // with links followed; "" if file is the target itself
	placed bool   // file has the target's name
	closed bool

	makeWay func() error // if set, it is called just before the file is placed
	aside   string       // where that moved an earlier file
	final   fs.FileInfo  // as it was closed
}

// create starts a file that will have the given name. A link is followed, and an old file keeps its permissions.
func create(name string) (*File, error) {
	old, err := replaceable(name)
	switch {
	case err != nil:
		return nil, err
	case old == nil:
		return draft(name, resolve(name), 0o666)
	case isStream(old):
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return &File{file: file, name: name, placed: true}, err
	}
	f, err := draft(name, resolve(name), old.Mode().Perm())
	if err == nil {
		_ = f.file.Chmod(old.Mode().Perm()) // undoes the umask, where the file system has modes
	}
	return f, err
}

// replaceable returns the file that has a name, or nil if there is none, unless it may not be written.
func replaceable(name string) (fs.FileInfo, error) {
	old, err := os.Stat(name)
	switch {
	case name == "":
		return nil, errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil || isStream(old) && !old.IsDir():
		return old, err
	case old.IsDir():
		return nil, errors.New("it is a folder")
	}
	// A rename would get round the old file's being read-only.
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return old, file.Close()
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
	if err != nil {
		return describe(f.name, err)
	}
	if info, err := file.Stat(); err != nil || !os.SameFile(info, f.final) {
		file.Close()
		return describe(f.name, errors.New("another program is writing it too"))
	}
	hold(file)
	f.file, f.closed = file, false
	return nil
}

// Commit closes the file and puts it in its place. If that fails, the old file is kept.
func (f *File) Commit() error {
	defer f.Discard()
	f.final, _ = f.file.Stat() // without it, Find finds nothing
	if err := f.Sync(); err != nil {
		return err
	}
	f.closed = true
	if err := f.file.Close(); err != nil || f.placed {
		return describe(f.name, err)
	}
	return f.place()
}

// Discard closes the file, and removes it unless it is in its place. It is safe to defer.
func (f *File) Discard() {
	if !f.closed {
		f.closed = true
		f.file.Close()
	}
	if !f.placed {
		f.removeDraft()
	}
}

// Name returns the name that the file was given, or the one that it took because that was not free.
func (f *File) Name() string { return f.name }

// Find returns the name that a committed file has now: while it grew, another
// program may have moved it aside. It is false if the file has left its folder.
func (f *File) Find() (name string, found bool) {
	isIt := func(name string) bool {
		// A new file may get a deleted one's identity, so the size is compared too.
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, f.final) && info.Size() == f.final.Size()
	}
	if f.target == "" || isIt(f.name) {
		return f.name, true
	}
	dir := filepath.Dir(f.target)
	entries, _ := os.ReadDir(dir) // the folder may be gone too
	for _, entry := range entries {
		if name := filepath.Join(dir, entry.Name()); isIt(name) {
			return name, true
		}
	}
	return "", false
}

// Remove deletes a file, unless some program has published it and is still writing it.
func Remove(name string) error {
	if file, err := os.Open(name); err == nil {
		inUse := hold(file)
		if file.Close(); inUse {
			return fmt.Errorf("%q is still being written", name)
		}
	}
	return os.Remove(name)
}

// WriteFile replaces one of the program's own files, or leaves it as it was. A link is followed,
// and an old file keeps its permissions. Only its owner can read a new one.
func WriteFile(name string, data []byte) error {
	old, err := replaceable(name)
	switch {
	case err != nil:
	case old != nil && isStream(old):
		err = errors.New("it is not a file")
	default:
		err = atomic.WriteFile(resolve(name), bytes.NewReader(data))
	}
	return describe(name, err)
}
