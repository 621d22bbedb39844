// Package game is Deadreckon as a library. [Main] is the whole program, so a
// main of your own that first registers an algorithm with package reckon has
// that algorithm in every command. Each other function is one command: it takes
// the arguments after the command's name, and the streams to write to.
package game

import (
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/command/checkcmd"
	"deadreckon/game/internal/command/playcmd"
	"deadreckon/game/internal/command/scriptcmd"
	"deadreckon/game/internal/command/simcmd"
)

// ExitCode returns the process status for a command's result: 0 for success,
// 2 for wrong usage, and 1 for bad input or a failure.
func ExitCode(err error) int { return cli.ExitCode(err) }

// Menu opens the title menu.
func Menu(args []string, stdout, stderr io.Writer) error {
	return playcmd.Menu(args, stdout, stderr)
}

// Play goes straight into a match: one's own, a host's, or a scene of the tour.
func Play(args []string, stdout, stderr io.Writer) error {
	return playcmd.Run(args, stdout, stderr)
}

// Sim plays a match of autopilots in virtual time, and prints what it measured.
func Sim(args []string, stdout, stderr io.Writer) error {
	return simcmd.Run(args, stdout, stderr)
}

// Script runs a YHVML script by itself.
func Script(args []string, stdout, stderr io.Writer) error {
	return scriptcmd.Run(args, stdout, stderr)
}

// Check finds the mistakes in scripts and levels.
func Check(args []string, stdout, stderr io.Writer) error {
	return checkcmd.Run(args, stdout, stderr)
}
