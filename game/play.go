package game

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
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
	flags := newPlayFlags(stdout)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	match, err := flags.match()
	if err != nil {
		return err
	}
	options, err := flags.options(match.Seed)
	if err != nil {
		return err
	}
	hooks, err := flags.tape.open(options.Join != nil, stderr)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, hooks.close()) }()
	options.Frame = hooks.frame
	if options.Join == nil && options.Lesson == nil {
		if hooks.playback != nil {
			match, options.Player.Spectate = traceMatch(match, flags.Flags), true
		}
		if options.Match, err = ownMatch(match, hooks); err != nil {
			return err
		}
		options.Match.Address, options.Match.Host.Password = *flags.listen, options.Player.Password
	}
	return openWindow(options, stderr)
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
