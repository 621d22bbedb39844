// Package game wires the world, the host, the client and the view into
// Deadreckon's commands. Each exported function is one command: it takes the
// arguments after the command's name, and the streams to write to.
package game

import (
	"errors"
	"flag"

	"deadreckon/game/internal/cli"
)

// ExitCode returns the process status for a command's result: 0 for success,
// 2 for wrong usage, and 1 for bad input or a failure.
func ExitCode(err error) int {
	var usage *cli.UsageError
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
		return 0
	case errors.As(err, &usage):
		return 2
	}
	return 1
}
