//go:build !js

package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/game/internal/world"
)

// recordFlags are play's flags for recording a match, and for showing a trace in place of one.
type recordFlags struct {
	flags         *cli.Flags
	demos         *demo.RecordOptions
	record, trace string
	reading       *traceFlags
}

func addRecordFlags(flags *cli.Flags) *recordFlags {
	r := &recordFlags{flags: flags, demos: demo.AddRecordFlags(flags), reading: addTraceFlags(flags)}
	flags.StringVar(&r.record, "record", "", "write every avatar's true path (with -join, your own) to this CSV `file`")
	flags.StringVar(&r.trace, "trace", "", "show this CSV `file` in the replay viewer, instead of a match")
	return r
}

// adjust empties the arena for a trace, and converges as the lab does.
func (r *recordFlags) adjust(m match.Options) match.Options {
	if r.trace == "" {
		return m
	}
	m.Level, m.Stay, m.Mode, m.Bots, m.Drones = cmp.Or(m.Level, "open"), true, world.Rules{}.Spec().Name, 0, 0
	if !r.flags.Given("converge") {
		m.Params = m.Params.With("converge", 0.1)
	}
	return m
}

// start connects the first match to what the flags ask for. Call finish after the window has closed.
func (r *recordFlags) start(o *view.Options, stderr io.Writer) (finish func() error, err error) {
	recorded := r.record != "" || r.demos.File != "" || r.demos.Dir != ""
	switch {
	case r.trace != "" && recorded:
		return nil, cli.Usagef("-trace does not go with -record, -demo or -demos")
	case r.trace != "" && o.Match == nil:
		return nil, cli.Usagef("-trace does not go with -join or -room")
	case r.trace != "":
		return func() error { return nil }, r.showTrace(o, stderr)
	}
	if err := safefile.Check([]string{r.record, r.demos.File}); err != nil {
		return nil, err
	}
	var paths *demo.TraceRecorder
	if r.record != "" {
		if paths, err = demo.StartTrace(r.record); err != nil {
			return nil, err
		}
	}
	r.demos.Guest = o.Join != nil || o.Player.Room != ""
	r.demos.TellOn(stderr)
	demos, err := r.demos.Start()
	switch {
	case err != nil:
		return nil, err
	case o.Match != nil:
		if demos.Attach(&o.Match.Host); paths != nil {
			o.Match.Host.AddObserver(func(h *host.Host) { paths.Record(h.World()) })
		}
	case recorded:
		fmt.Fprintln(stderr, "a guest does not have the truth: -demo records what your screen shows, and -record your own avatar only")
		o.Frame = func(now time.Duration, shown *display.State) {
			if demos.Follow(shown); paths != nil {
				paths.Follow(now, shown.Things())
			}
		}
	}
	return func() (err error) {
		if paths != nil {
			err = paths.Finish(stderr)
		}
		return errors.Join(err, demos.Finish(stderr))
	}, nil
}

// showTrace puts the viewer in the match's place. With -listen the trace is hosted instead, so that others can watch it.
func (r *recordFlags) showTrace(o *view.Options, stderr io.Writer) error {
	loaded, err := r.reading.Load(r.trace, stderr)
	if err != nil {
		return err
	}
	hosted := &o.Match.Host
	hosted.Rules.Endless, hosted.Levels[0].Fixtures = true, nil
	d, err := demo.OfTrace(loaded, hosted.Levels[0], hosted.Rules.Pace, demo.Settings{Reckon: hosted.Reckon, SendRate: hosted.SendRate})
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", r.trace, err)
	case o.Address != "":
		hosted.Director, o.Player.Spectate = demo.Puppets(d), true
	default:
		o.Match, o.Replay = nil, &viewer.Options{Demo: d, Views: []demo.Viewpoint{{Spectator: true, Network: &o.Player.Conditions}}}
	}
	return nil
}
