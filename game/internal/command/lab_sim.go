//go:build !js

package command

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/cli"
	"deadreckon/net/reckon"
)

func labSim(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab sim", "[flags]", stdout)
	read, output := sim.AddFlags(flags), addReportFlags(flags, "")
	asJSON := flags.Bool("json", false, "print one JSON object")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if flags.Given("algo") {
		return cli.Usagef("lab sim runs every algorithm; for one, use deadreckon sim -algo")
	}
	s, err := read()
	if err != nil {
		return err
	}
	if err := output.Check(s.Inputs()...); err != nil {
		return err
	}
	var warnings strings.Builder
	flags.PrintWarnings(&warnings)
	for line := range strings.Lines(warnings.String()) {
		if !strings.Contains(line, " is ignored by ") { // every parameter is some algorithm's
			fmt.Fprint(stderr, line)
		}
	}
	var matches []sim.Result
	progress := cli.NewProgress(stderr, "matches")
	for i, algorithm := range reckon.Algorithms() {
		s.Match.Algorithm = algorithm
		r, err := s.Run(context.Background(), stderr)
		if err != nil {
			return err
		}
		matches = append(matches, r)
		progress.Show(float64(i+1) / float64(len(reckon.Algorithms())))
	}
	progress.Clear()
	about := fmt.Sprintf("%d clients and %d bots in %s mode for %v, with %s", s.Clients, s.Match.Bots, s.Match.Mode, s.Length, report.DescribeNetwork(s.Conditions))
	if err := output.Write(report.Matches(about, matches), stderr); err != nil {
		return err
	}
	if *asJSON {
		return cli.PrintJSON(stdout, map[string][]sim.Result{"matches": matches})
	}
	w := tabwriter.NewWriter(stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "%s.\nEach algorithm is at its default; deadreckon sweep compares them at their best.\n", about)
	fmt.Fprint(w, "Bytes and packets are for each client and second; errors are in cells.\n\n")
	fmt.Fprintln(w, "\twire\treceived\tsent\tpayload\tpackets\tnear error\tmean error\taligned\tdelay, ms\tp99 error\tp99 jump")
	for _, m := range matches {
		errors := "-\t-\t-\t-\t-"
		if m.Sightings > 0 {
			errors = fmt.Sprintf("%.2f\t%.2f\t%.0f\t%.1f\t%.1f", m.MeanError, m.AlignedError, m.ShownDelayMS, m.P99Error, m.P99Jump)
		}
		fmt.Fprintf(w, "%s\t%.0f\t%.0f\t%.0f\t%.0f\t%.1f\t%s\t%s\n", m.Algorithm, m.Total, m.Down, m.Up,
			m.PayloadBytesPerS, m.PacketsPerS, errorCell(m.NearMeanError, m.NearSightings > 0), errors)
	}
	return w.Flush()
}
