package game

import (
	"errors"
	"io"
)

// A page only plays, so the other commands are left out of its download.
var desktopCommands []command

var errDesktopOnly = errors.New("this command runs on the desktop, not in a browser")

// Serve runs only on the desktop.
func Serve([]string, io.Writer, io.Writer) error { return errDesktopOnly }

// Bot runs only on the desktop.
func Bot([]string, io.Writer, io.Writer) error { return errDesktopOnly }

// Lab runs only on the desktop.
func Lab([]string, io.Writer, io.Writer) error { return errDesktopOnly }
