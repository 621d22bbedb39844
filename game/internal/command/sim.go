//go:build !js

package command

import (
	"errors"
	"io"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/cli"
)

// runSim plays a match of autopilots in virtual time, and prints what it measured.
func runSim(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("sim", "[flags]", stdout)
	read := sim.AddFlags(flags)
	record := addSimRecordFlags(flags)
	asJSON := flags.Bool("json", false, "print one JSON object")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	s, err := read()
	if err != nil {
		return err
	}
	flags.PrintWarnings(stderr)
	stderr = cli.Locked(stderr) // scripts print while demos are written
	trial, err := s.Trial(stderr)
	if err != nil {
		return err
	}
	finish, err := record(&trial.Host, s.Inputs(), stderr)
	if err != nil {
		return err
	}
	ctx, stop := cli.UntilInterrupt() // so that a recording is finished
	defer stop()
	result, err := s.RunTrial(ctx, trial)
	recordErr := finish()
	switch {
	case ctx.Err() != nil:
		err = errors.New("interrupted")
	case err == nil && *asJSON:
		err = cli.PrintJSON(stdout, result)
	case err == nil:
		err = printSimResult(stdout, result)
	}
	return errors.Join(err, recordErr)
}
