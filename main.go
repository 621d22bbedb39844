// Deadreckon is a top-down multiplayer shooter in which the netcode is visible.
package main

import (
	"fmt"
	"io"
	"os"

	"deadreckon/game"
)

type command struct {
	name, does, example string
	run                 func(args []string, stdout, stderr io.Writer) error
}

var commands = []command{
	// play

	// serve, bot

	{"sim", "measure a match of autopilots in virtual time", "deadreckon sim -clients 8 -net average -algo sdr -json", game.Sim},

	// script

	// check

	{"lab", "measure the algorithms on traces, or repeat the paper", "deadreckon lab report match.csv -o report.html", game.Lab},
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	for _, c := range commands {
		if len(args) > 0 && c.name == args[0] {
			err := c.run(args[1:], stdout, stderr)
			code := game.ExitCode(err)
			if code != 0 {
				fmt.Fprintln(stderr, "deadreckon:", err)
			}
			return code
		}
	}
	for _, c := range commands {
		fmt.Fprintf(stderr, "%-8s %s\n         %s\n", c.name, c.does, c.example)
	}
	return 2
}
