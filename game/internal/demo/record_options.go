package demo

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/safefile"
)

// RecordOptions say where demos go. The zero value records nothing.
type RecordOptions struct {
	File     string // one demo of the whole match
	Dir      string // a demo of each round
	DirLimit int64  // bytes, kept to by deleting the oldest demos; with 0, recording stops at a gigabyte

	Guest  bool     // the host is elsewhere, so the recorder is fed by Follow
	Inputs []string // files that must not be written over
	// Report, if set, is told of a failure when it happens, on another goroutine. Close returns the first too.
	Report func(error)
	// Tell, if set, is given a line for each demo that is deleted, on another goroutine.
	Tell func(string)
}

// AddRecordFlags declares -demo, -demos and -demos-limit.
func AddRecordFlags(flags *cli.Flags) *RecordOptions {
	o := AddFolderFlags(flags)
	flags.StringVar(&o.File, "demo", "", "record the match in this `file`, for deadreckon replay")
	return o
}

// AddFolderFlags declares only -demos and -demos-limit.
func AddFolderFlags(flags *cli.Flags) *RecordOptions {
	o := new(RecordOptions)
	flags.StringVar(&o.Dir, "demos", "", "record each round in a file of its own in this `folder`")
	flags.Func("demos-limit", "`megabytes` that -demos may use; its oldest demos are deleted to make room (default: delete nothing, and stop recording at 1000)", func(text string) error {
		megabytes, err := strconv.ParseFloat(text, 64)
		if err != nil || !(megabytes >= 0.01 && megabytes <= 1e9) {
			return errors.New("it takes a number of megabytes, 0.01 or more, such as 500")
		}
		o.DirLimit = int64(megabytes * 1e6)
		return nil
	})
	return o
}

// TellOn has failures and deletions said on w as they happen, from another goroutine.
func (o *RecordOptions) TellOn(w io.Writer) {
	o.Report = func(err error) { fmt.Fprintln(w, "deadreckon: the match goes on, but", err) }
	o.Tell = func(line string) { fmt.Fprintln(w, line) }
}

// Start checks that the demos can be written, and starts a recorder. That is nil if none is asked for.
func (o RecordOptions) Start() (*Recorder, error) {
	var sinks []sink
	if o.File != "" {
		output := demoKind.Given(o.File)
		if err := safefile.CheckOutputs([]safefile.Output{output}, o.Inputs...); err != nil {
			return nil, err
		}
		sinks = append(sinks, &demoFile{file: file{output: output}})
	}
	if folder, err := o.OpenFolder(nil); err != nil {
		return nil, err
	} else if folder != nil {
		sinks = append(sinks, &rounds{folder: folder})
	}
	if sinks == nil {
		return nil, nil
	}
	origin := FromHost
	if o.Guest {
		origin = FromGuest
	}
	return newRecorder(origin, nil, o.Report, sinks...), nil
}

// Finish is Close, but also says on w where the demos are.
func (r *Recorder) Finish(w io.Writer) error {
	err := r.Close()
	if r == nil || errors.Is(err, errStuck) {
		return err
	}
	for _, s := range r.spools {
		if told, ok := s.sink.(interface{ tell(io.Writer) }); ok {
			told.tell(w)
		}
	}
	return err
}
