// Package simcmd is the sim command.
package simcmd

import (
	"errors"
	"io"

	"deadreckon/game/internal/cli"
)

// Run plays a match of autopilots in virtual time, and prints what it measured.
func Run(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("sim", "[flags]", stdout)
	read := Flags(flags)
	record := recordFlags(flags)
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
	trial, err := s.trial(stderr)
	if err != nil {
		return err
	}
	finish, err := record(&trial.Host, s.Inputs(), stderr)
	if err != nil {
		return err
	}
	ctx, stop := cli.UntilInterrupt() // so that a recording is finished
	defer stop()
	result, err := s.run(ctx, trial)
	recordErr := finish()
	switch {
	case ctx.Err() != nil:
		err = errors.New("interrupted")
	case err == nil && *asJSON:
		err = cli.PrintJSON(stdout, result)
	case err == nil:
		err = printResult(stdout, result)
	}
	return errors.Join(err, recordErr)
}
