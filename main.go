// Deadreckon is a top-down multiplayer shooter in which the netcode is visible.
package main

import (
	"os"

	"deadreckon/game"
)

func main() { os.Exit(game.Main(os.Args[1:], os.Stdout, os.Stderr)) }
