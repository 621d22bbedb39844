package command

import (
	"cmp"
	"io"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/view"
)

// runMenu opens the title menu.
func runMenu(args []string, stdout, stderr io.Writer) error {
	if err := cli.New("", "", stdout).NoFiles(args); err != nil {
		return err
	}
	return openWindow(view.Options{}, stderr)
}

// runPlay goes straight into a match: one's own, a host's, or a scene of the tour.
func runPlay(args []string, stdout, stderr io.Writer) (err error) {
	flags := newPlayFlags(stdout)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	if err := flags.limits(); err != nil {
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
	if options.Join == nil && options.Player.Room == "" && options.Lesson == nil {
		loaded, err := flags.record.adjust(match).Load(options.Player.Password, flags.hosting.NoDebug)
		if err != nil {
			return err
		}
		options.Match, options.Address = &loaded, flags.hosting.Address
	}
	flags.PrintWarnings(stderr)
	finish, err := flags.record.start(&options, stderr)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, finish()) }()
	return openWindow(options, stderr)
}

// roomsServer is the server of rooms until the player chooses another. SERVER= sets it when the game is linked.
var roomsServer string

// openWindow takes an interrupt as it does the window's closing, so that a recording is finished and guests are told.
func openWindow(options view.Options, stderr io.Writer) error {
	ctx, stop := cli.UntilInterrupt()
	defer stop()
	options.Listen, options.Discover, options.Messages, options.Server = listen, discover, stderr, roomsServer
	return view.Run(ctx, options)
}
