package safefile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"deadreckon/game/internal/safefile"
)

var notes = safefile.Kind{Name: "a note", Is: func(start []byte) bool { return strings.HasPrefix(string(start), "old") }}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, name, want string, files int) {
	t.Helper()
	got, _ := os.ReadFile(name)
	if entries, _ := os.ReadDir("."); string(got) != want || len(entries) != files {
		t.Errorf("%s holds %q, want %q; the folder has %v, want %d files", name, got, want, entries, files)
	}
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	full := errors.New("disk full")
	_, err := notes.Given("out").Write(func(w io.Writer) error {
		w.Write(make([]byte, 1<<16))
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	expect(t, "out", "old", 1)
}

func TestALinkIsFollowedAndTheModeKept(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	must(t, os.Symlink("out", "link"))
	must(t, os.Symlink("new", "dangling"))
	must(t, safefile.WriteFile("link", []byte("a")))
	must(t, safefile.WriteFile("dangling", []byte("b")))
	expect(t, "out", "a", 4)
	expect(t, "new", "b", 4)
	if info, _ := os.Stat("out"); info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestAPublishedFileGrowsInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	f, err := notes.Given("out").Create()
	must(t, err)
	io.WriteString(f, "head ")
	expect(t, "out", "", 1)
	must(t, f.Publish())
	io.WriteString(f, "tail")
	f.Discard()
	expect(t, "out", "head tail", 1)
}

func TestCheckFindsABadOutputBeforeTheWork(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", []byte("data"), 0o666))
	must(t, os.Symlink("in", "soft"))
	must(t, os.Link("in", "hard"))
	must(t, os.Symlink(".", "here"))
	for outputs, want := range map[string]string{
		"in": "is the input", "./soft": "is the input", "hard": "is the input", "here/in": "is the input",
		"a here/a": "also the output", "none/a": "folder is missing", "here": "is a folder", "in/a": "not a directory",
	} {
		if err := safefile.Check(strings.Fields(outputs), "", "in"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", outputs, err, want)
		}
	}
	must(t, safefile.Check([]string{"a", "", "b", os.DevNull}, "in"))
	expect(t, "in", "data", 4)
}

func TestReadFileStopsAtItsLimitAndRefusesAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("in", []byte("abcdef"), 0o600))
	if got, err := safefile.ReadFile("in", 4); string(got) != "abcd" || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
	if _, err := safefile.ReadFile(".", 4); err == nil || err.Error() != ". is not a file" {
		t.Errorf("a folder gave %v", err)
	}
	if _, err := safefile.ReadFile("missing", 4); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestAFileThatComesDuringTheWorkIsKept(t *testing.T) {
	t.Chdir(t.TempDir())
	arrive := func(w io.Writer) error {
		io.WriteString(w, "new")
		return os.WriteFile("out", []byte("theirs"), 0o666)
	}
	if _, err := notes.Given("out").Write(arrive); !errors.Is(err, safefile.ErrOtherKind) {
		t.Errorf("got %v", err)
	}
	expect(t, "out", "theirs", 1)
	must(t, os.Remove("out"))
	written, err := safefile.MadeUp("out")[0].Write(arrive)
	must(t, err)
	expect(t, "out", "theirs", 2)
	expect(t, written.Name(), "new", 2)
}

func TestWritersOfOneMadeUpNameEachGetAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	output := safefile.MadeUp("out.txt")[0]
	names := make([]string, 32)
	var writers sync.WaitGroup
	for i := range names {
		writers.Go(func() {
			if written, err := output.WriteBytes(fmt.Append(nil, i)); err == nil {
				names[i] = written.Name()
			}
		})
	}
	writers.Wait()
	for i, name := range names {
		expect(t, name, fmt.Sprint(i), len(names))
	}
}
