//go:build !js

package game

import (
	"fmt"
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/transport"
)

// traceFlags say how to read a trace file.
type traceFlags struct {
	options      trace.Options
	milliseconds bool
}

func addTraceFlags(flags *cli.Flags) *traceFlags {
	t := &traceFlags{}
	flags.Float64Var(&t.options.Body, "body", trace.Body, "a player's `width` in the trace's units")
	flags.BoolVar(&t.milliseconds, "ms", false, "the trace's times are in milliseconds")
	flags.Float64Var(&t.options.Rate, "time-rate", 0, "the trace's times count `N` to a second, as ticks do")
	flags.BoolVar(&t.options.YUp, "y-up", false, "the trace's y points up, so the ground is x and z")
	flags.StringVar(&t.options.Columns, "columns", "", "the trace's uncommon headings, as a `list` like t=stamp,id=who,x=east,y=north")
	flags.StringVar(&t.options.Decimal, "decimal", "", "the trace's decimal `mark`, . or , where its numbers do not show it")
	return t
}

// load reads a trace, and passes on the reader's doubts.
func (t *traceFlags) load(path string, stderr io.Writer) (*trace.Trace, error) {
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
	loaded, err := trace.Load(path, options)
	if err != nil {
		return nil, err
	}
	for _, note := range loaded.Notes {
		fmt.Fprintf(stderr, "%s: note: %s\n", path, note)
	}
	return loaded, nil
}

// measureFlags are what lab score and lab report share.
type measureFlags struct {
	*traceFlags
	setting lab.Setting
	setup   lab.Setup
	network func(fallback string) (transport.Conditions, error)
	json    bool
}

func addMeasureFlags(flags *cli.Flags) *measureFlags {
	m := &measureFlags{traceFlags: addTraceFlags(flags), network: networkFlags(flags)}
	flags.DurationVar(&m.setting.Converge, "converge", lab.DefaultConverge, "T, the `time` a copy takes to reach a new line; 0 snaps")
	flags.Float64Var(&m.setting.Radius, "radius", 0, "R, the observer's sensitive radius in `cells`, a body being 30 (default 325)")
	flags.Uint64Var(&m.setup.Seed, "seed", 1, "the `number` that decides the network's losses and delays")
	flags.BoolVar(&m.json, "json", false, "print one JSON object")
	return m
}

// check validates the flags once they are parsed.
func (m *measureFlags) check() (err error) {
	if err := m.setting.Validate(); err != nil {
		return cli.Usagef("%v", err)
	}
	m.setup.Network, err = m.network("none")
	return err
}
