package game

import (
	"io"

	"deadreckon/game/internal/cli"
)

// tapeFlags are absent in the browser, which has no files.
type tapeFlags struct{}

func addTapeFlags(*cli.Flags) *tapeFlags { return &tapeFlags{} }

func (*tapeFlags) open(bool, io.Writer) (tapeHooks, error) { return tapeHooks{}, nil }
