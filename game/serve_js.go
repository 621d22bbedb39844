package game

import (
	"errors"
	"io"
)

// Serve is left out of the browser's build, which cannot listen.
func Serve([]string, io.Writer, io.Writer) error {
	return errors.New("serve runs on the desktop, not in a browser")
}

// Bot is left out of the browser's build.
func Bot([]string, io.Writer, io.Writer) error {
	return errors.New("bot runs on the desktop, not in a browser")
}
