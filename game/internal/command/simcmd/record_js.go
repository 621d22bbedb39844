package simcmd

import (
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/host"
)

// recordFlags declares none in a browser, which has no files.
func recordFlags(*cli.Flags) func(*host.Options, []string, io.Writer) (func() error, error) {
	return func(*host.Options, []string, io.Writer) (func() error, error) {
		return func() error { return nil }, nil
	}
}
