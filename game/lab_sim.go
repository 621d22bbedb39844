//go:build !js

package game

import (
	"fmt"
	"io"
	"text/tabwriter"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/sim"
	"deadreckon/net/lab"
	"deadreckon/net/lab/report"
	"deadreckon/net/reckon"
)

func labSim(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("lab sim", "[flags]", stdout)
	read, output := simFlags(flags), addOutputFlags(flags, "")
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
	if err := output.check(); err != nil {
		return err
	}
	var results []sim.Result
	var matches []report.Match
	progress := newProgress(stderr, "matches")
	for i, algorithm := range reckon.Algorithms() {
		s.match.Algorithm = algorithm
		r, err := s.measure(stderr)
		if err != nil {
			return err
		}
		results, matches = append(results, r), append(matches, report.Match{
			Algorithm: algorithm, PayloadBytes: r.PayloadBytesPerS, WireBytes: r.WireBytesPerS, Packets: r.PacketsPerS, Updates: r.UpdatesPerS,
			MeanError: r.MeanError, NearError: r.NearMeanError, P99Error: r.P99Error, P99Jump: r.P99Jump,
		})
		progress.show(float64(i+1) / float64(len(reckon.Algorithms())))
	}
	progress.clear()
	about := fmt.Sprintf("%d clients and %d bots in %s mode for %v, with %s", s.clients, s.match.Bots, s.match.Mode, s.length, lab.Setup{Network: s.conditions})
	if err := output.write(report.Matches(about, matches), stderr); err != nil {
		return err
	}
	if *asJSON {
		return cli.PrintJSON(stdout, map[string][]sim.Result{"matches": results})
	}
	w := tabwriter.NewWriter(stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "%s.\nBytes and packets are per client and second; errors are in cells.\n\n", about)
	fmt.Fprintln(w, "\tpayload\twire\tpackets\tnear error\tmean error\tp99 error\tp99 jump")
	for _, m := range matches {
		fmt.Fprintf(w, "%s\t%.0f\t%.0f\t%.1f\t%.2f\t%.2f\t%.1f\t%.1f\n", m.Algorithm, m.PayloadBytes, m.WireBytes, m.Packets, m.NearError, m.MeanError, m.P99Error, m.P99Jump)
	}
	return w.Flush()
}
