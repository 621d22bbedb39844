//go:build !js

package command

import (
	"flag"
	"fmt"
	"io"
	"slices"

	"deadreckon/game/internal/cli"
	"deadreckon/net/lab/trace"
)

// traceFlags say how to read a trace file.
type traceFlags struct {
	options      trace.Options
	milliseconds bool
	names        []string
}

// addTraceFlags declares them.
func addTraceFlags(all *cli.Flags) *traceFlags {
	t, flags := &traceFlags{}, flag.NewFlagSet("", flag.ContinueOnError)
	flags.Float64Var(&t.options.Body, "body", trace.Body, "a player's `width` in the trace's units")
	flags.BoolVar(&t.milliseconds, "ms", false, "the trace's times are in milliseconds")
	flags.Float64Var(&t.options.Rate, "time-rate", 0, "the trace's times count `N` to a second, as ticks do")
	flags.BoolVar(&t.options.YUp, "y-up", false, "the trace's y points up, so the ground is x and z")
	flags.StringVar(&t.options.Columns, "columns", "", "the trace's columns by heading or number, as a `list` like t=stamp,id=who,x=3,y=4")
	flags.StringVar(&t.options.Decimal, "decimal", "", "the trace's decimal `mark`, . or , where its numbers do not show it")
	flags.BoolVar(&t.options.Height, "height", false, "count the trace's third coordinate too")
	flags.BoolVar(&t.options.Degrees, "degrees", false, "the trace's x and y are longitude and latitude; -body is then in metres")
	flags.BoolVar(&t.options.Split, "split", false, "where a track divides, follow each branch as a player")
	flags.DurationVar(&t.options.Gap, "gap", 0, "a player is absent between rows more than this `time` apart (default 250ms, or three usual steps)")
	flags.VisitAll(func(f *flag.Flag) {
		all.Var(f.Value, f.Name, f.Usage)
		t.names = append(t.names, f.Name)
	})
	return t
}

// Has reports whether a flag is one of these.
func (t *traceFlags) Has(name string) bool { return slices.Contains(t.names, name) }

// Load reads a trace, and passes on the reader's notes.
func (t *traceFlags) Load(path string, stderr io.Writer) (*trace.Trace, error) {
	options := t.options
	switch err := options.Validate(); {
	case err != nil:
		return nil, cli.Usagef("%v", err)
	case options.Body == 0:
		return nil, cli.Usagef("-body must be a width above 0")
	case t.milliseconds && options.Rate != 0:
		return nil, cli.Usagef("give -ms or -time-rate, not both")
	case t.milliseconds:
		options.Rate = 1000
	}
	loaded, err := loadTrace(path, options, stderr)
	if err != nil {
		return nil, err
	}
	printTraceNotes(stderr, path, loaded)
	return loaded, nil
}

// printTraceNotes tells what was skipped or looks doubtful in a trace.
func printTraceNotes(stderr io.Writer, path string, t *trace.Trace) {
	for _, note := range t.Notes {
		fmt.Fprintf(stderr, "%s: note: %s\n", cli.Quote(path), note)
	}
}
