//go:build !js

package game

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/tape"
)

// tapeFlags are play's -record and -trace, and how to read the latter.
type tapeFlags struct {
	record, trace string
	reading       *traceFlags
}

func addTapeFlags(flags *cli.Flags) *tapeFlags {
	t := &tapeFlags{reading: addTraceFlags(flags)}
	flags.StringVar(&t.record, "record", "", "write every avatar's true path (with -join, your own) to this CSV `file`")
	flags.StringVar(&t.trace, "trace", "", "play this CSV `file` back under the overlays, instead of a match")
	return t
}

// open returns the hooks that the flags ask for. Joining says that the host is elsewhere.
func (t *tapeFlags) open(joining bool, stderr io.Writer) (tapeHooks, error) {
	switch {
	case t.record != "" && t.trace != "":
		return tapeHooks{}, cli.Usagef("give -record or -trace, not both")
	case joining && t.trace != "":
		return tapeHooks{}, cli.Usagef("-trace does not go with -join")
	case t.record != "":
		return startRecording(t.record, joining, stderr)
	case t.trace == "":
		return tapeHooks{}, nil
	}
	loaded, err := t.reading.load(t.trace, stderr)
	if err != nil {
		return tapeHooks{}, err
	}
	player, err := tape.NewPlayer(loaded)
	if err != nil {
		return tapeHooks{}, fmt.Errorf("%s: %w", t.trace, err)
	}
	return tapeHooks{director: player.Direct, playback: player}, nil
}

func startRecording(path string, joining bool, stderr io.Writer) (tapeHooks, error) {
	file, err := openRecording(path)
	if err != nil {
		return tapeHooks{}, fmt.Errorf("cannot record: %w", err)
	}
	recorder := tape.NewRecorder(file)
	finish := func() error {
		err := cmp.Or(recorder.Flush(), file.Close())
		if file.keptAs != "" {
			fmt.Fprintf(stderr, "the earlier %s is kept as %s\n", path, file.keptAs)
		}
		if err != nil {
			return fmt.Errorf("the recording in %s is cut short: %w", path, err)
		}
		if recorder.Rows() > 0 {
			fmt.Fprintf(stderr, "recorded %d rows; try: deadreckon lab report %s\n", recorder.Rows(), path)
		}
		return nil
	}
	if joining {
		fmt.Fprintln(stderr, "recording your own avatar only: the others' true paths stay with the host")
		return tapeHooks{follow: recorder.Follow, finish: finish}, nil
	}
	return tapeHooks{witness: recorder.Witness, finish: finish}, nil
}

// recordingFile moves an earlier trace aside, since a person's own log has the
// same header as a recording. It waits for the first row to do so, and a game
// that fails to start changes nothing.
type recordingFile struct {
	file           *os.File
	created, begun bool
	old            bool   // it holds an earlier trace
	keptAs         string // where that went
}

func openRecording(path string) (*recordingFile, error) {
	info, statErr := os.Stat(path)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	f := &recordingFile{file: file, created: errors.Is(statErr, os.ErrNotExist), old: statErr == nil && info.Size() > 0}
	if f.old {
		start := make([]byte, len(recordingStart))
		if file.ReadAt(start, 0); !bytes.Equal(start, []byte(recordingStart)) {
			file.Close()
			return nil, fmt.Errorf("%s exists and is not a recording; name another file", path)
		}
	}
	return f, nil
}

const recordingStart = "t,id,x,y\n"

func (f *recordingFile) Write(p []byte) (int, error) {
	if f.old && !f.begun {
		if err := f.moveAside(); err != nil {
			return 0, err
		}
	}
	f.begun = true
	return f.file.Write(p)
}

// moveAside renames F.csv to the first free of F.1.csv, F.2.csv and so on, and starts it anew.
func (f *recordingFile) moveAside() (err error) {
	path := f.file.Name()
	ext, aside := filepath.Ext(path), ""
	for n := 1; err == nil; n++ {
		aside = fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, ext), n, ext)
		_, err = os.Lstat(aside)
	}
	f.file.Close() // Windows renames no open file
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	f.keptAs = aside
	fresh, err := os.Create(path)
	if err == nil {
		f.file = fresh
	}
	return err
}

func (f *recordingFile) Close() error {
	if err := f.file.Close(); err != nil || f.begun || !f.created {
		return err
	}
	return os.Remove(f.file.Name())
}
