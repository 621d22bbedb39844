//go:build !unix && !js

package servecmd

// outliveTerminal has nothing to do where there are no such signals.
func outliveTerminal() {}
