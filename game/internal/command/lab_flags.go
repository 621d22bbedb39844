//go:build !js

package command

import (
	"cmp"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/match"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// measureFlags are what lab score and lab report share.
type measureFlags struct {
	traces  *traceFlags
	setting compare.Setting
	setup   lab.Setup
	json    bool

	flags   *cli.Flags
	params  func(...reckon.Algorithm) (match.Params, error)
	predict func(...reckon.Algorithm) (reckon.Predictor, error)
	network func(fallback string) (transport.Conditions, error)
}

func addMeasureFlags(flags *cli.Flags) *measureFlags {
	m := &measureFlags{traces: addTraceFlags(flags), flags: flags, params: match.AddParamFlags(flags),
		predict: match.AddPredictFlag(flags), network: match.AddNetworkFlags(flags)}
	m.setting = compare.Setting{Algorithm: lab.Algorithms()[0], Converge: compare.DefaultConverge}
	flags.Lookup("converge").DefValue = compare.DefaultConverge.String()
	flags.IntVar(&m.setting.Rate, "rate", 0, "the most rounds of packets to an observer in a second (default: one on any tick)")
	flags.IntVar(&m.setting.TickRate, "tick-rate", 0, "your game's ticks a second (default 60)")
	flags.Uint64Var(&m.setup.Seed, "seed", 1, "the `number` that decides the network's losses and delays")
	flags.BoolVar(&m.json, "json", false, "print one JSON object")
	return m
}

// read completes the setting and the setup once the flags are parsed, for the algorithms that will be measured.
func (m *measureFlags) read(stderr io.Writer, inUse ...reckon.Algorithm) error {
	params, err := m.params(reckon.Algorithms()...)
	if err != nil {
		return err
	}
	for _, p := range reckon.Params() {
		value, given := params[p.Name]
		if !given {
			continue
		}
		m.setting = m.setting.With(p.Name, value)
		// R says what is near, whatever the algorithm.
		if p.Name != "radius" && !slices.ContainsFunc(inUse, func(a reckon.Algorithm) bool { spec, _ := reckon.Lookup(a); return spec.Has(p.Name) }) {
			m.flags.Warnf("-%s is ignored by %s", p.Name, cli.Choices(inUse))
		}
	}
	if m.setting.Predict, err = m.predict(inUse...); err != nil {
		return err
	}
	for _, algorithm := range inUse {
		if err := m.setting.For(algorithm).Validate(); err != nil {
			return cli.Usagef("%v", err)
		}
	}
	if m.setting.Rate == cmp.Or(m.setting.TickRate, reckon.TickRate) {
		m.setting.Rate = 0
	}
	m.setup.Rate = m.setting.Rate
	if m.setup.Network, err = m.network("none"); err == nil {
		m.flags.PrintWarnings(stderr)
	}
	return err
}

// loadMovement reads a table of positions, or the true paths in a demo.
func loadMovement(flags *cli.Flags, traces *traceFlags, path string, stderr io.Writer) (*trace.Trace, error) {
	if !demo.Sniff(path) {
		return traces.Load(path, stderr)
	}
	d, err := demo.Load(path)
	if err != nil {
		return nil, err
	}
	t, err := d.Trace()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cli.Quote(path), err)
	}
	flags.Visit(func(f *flag.Flag) {
		if traces.Has(f.Name) {
			t.Notes = append(t.Notes, "-"+f.Name+" does not apply to a demo")
		}
	})
	printTraceNotes(stderr, path, t)
	return t, nil
}

// inputs returns the files that the flags name.
func (m *measureFlags) inputs() []string {
	return []string{m.flags.Lookup("downlink").Value.String(), m.flags.Lookup("uplink").Value.String()}
}

// setupFlags returns the flags, other than the algorithm's and the trace's, that decide a score.
func (m *measureFlags) setupFlags() (flags []string) {
	if m.setting.TickRate != 0 {
		flags = append(flags, "-tick-rate", strconv.Itoa(m.setting.TickRate))
	}
	if m.setup.Network != (transport.Conditions{}) {
		flags = slices.Concat(flags, match.NetworkFlags(m.setup.Network), []string{"-seed", fmt.Sprint(m.setup.Seed)})
	}
	return flags
}

// conditions says how a result was made. It leaves out how the trace was read,
// so that the same movement gives the same object from any file.
type conditions struct {
	Flags []string `json:"flags"`
}

// repeat returns the trace flags that were given, and the setup's, as a shell takes them.
func (m *measureFlags) repeat() string {
	var words []string
	m.flags.Visit(func(f *flag.Flag) {
		if !m.traces.Has(f.Name) {
			return
		}
		if _, isSwitch := f.Value.(interface{ IsBoolFlag() bool }); !isSwitch {
			words = append(words, "-"+f.Name, f.Value.String())
		} else if f.Value.String() == "true" {
			words = append(words, "-"+f.Name)
		}
	})
	words = append(words, m.setupFlags()...)
	for i, word := range words {
		if strings.ContainsAny(word, " \t'\"$&;|()[]*?<>`\\") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
