package game

import (
	"fmt"
	"io"
	"log/slog"
	"text/tabwriter"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/sim"
)

const longestSim = 7 * 24 * time.Hour

// Sim plays a match of autopilots in virtual time, and prints what it measured.
func Sim(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("sim", "[flags]", stdout)
	clients := flags.Int("clients", 4, "clients on autopilot")
	length := flags.Duration("for", time.Minute, "match time to measure")
	asJSON := flags.Bool("json", false, "print one JSON object")
	readMatch, readNetwork := matchFlags(flags), networkFlags(flags)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if *clients < 1 || *clients > protocol.MaxClients {
		return cli.Usagef("-clients must be from 1 to %d, not %d", protocol.MaxClients, *clients)
	}
	if *length <= 0 || *length > longestSim {
		return cli.Usagef("-for must be above 0 and at most %v, not %v", longestSim, *length)
	}
	match, err := readMatch()
	if err != nil {
		return err
	}
	conditions, err := readNetwork("none")
	if err != nil {
		return err
	}
	if !flags.Given("seed") {
		match.Seed = 1
	}
	match.Stay = match.Level != ""
	options, err := match.HostOptions()
	if err != nil {
		return err
	}
	options.Log = slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	result, err := sim.Measure(options, *clients, conditions, *length)
	if err != nil {
		return err
	}
	if *asJSON {
		return cli.PrintJSON(stdout, result)
	}
	return printSim(stdout, result)
}

func printSim(stdout io.Writer, r sim.Result) error {
	w, s := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0), r.Scheduler
	fmt.Fprintf(w, "%s, %d clients, %.0f s\n", r.Algorithm, r.Clients, r.Seconds)
	fmt.Fprintf(w, "error, in cells\tmean %.2f, near %.2f, p99 %.1f, max %.1f; p99 jump %.1f\n", r.MeanError, r.NearMeanError, r.P99Error, r.MaxError, r.P99Jump)
	fmt.Fprintf(w, "each client, a second\t%.1f updates, %.0f bytes of positions, %.0f bytes on the wire in %.1f packets\n",
		r.UpdatesPerS, r.PayloadBytesPerS, r.WireBytesPerS, r.PacketsPerS)
	fmt.Fprintf(w, "play\t%d kills, %d rounds finished, %d disconnects; the host counted %.1f%% of %d hits shown\n",
		r.Kills, r.Rounds, r.Disconnects, 100*r.HitAgreement, r.HitsShown)
	fmt.Fprintf(w, "scheduler\t%d steps, %d over budget; %d completed, %d put off, %d missed deadlines, %d faults\n",
		s.Steps, s.OverBudgetSteps, s.Completed, s.Deferred, s.MissedDeadlines, s.Faults)
	fmt.Fprintf(w, "host's step\tp50 %.3f ms, p99 %.3f ms\n", r.Timing.StepP50, r.Timing.StepP99)
	return w.Flush()
}
