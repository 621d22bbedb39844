//go:build !js

package playcmd

import (
	"deadreckon/assets"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/lan"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/menus"
)

func listenFlag(flags *cli.Flags) *string {
	var address string
	flags.Func("listen", "let others join at this `address`, such as :7777", func(text string) error {
		address = text
		return server.Config{Listen: text}.Validate()
	})
	return &address
}

func listen(address string, match *session.Server) (view.Listener, error) {
	s, err := server.Share(address, assets.WebClient(), match)
	if err != nil {
		return nil, err
	}
	return listener{s}, nil
}

func browse() menus.Browser { return lan.Browse() }

type listener struct{ *server.Server }

func (listener) ServesBrowsers() bool { return assets.WebClient() != nil }
