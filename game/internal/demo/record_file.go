package demo

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/world"
)

const watchWith = "watch it with: deadreckon replay"

var demoKind = safefile.Kind{Name: "a demo", Is: Is, Kept: true}

// file is a sink that adds to one file. It makes the file on the first write, so a game that fails to start changes nothing.
type file struct {
	output safefile.Output
	out    *safefile.File // nil until the file is in its place
	failed bool
}

func (f *file) write(p piece) error {
	if f.failed {
		return nil
	}
	err := p.err
	switch {
	case err != nil:
	case f.out == nil:
		err = f.begin(slices.Concat(p.start, p.data))
	default:
		_, err = f.out.Write(p.data)
	}
	switch f.failed = err != nil; {
	case !f.failed:
		return nil
	case f.out == nil:
		return fmt.Errorf("nothing is recorded: %w", err)
	}
	return fmt.Errorf("the recording in %q is cut short: %w", f.out.Name(), err)
}

func (f *file) begin(data []byte) error {
	out, err := f.output.Create()
	if err != nil {
		return err
	}
	if _, err = out.Write(data); err == nil {
		err = out.Publish()
	}
	if err != nil {
		out.Discard()
		return err
	}
	f.out = out
	return nil
}

// tell says what a closed file holds, and gives the command that opens it where it is now.
func (f *file) tell(w io.Writer, holds, command string) {
	if f.out == nil {
		if !f.failed {
			fmt.Fprintf(w, "nothing was played, so %q was not written\n", f.output.Name)
		}
		return
	}
	f.out.TellAside(w)
	switch name, found := f.out.Find(); {
	case f.failed: // its error says what became of it
	case found:
		fmt.Fprintf(w, "recorded %s; %s %q\n", holds, command, name)
	default:
		fmt.Fprintf(w, "recorded %s, but the file has since been moved or deleted\n", holds)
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
		return fmt.Errorf("the recording in %q may be cut short: %w", f.out.Name(), err)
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
	if f.bytes > MaxBytes-headroom || f.frames > MaxFrames || f.rounds > MaxRounds || f.noteWeight > MaxNoteWeight {
		p.err = errors.New("it reached the limit of one demo; -demos DIR keeps a file for each round")
	}
	return f.file.write(p)
}

func (f *demoFile) tell(w io.Writer) {
	f.file.tell(w, fmt.Sprintf("%.0f s", world.Duration(f.frames).Seconds()), watchWith)
}

func (f *demoFile) close() (err error) {
	if f.out != nil {
		err = f.file.write(piece{data: End()})
	}
	return errors.Join(err, f.file.close())
}
