package game

import (
	"cmp"
	"context"
	"flag"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/tour"
	"deadreckon/game/internal/world"
)

// Menu opens the title menu.
func Menu(args []string, stdout, stderr io.Writer) error {
	if err := cli.New("", "", stdout).NoFiles(args); err != nil {
		return err
	}
	return openWindow(view.Options{}, stderr)
}

// Play goes straight into a match: one's own, a host's, or a scene of the tour.
func Play(args []string, stdout, stderr io.Writer) (err error) {
	flags := cli.New("play", "[flags]", stdout)
	described := matchFlags(flags)
	address := listenFlag(flags)
	hostsOwn := declared(flags)
	network, tape := networkFlags(flags), addTapeFlags(flags)
	var options view.Options
	join := flags.String("join", "", "join the host at this `address` or link")
	scene := flags.String("tour", "", "open this `scene` of the tour, by number or name")
	overlays := flags.String("overlays", "", "all, none, or a `list` such as 1,2,4 (default those last used)")
	flags.StringVar(&options.Player.Name, "name", "", "your name (default the one in Settings)")
	flags.StringVar(&options.Player.Password, "password", "", "the password of the match")
	flags.BoolVar(&options.Player.Spectate, "spectate", false, "watch instead of playing")
	flags.BoolVar(&options.Mute, "mute", false, "start with the sound off")
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if flags.Given("overlays") {
		set, err := overlay.Parse(*overlays)
		if err != nil {
			return cli.Usagef("%v", err)
		}
		options.Overlays = &set
	}
	match, err := described()
	if err != nil {
		return err
	}
	usualNetwork := "good"
	if flags.Given("join") || *address != "" {
		usualNetwork = "none"
	}
	options.Player.Seed = match.Seed
	if options.Player.Conditions, err = network(usualNetwork); err != nil {
		return err
	}

	switch {
	case flags.Given("tour"):
		lesson, err := tour.Find(*scene)
		if err != nil {
			return cli.Usagef("%v", err)
		}
		options.Lesson = &lesson
		others := slices.DeleteFunc(declared(flags), func(name string) bool {
			return slices.Contains([]string{"tour", "name", "mute", "overlays"}, name)
		})
		if err := refuse(flags, others, "-tour, whose scenes are set"); err != nil {
			return err
		}
	case flags.Given("join"):
		host, err := dial.Parse(*join)
		if err != nil {
			return cli.Usagef("%v", err)
		}
		options.Join = &host
		if err := refuse(flags, slices.DeleteFunc(hostsOwn, func(name string) bool { return name == "seed" }), "-join, since the host chooses"); err != nil {
			return err
		}
	}
	hooks, err := tape.open(options.Join != nil, stderr)
	if err != nil {
		return err
	}
	options.Frame = hooks.frame
	defer func() { err = cmp.Or(err, hooks.close()) }()
	if options.Join == nil && options.Lesson == nil {
		if hooks.playback != nil {
			match, options.Player.Spectate = traceMatch(match, flags), true
		}
		if options.Match, err = ownMatch(match, hooks); err != nil {
			return err
		}
		options.Match.Address, options.Match.Host.Password = *address, options.Player.Password
	}
	return openWindow(options, stderr)
}

// declared returns the names of the flags so far.
func declared(flags *cli.Flags) (names []string) {
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}

// refuse reports a flag that would otherwise be ignored in silence.
func refuse(flags *cli.Flags, names []string, with string) error {
	if i := slices.IndexFunc(names, flags.Given); i >= 0 {
		return cli.Usagef("-%s does not go with %s", names[i], with)
	}
	return nil
}

// traceMatch empties the arena for a trace, and converges as the lab does.
func traceMatch(m session.Match, flags *cli.Flags) session.Match {
	m.Level, m.Stay, m.Mode, m.Bots, m.Drones = cmp.Or(m.Level, "open"), true, world.Deathmatch, 0, 0
	if !flags.Given("converge") {
		m.Converge = 100 * time.Millisecond
	}
	return m
}

func ownMatch(match session.Match, hooks tapeHooks) (*view.OwnMatch, error) {
	options, err := match.HostOptions()
	if err != nil {
		return nil, err
	}
	options.Director, options.Witness = hooks.director, hooks.witness
	if hooks.playback != nil {
		options.Rules.Endless, options.Levels[0].Fixtures = true, nil
	}
	return &view.OwnMatch{Host: options, Scripts: match.Scripts, Playback: hooks.playback}, nil
}

// openWindow takes an interrupt as it does the window's closing, so that a recording is finished and guests are told.
func openWindow(options view.Options, stderr io.Writer) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	options.Listen, options.Messages = listen, stderr
	return view.Run(ctx, options)
}
