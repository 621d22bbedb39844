//go:build !js

package game

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"deadreckon/assets"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
)

// Serve hosts a match with no display, until SIGINT or SIGTERM. The links to share go to stdout and the log to stderr.
func Serve(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("serve", "[flags]", stdout)
	config := server.Config{Client: assets.WebClient(), Log: slog.New(slog.NewTextHandler(stderr, nil))}
	flags.StringVar(&config.Listen, "listen", fmt.Sprint("127.0.0.1:", dial.DefaultPort), "the `address` for UDP and HTTP; with no host, as in :7777, every interface")
	flags.StringVar(&config.Public, "public", "", "the `address` that a router forwards to this host")
	flags.BoolVar(&config.Proxy, "proxy", false, "requests come through a proxy, whose X-Forwarded-For is believed")
	flags.Func("origin", "another `site` whose pages may join, or * for any; may be repeated", func(sites string) error {
		config.Origins = append(config.Origins, strings.Split(sites, ",")...)
		return nil
	})
	password := flags.String("password", "", "the password to join")
	places := flags.Int("max-clients", protocol.MaxClients, "the most players and spectators at once")
	noDebug := flags.Bool("no-debug", false, "refuse overlays the true positions, which would help a cheat")
	readMatch := matchFlags(flags)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if *places < 1 || *places > protocol.MaxClients {
		return cli.Usagef("-max-clients must be from 1 to %d, not %d", protocol.MaxClients, *places)
	}
	if len(*password) > protocol.MaxPassword {
		return cli.Usagef("-password is limited to %d bytes", protocol.MaxPassword)
	}
	if err := config.Validate(); err != nil {
		return cli.Usagef("%v", err)
	}
	settings, err := readMatch()
	if err != nil {
		return err
	}
	options, err := settings.HostOptions()
	if err != nil {
		return err
	}
	options.Log, options.Password, options.MaxClients, options.NoDebug = config.Log, *password, *places, *noDebug

	stopped, stopWatching := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stopWatching()
	match, err := session.Serve(options)
	if err != nil {
		return err
	}
	config.Admit, config.Status = match.Admit, match.Status
	listeners, err := server.Listen(config)
	if err != nil {
		match.Close()
		return err
	}
	match.WatchScripts(settings.Scripts)
	announce(stdout, listeners, config.Client != nil, *password != "")

	<-stopped.Done()
	stopWatching() // a second signal ends the program at once
	config.Log.Info("stopping", "cause", context.Cause(stopped))
	match.Close()
	return listeners.Close()
}

func announce(stdout io.Writer, listeners *server.Server, hasClient, hasPassword bool) {
	var text strings.Builder
	switch address := listeners.Address(); {
	case address.Addr().IsUnspecified():
		fmt.Fprintf(&text, "Listening on port %d of every interface (UDP and TCP): anyone who can reach this machine can connect.\n", address.Port())
	case address.Addr().IsLoopback():
		fmt.Fprintf(&text, "Listening on %v (UDP and TCP), for this machine only. To invite others, add -listen :%d\n", address, address.Port())
	default:
		fmt.Fprintf(&text, "Listening on %v (UDP and TCP).\n", address)
	}
	links := listeners.Links()
	fmt.Fprintf(&text, "\nLinks to share:\n  %s\n", strings.Join(links, "\n  "))
	if address, err := dial.Parse(links[0]); err == nil {
		fmt.Fprintf(&text, "From the desktop game:\n  deadreckon play -join %v\n", address)
	}
	if hasPassword {
		text.WriteString("Players need the password: they can type it, or you can end a link with #password=...\n")
	}
	if !hasClient {
		fmt.Fprintf(&text, "Only the desktop game can use these links, since %s.\n", server.NoClient)
	}
	fmt.Fprintln(stdout, text.String())
}
