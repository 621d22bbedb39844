// Package game is Deadreckon as a library. [Main] is the whole program, so a
// main of your own that first registers an algorithm with package reckon has
// that algorithm in every command.
package game

import (
	"io"

	"deadreckon/game/internal/command"
)

// Main takes the arguments after the program's name, and returns its exit
// status: 0 for success, 2 for wrong usage, and 1 for bad input or a failure.
func Main(args []string, stdout, stderr io.Writer) int { return command.Main(args, stdout, stderr) }
