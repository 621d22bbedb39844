package game

import (
	"fmt"
	"io"
	"log/slog"
	"text/tabwriter"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/sim"
	"deadreckon/net/transport"
)

const longestSim = 7 * 24 * time.Hour

// Sim plays a match of autopilots in virtual time, and prints what it measured.
func Sim(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("sim", "[flags]", stdout)
	read := simFlags(flags)
	asJSON := flags.Bool("json", false, "print one JSON object")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	s, err := read()
	if err != nil {
		return err
	}
	result, err := s.measure(stderr)
	if err != nil {
		return err
	}
	if *asJSON {
		return cli.PrintJSON(stdout, result)
	}
	return printSim(stdout, result)
}

// simulation is a match of autopilots, as flags describe it.
type simulation struct {
	match      session.Match
	conditions transport.Conditions
	clients    int
	length     time.Duration
}

// simFlags declares the flags of a simulation. Call the result after parsing.
func simFlags(flags *cli.Flags) func() (simulation, error) {
	var s simulation
	flags.IntVar(&s.clients, "clients", 4, "clients on autopilot")
	flags.DurationVar(&s.length, "for", time.Minute, "match time to measure")
	readMatch, readNetwork := matchFlags(flags), networkFlags(flags)
	return func() (_ simulation, err error) {
		if s.clients < 1 || s.clients > protocol.MaxClients {
			return s, cli.Usagef("-clients must be from 1 to %d, not %d", protocol.MaxClients, s.clients)
		}
		if s.length <= 0 || s.length > longestSim {
			return s, cli.Usagef("-for must be above 0 and at most %v, not %v", longestSim, s.length)
		}
		if s.match, err = readMatch(); err != nil {
			return s, err
		}
		if !flags.Given("seed") {
			s.match.Seed = 1
		}
		s.match.Stay = s.match.Level != ""
		s.conditions, err = readNetwork("none")
		return s, err
	}
}

func (s simulation) measure(stderr io.Writer) (sim.Result, error) {
	options, err := s.match.HostOptions()
	if err != nil {
		return sim.Result{}, err
	}
	options.Log = slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return sim.Measure(options, s.clients, s.conditions, s.length)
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
