//go:build !js

package command

import (
	"deadreckon/assets"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/menus"
)

func hostingFlags(flags *cli.Flags) *menus.Hosting {
	var hosting menus.Hosting
	flags.Func("listen", "let others join at this `address`, such as :7777", func(text string) error {
		hosting.Address = text
		return server.Config{Listen: text}.Validate()
	})
	flags.BoolVar(&hosting.NoDebug, "no-debug", false, "with -listen, refuse guests' overlays the true positions, which would help a cheat")
	return &hosting
}

func listen(address string, match *session.Server) (view.Listener, error) {
	s, err := server.Share(address, assets.WebClient(), match)
	if err != nil {
		return nil, err
	}
	return listener{s, server.Config{Listen: address}.PortWarning()}, nil
}

func discover() menus.Discovery { return lan.Browse() }

type listener struct {
	*server.Server
	warning string
}

func (l listener) Invitation() menus.Invitation {
	return menus.Invitation{Links: l.Links(), ServesBrowsers: assets.WebClient() != nil, Warning: l.warning}
}
