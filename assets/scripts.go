// Package assets holds the files that are built into the program.
package assets

import "embed"

// Scripts holds scripts/*.yhv: the game's own bots, drones, fixtures and modes.
//
//go:embed scripts/*.yhv
var Scripts embed.FS
