package simcmd

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"deadreckon/game/internal/autopilot"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/command/cmdflags"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/sim"
	"deadreckon/net/transport"
)

const longestSim = 7 * 24 * time.Hour

// Simulation is a match of autopilots, as flags describe it.
type Simulation struct {
	Match      session.Match
	Conditions transport.Conditions
	Clients    int
	Pilot      autopilot.Style
	Length     time.Duration
}

// Flags declares the flags of a simulation. Call the result after parsing.
func Flags(flags *cli.Flags) func() (Simulation, error) {
	var s Simulation
	flags.IntVar(&s.Clients, "clients", 4, "clients on autopilot; with 0, the bots play alone")
	flags.DurationVar(&s.Length, "for", time.Minute, "match time to measure")
	readMatch, readNetwork, readPilot := cmdflags.Match(flags), cmdflags.Network(flags), cmdflags.Pilot(flags)
	return func() (_ Simulation, err error) {
		if s.Clients < 0 || s.Clients > protocol.MaxClients {
			return s, cli.Usagef("-clients must be from 0 to %d, not %d", protocol.MaxClients, s.Clients)
		}
		if s.Length <= 0 || s.Length > longestSim {
			return s, cli.Usagef("-for must be above 0 and at most %v, not %v", longestSim, s.Length)
		}
		if s.Match, err = readMatch(); err != nil {
			return s, err
		}
		if !flags.Given("seed") {
			s.Match.Seed = 1
		}
		s.Match.Stay = s.Match.Level != ""
		if s.Pilot, err = readPilot(); err != nil {
			return s, err
		}
		s.Conditions, err = readNetwork("none")
		return s, err
	}
}

// Inputs returns the names that may be of files which the simulation reads.
func (s Simulation) Inputs() []string {
	return append(s.Match.Inputs(), s.Conditions.Downlink.Name(), s.Conditions.Uplink.Name())
}

// Run plays the match. What its scripts print goes to prints, with the match's time.
func (s Simulation) Run(ctx context.Context, prints io.Writer) (sim.Result, error) {
	trial, err := s.trial(prints)
	if err != nil {
		return sim.Result{}, err
	}
	return s.run(ctx, trial)
}

func (s Simulation) trial(prints io.Writer) (sim.Trial, error) {
	options, err := s.Match.HostOptions()
	return sim.Trial{Host: options, Clients: s.Clients, Pilot: s.Pilot, Network: s.Conditions, Length: s.Length, Prints: prints}, err
}

func (s Simulation) run(ctx context.Context, trial sim.Trial) (sim.Result, error) {
	result, err := trial.Run(ctx)
	result.Conditions.Flags = slices.Concat(
		[]string{"-clients", fmt.Sprint(s.Clients), "-pilot", string(s.Pilot), "-for", s.Length.String(), "-seed", fmt.Sprint(s.Match.Seed)},
		s.Match.Flags(), session.NetworkFlags(s.Conditions))
	return result, err
}
