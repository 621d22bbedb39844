//go:build !js

package view

// fileChooser returns nil: the desktop has none, and takes dropped files.
func (a *app) fileChooser() func() { return nil }
