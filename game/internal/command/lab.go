//go:build !js

package command

import (
	"fmt"
	"io"
	"slices"

	"deadreckon/game/internal/cli"
)

const labUsage = `usage: deadreckon lab COMMAND

  score TRACE                 one algorithm's cost and error on a trace
  report TRACE... -o R.html   every algorithm compared, and one recommended
  predict TRACE...            each predictor's error, by how far ahead it looks
  paper                       the EPADR paper's experiments, beside its tables
  sim                         one simulated match under every algorithm

A TRACE is a table of positions, such as a CSV file, or a demo. Each command takes -h.
`

// runLab runs one of the measurements: score, report, predict, paper or sim.
func runLab(args []string, stdout, stderr io.Writer) error {
	commands := map[string]func([]string, io.Writer, io.Writer) error{"score": labScore, "report": labReport, "predict": labPredict, "paper": labPaper, "sim": labSim}
	switch {
	case len(args) == 0:
		return cli.Usagef("lab needs a command: score, report, predict, paper or sim (see deadreckon lab -h)")
	case commands[args[0]] != nil:
		return commands[args[0]](args[1:], stdout, stderr)
	case slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]):
		_, err := fmt.Fprint(stdout, labUsage)
		return err
	}
	return cli.Usagef("lab has no command %q: choose score, report, predict, paper or sim", args[0])
}
