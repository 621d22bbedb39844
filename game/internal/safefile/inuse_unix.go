//go:build unix

package safefile

import (
	"os"
	"syscall"
)

// hold marks a file as in use until it is closed, and reports whether it already was.
func hold(file *os.File) (inUse bool) {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == syscall.EWOULDBLOCK
}
