package recording

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/world"
)

const defaultDirLimit = 1e9

// Options say where demos go. The zero value records nothing.
type Options struct {
	File     string // one demo of the whole match
	Dir      string // a demo of each round
	DirLimit int64  // bytes; 0 is a gigabyte

	Guest  bool     // the host is elsewhere, so the recorder is fed by Follow
	Inputs []string // files that must not be written over
	// Report, if set, is told of a failure when it happens, on another goroutine. Close returns the first too.
	Report func(error)
}

// AddFlags declares -demo, -demos and -demos-limit.
func AddFlags(flags *cli.Flags) *Options {
	o := new(Options)
	flags.StringVar(&o.File, "demo", "", "record the match in this `file`, for deadreckon replay")
	flags.StringVar(&o.Dir, "demos", "", "record each round in a file of its own in this `folder`")
	flags.Func("demos-limit", "`megabytes` that -demos may use; the oldest of its files are deleted to make room (default 1000)", func(text string) error {
		megabytes, err := strconv.ParseFloat(text, 64)
		if err != nil || !(megabytes >= 0.01 && megabytes <= 1e9) {
			return errors.New("it takes a number of megabytes, 0.01 or more, such as 500")
		}
		o.DirLimit = int64(megabytes * 1e6)
		return nil
	})
	return o
}

// Start checks that the demos can be written, and starts a recorder. That is nil if none is asked for.
func (o Options) Start() (*Recorder, error) {
	var sinks []sink
	if o.DirLimit != 0 && o.Dir == "" {
		return nil, cli.Usagef("-demos-limit goes with -demos")
	}
	if o.File != "" {
		if err := checkFile(o.File, demo.Is, o.Inputs); err != nil {
			return nil, err
		}
		sinks = append(sinks, &demoFile{file: file{path: o.File}})
	}
	if o.Dir != "" {
		if err := safefile.CheckDir(o.Dir); err != nil {
			return nil, fmt.Errorf("cannot record: %w", err)
		}
		if o.DirLimit == 0 {
			o.DirLimit = defaultDirLimit
		}
		sinks = append(sinks, &folder{dir: o.Dir, limit: o.DirLimit})
	}
	if sinks == nil {
		return nil, nil
	}
	origin := demo.FromHost
	if o.Guest {
		origin = demo.FromGuest
	}
	return newRecorder(origin, nil, o.Report, sinks...), nil
}

// Finish is Close, but also says on w where the demo is, and where an earlier one went.
func (r *Recorder) Finish(w io.Writer) error {
	if err := r.Close(); err != nil || r == nil {
		return err
	}
	for _, s := range r.spools {
		if f, ok := s.sink.(*demoFile); ok && f.out == nil {
			fmt.Fprintf(w, "nothing was played, so %q was not written\n", f.path)
		} else if ok {
			f.tellKept(w)
			fmt.Fprintf(w, "recorded %.0f s; watch it with: deadreckon replay %q\n", world.Duration(f.frames).Seconds(), f.path)
		}
	}
	return nil
}

func (f *file) tellKept(w io.Writer) {
	if f.keptAs != "" {
		fmt.Fprintf(w, "the earlier %q is kept as %q\n", f.path, f.keptAs)
	}
}
