package game

import (
	"errors"
	"io"
)

// Lab is left out of the browser's build, which has no files to read.
func Lab([]string, io.Writer, io.Writer) error {
	return errors.New("the lab runs on the desktop, not in a browser")
}
