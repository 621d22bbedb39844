package command

import (
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/menus"
)

// A browser cannot take connections, or ask the local network.

func hostingFlags(*cli.Flags) *menus.Hosting { return new(menus.Hosting) }

var (
	listen   func(string, *session.Server) (view.Listener, error)
	discover func() menus.Discovery
)
