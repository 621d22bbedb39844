package game

import (
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
)

// A browser cannot take connections.

func listenFlag(*cli.Flags) *string { return new(string) }

var listen func(string, *session.Server) (view.Listener, error)
