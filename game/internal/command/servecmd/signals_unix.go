//go:build unix

package servecmd

import (
	"os/signal"
	"syscall"
)

// outliveTerminal keeps the process going when its log's reader has gone, and
// when it reads or writes the terminal as a background job. Those calls fail or go through instead.
func outliveTerminal() { signal.Ignore(syscall.SIGPIPE, syscall.SIGTTIN, syscall.SIGTTOU) }
