//go:build !js

package game

import (
	"fmt"
	"io"
	"slices"

	"deadreckon/game/internal/cli"
)

const labUsage = `usage: deadreckon lab COMMAND

  score F.csv                 one algorithm's cost and error on a trace
  report F.csv... -o R.html   every algorithm compared, and one recommended
  paper                       the EPADR paper's experiments, beside its tables

Each takes -h.
`

// Lab runs one of the measurements: score, report or paper.
func Lab(args []string, stdout, stderr io.Writer) error {
	commands := map[string]func([]string, io.Writer, io.Writer) error{"score": labScore, "report": labReport, "paper": labPaper}
	for i, arg := range args {
		if command := commands[arg]; command != nil {
			return command(slices.Concat(args[:i], args[i+1:]), stdout, stderr)
		}
	}
	switch {
	case len(args) == 0:
		return cli.Usagef("lab needs a command: score, report or paper (see deadreckon lab -h)")
	case slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]):
		_, err := fmt.Fprint(stdout, labUsage)
		return err
	}
	return cli.Usagef("lab has no command %q: choose score, report or paper", args[0])
}
