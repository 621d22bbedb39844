package command

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"

	"golang.org/x/sys/windows"
)

// ignoreBrokenOutput has nothing to do where there are no such signals.
func ignoreBrokenOutput() {}

// hasTerminal is false, since a console that closes sends SIGTERM and so needs no watching.
func hasTerminal() bool { return false }

// inConsole marks the process that runInConsole has started.
const inConsole = "DEADRECKON_IN_CONSOLE"

// runInConsole reports whether it has run the program again, in a new console. Before main, Ebitengine frees a console
// that was made for this process, as a shortcut's is. A child keeps its parent's, with standard files and Ctrl-C that work.
func runInConsole() (ran bool, err error) {
	kind, _ := windows.GetFileType(windows.Stdout) // a freed console's handle has no type
	if kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE || os.Getenv(inConsole) != "" {
		return false, nil
	}
	if made, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call(); made == 0 {
		return false, nil // it has one
	}
	program, programErr := os.Executable()
	in, inErr := os.OpenFile("CONIN$", os.O_RDWR, 0)
	out, outErr := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err := errors.Join(programErr, inErr, outErr); err != nil {
		return true, err
	}
	child := exec.Command(program, os.Args[1:]...)
	child.Stdin, child.Stdout, child.Stderr, child.Env = in, out, out, append(os.Environ(), inConsole+"=1")
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl-C is the child's
	return true, child.Run()
}
