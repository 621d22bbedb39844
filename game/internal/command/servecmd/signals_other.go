//go:build !unix && !js

package servecmd

// ignoreBrokenOutput has nothing to do where there are no such signals.
func ignoreBrokenOutput() {}

// hasTerminal is false where a console that closes sends SIGTERM, and so needs no watching.
func hasTerminal() bool { return false }
