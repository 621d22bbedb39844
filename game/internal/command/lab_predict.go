//go:build !js

package command

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
)

// predictedTrace is one trace's part of lab predict's result.
type predictedTrace struct {
	Name string `json:"name"`
	lab.PredictScores
}

func labPredict(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab predict", "TRACE... [flags]", stdout)
	traces, read := addTraceFlags(flags), addPredictSetupFlags(flags)
	asJSON := flags.Bool("json", false, "print one JSON object")
	files, err := flags.Files(args)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return cli.Usagef("lab predict needs a trace file, as in: deadreckon lab predict match.csv")
	}
	setup, err := read()
	if err != nil {
		return err
	}
	var results []predictedTrace
	for _, path := range files {
		t, err := loadMovement(flags, traces, path, stderr)
		if err != nil {
			return err
		}
		progress := cli.NewProgress(stderr, "scoring "+cli.Quote(path))
		setup.Progress = progress.Show
		scores, err := lab.MeasurePredictors(t, setup)
		if progress.Clear(); err != nil {
			return fmt.Errorf("%s: %w", cli.Quote(path), err)
		}
		if rows := scores.RowsPerSecond; rows < 0.9*float64(cmp.Or(setup.TickRate, reckon.TickRate)) {
			fmt.Fprintf(stderr, "%s: note: a player has %.3g rows a second, and the ticks between them give the next row away; -tick-rate %.0f is fairer\n",
				cli.Quote(path), rows, max(1, rows))
		}
		results = append(results, predictedTrace{cli.Quote(filepath.Base(path)), scores})
	}
	if *asJSON {
		return cli.PrintJSON(stdout, struct {
			Traces     []predictedTrace `json:"traces"`
			Conditions conditions       `json:"conditions"`
		}{results, conditions{predictSetupFlags(setup)}})
	}
	return printPredicted(stdout, results)
}

// addPredictSetupFlags declares what lab predict measures. Call the result after parsing.
func addPredictSetupFlags(flags *cli.Flags) func() (lab.PredictSetup, error) {
	names := flags.String("predict", "", "the predictors to score, as a `list` with commas: "+cli.Choices(reckon.Predictors())+" (default all)")
	horizons := flags.String("horizons", "", "how far ahead to look, as a `list` with commas (default 50ms,100ms,200ms,400ms)")
	tickRate := flags.Int("tick-rate", 0, "your game's ticks a second (default 60)")
	return func() (lab.PredictSetup, error) {
		setup := lab.PredictSetup{TickRate: *tickRate}
		if flags.Given("predict") && !strings.EqualFold(*names, "all") {
			for word := range strings.SplitSeq(strings.ToLower(*names), ",") {
				name := reckon.Predictor(strings.TrimSpace(word))
				if err := match.OneOf("predictor", name, reckon.Predictors()); err != nil {
					return setup, cli.AsUsage(err)
				}
				if !slices.Contains(setup.Predictors, name) {
					setup.Predictors = append(setup.Predictors, name)
				}
			}
		}
		if flags.Given("horizons") {
			for word := range strings.SplitSeq(*horizons, ",") {
				horizon, err := time.ParseDuration(strings.TrimSpace(word))
				if err != nil {
					return setup, cli.Usagef("-horizons takes times such as 50ms,200ms, not %q", word)
				}
				setup.Horizons = append(setup.Horizons, horizon)
			}
		}
		return setup, cli.AsUsage(setup.Validate())
	}
}

// predictSetupFlags returns the flags that give a setup.
func predictSetupFlags(setup lab.PredictSetup) []string {
	flags := []string{}
	if setup.Predictors != nil {
		flags = append(flags, "-predict", commaList(setup.Predictors))
	}
	if setup.Horizons != nil {
		flags = append(flags, "-horizons", commaList(setup.Horizons))
	}
	if setup.TickRate != 0 {
		flags = append(flags, "-tick-rate", strconv.Itoa(setup.TickRate))
	}
	return flags
}

func commaList[T reckon.Predictor | time.Duration](values []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
}

func printPredicted(out io.Writer, results []predictedTrace) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(w, "The mean error, and the p99 in brackets, by how far ahead. Errors are in cells; a body is 30.")
	for _, r := range results {
		fmt.Fprintf(w, "\n%s, %d samples\n", r.Name, r.Samples)
		for _, h := range r.Predictors[0].Horizons {
			fmt.Fprintf(w, "\t%.0f ms", h.MS)
		}
		for _, p := range r.Predictors {
			fmt.Fprintf(w, "\n%s", p.Name)
			for _, h := range p.Horizons {
				fmt.Fprintf(w, "\t%.2f (%.1f)", h.MeanError, h.P99Error)
			}
		}
		fmt.Fprintln(w)
	}
	return w.Flush()
}
