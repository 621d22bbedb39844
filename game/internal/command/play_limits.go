//go:build !js

package command

import "deadreckon/game/internal/cli"

// addLimits adds none, since a desktop can heed every flag.
func addLimits(*cli.Flags) (check func() error) { return func() error { return nil } }
