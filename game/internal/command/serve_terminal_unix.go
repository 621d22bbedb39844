//go:build unix

package command

import (
	"os"
	"os/signal"
	"syscall"
)

// ignoreBrokenOutput keeps the process going when its log's reader has gone, and
// when it reads or writes the terminal as a background job. Those calls fail or go through instead.
func ignoreBrokenOutput() { signal.Ignore(syscall.SIGPIPE, syscall.SIGTTIN, syscall.SIGTTOU) }

// hasTerminal reports whether the process has a controlling terminal that is still open.
func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		terminal.Close()
	}
	return err == nil
}

// runInConsole is needed only on Windows.
func runInConsole() (ran bool, err error) { return false, nil }
