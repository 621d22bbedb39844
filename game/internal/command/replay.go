//go:build !js

package command

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/safefile"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/clip"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/viewer"
	"deadreckon/net/lab/trace"
)

const defaultClip = 5 * time.Second

var clipKind = safefile.Kind{Name: "a GIF", Is: func(start []byte) bool { return bytes.HasPrefix(start, []byte("GIF8")) }}

type replayFlags struct {
	*cli.Flags
	json, mute       bool
	csv, gif         string
	from, length     time.Duration
	as, vs, overlays string
	side             *sideFlags
}

func newReplayFlags(help io.Writer) *replayFlags {
	f := &replayFlags{Flags: cli.New("replay", "FILE [flags]\n\nIt opens a window, unless -json, -csv or -gif is given.", help), length: defaultClip}
	f.BoolVar(&f.json, "json", false, "print the match's summary")
	f.StringVar(&f.csv, "csv", "", "write every avatar's true path to this CSV `file`, for deadreckon lab")
	f.StringVar(&f.gif, "gif", "", "write a clip to this GIF `file`")
	f.Func("from", "the `time` to start from, such as 90s or 1:30", timeInto(&f.from))
	f.Func("for", fmt.Sprintf("the `length` of the clip, up to %v (default %v), or of the CSV (default all)", clip.MaxLength, defaultClip), timeInto(&f.length))
	f.StringVar(&f.as, "as", "", "watch as this `player`, or as host or spectator")
	f.StringVar(&f.vs, "vs", "", "show a second view beside the first, which differs by these `flags`, such as \"-algo sdr -net poor\"")
	f.StringVar(&f.overlays, "overlays", "", "all, none, or a `list` such as 1,2,4 (default those last used)")
	f.BoolVar(&f.mute, "mute", false, "start with the sound off")
	f.side = addSideFlags(f.Flags)
	return f
}

// timeInto reads a time as Go writes it, as the timeline does, or as plain seconds.
func timeInto(into *time.Duration) func(string) error {
	return func(text string) (err error) {
		if minutes, seconds, found := strings.Cut(text, ":"); found {
			text = minutes + "m" + seconds + "s"
		} else if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		if *into, err = time.ParseDuration(text); err != nil || *into < 0 {
			return errors.New("it takes a time from the start, such as 90s, 1m30s or 1:30")
		}
		return nil
	}
}

// check refuses a flag that would otherwise be ignored in silence.
func (f *replayFlags) check(files []string) error {
	window := !f.json && f.csv == "" && f.gif == ""
	for _, name := range []string{"csv", "gif"} {
		if f.Given(name) && f.Lookup(name).Value.String() == "" {
			return cli.Usagef("-%s takes the name of a file", name)
		}
	}
	switch {
	case len(files) != 1:
		return cli.Usagef("give one demo, such as: deadreckon replay match.demo (record one with play -demo, serve -demo or sim -demo)")
	case !window && (f.Given("overlays") || f.Given("mute")):
		return cli.Usagef("-overlays and -mute are for the window, which -json, -csv and -gif do not open")
	case !window && f.gif == "" && (f.Given("as") || f.Given("vs") || f.side.given()):
		return cli.Usagef("-json and -csv give the match as it was recorded; a view's flags go with -gif or the window")
	case f.gif == "" && f.csv == "" && (f.Given("for") || f.json && f.Given("from")):
		return cli.Usagef("-for goes with -gif or -csv, and -from with those or the window")
	case f.length == 0 || f.gif != "" && f.length > clip.MaxLength:
		return cli.Usagef("-for must be above 0, and for a clip at most %v", clip.MaxLength)
	}
	return safefile.CheckOutputs([]safefile.Output{demo.TraceKind.Given(f.csv), clipKind.Given(f.gif)}, files[0])
}

// runReplay shows a demo, or writes its summary, its trace or a clip.
func runReplay(args []string, stdout, stderr io.Writer) error {
	f := newReplayFlags(stdout)
	files, err := f.Files(args)
	if err != nil {
		return err
	}
	if err := f.check(files); err != nil {
		return err
	}
	d, err := demo.Load(files[0])
	if errors.Is(err, demo.ErrNotDemo) {
		return fmt.Errorf("%w; to watch a CSV trace, use deadreckon play -trace FILE", err)
	} else if err != nil {
		return err
	}
	if f.from >= d.Length() {
		return fmt.Errorf("-from %v is past the end of the demo, which lasts %v", f.from, d.Length().Round(time.Second/10))
	}
	views, err := f.views(d)
	if err != nil {
		return err
	}
	if !d.Complete {
		f.Warnf("the demo was cut short, after %v", d.Length().Round(time.Second/10))
	}
	if d.Origin == demo.FromGuest {
		f.Warnf("this is a guest's demo: it holds what that guest saw, not the truth, and its trace only the guest's own path")
	}
	f.PrintWarnings(stderr)
	if !f.json && f.csv == "" && f.gif == "" {
		return f.watch(viewer.Options{Demo: d, Views: views, From: f.from}, stderr)
	}
	return f.export(d, views, stdout, stderr)
}

func (f *replayFlags) export(d *demo.Demo, views []demo.Viewpoint, stdout, stderr io.Writer) (err error) {
	if f.csv != "" {
		written, err := demo.TraceKind.Given(f.csv).Write(func(w io.Writer) error { return cmp.Or(f.writeTrace(w, d), d.Err()) })
		if err != nil {
			return err
		}
		written.TellAside(stderr)
	}
	if f.gif != "" {
		_, err = clipKind.Given(f.gif).Write(func(w io.Writer) error { return cmp.Or(clip.Write(w, d, views, f.from, f.length), d.Err()) })
	}
	if f.json && err == nil {
		err = cli.PrintJSON(stdout, d.Summary())
	}
	return err
}

func (f *replayFlags) writeTrace(w io.Writer, d *demo.Demo) error {
	table, rows := trace.NewWriter(w), 0
	for row := range d.Rows(f.from) {
		if f.Given("for") && row.At >= f.from+f.length {
			break
		}
		if err := table.Write(row); err != nil {
			return err
		}
		rows++
	}
	if rows == 0 {
		return errors.New("the demo holds no true path of any player there")
	}
	return table.Flush()
}

func (f *replayFlags) watch(show viewer.Options, stderr io.Writer) error {
	options := view.Options{Replay: &show, Mute: f.mute, Messages: stderr}
	if f.Given("overlays") {
		shown, err := choice.Parse(f.overlays)
		if err != nil {
			return cli.Usagef("%v", err)
		}
		options.Overlays = &shown
	}
	ctx, stop := cli.UntilInterrupt()
	defer stop()
	return view.Run(ctx, options)
}
