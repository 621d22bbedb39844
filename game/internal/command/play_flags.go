package command

import (
	"flag"
	"io"
	"slices"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/view"
	"deadreckon/game/internal/view/menus"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/tour"
	"deadreckon/net/transport"
)

// playFlags are the flags of play, which are also the keys of the web page's query.
type playFlags struct {
	*cli.Flags
	match    func() (match.Options, error)
	network  func(fallback string) (transport.Conditions, error)
	limits   func() error
	record   *recordFlags
	hosting  *menus.Hosting
	hostOnly []string // the flags that only a host can heed

	join, room, tour, overlays string
	player                     session.Player
	mute                       bool
}

func newPlayFlags(help io.Writer) *playFlags {
	f := &playFlags{Flags: cli.New("play", "[flags]", help)}
	f.match, f.hosting = match.AddFlags(f.Flags), hostingFlags(f.Flags)
	f.hostOnly = f.declaredExcept("seed")
	f.network, f.record = match.AddNetworkFlags(f.Flags), addRecordFlags(f.Flags)
	f.StringVar(&f.join, "join", "", "join the host at this `address` or link")
	f.StringVar(&f.room, "room", "", "join the room with this `code`, on the server that -join names (default the one in Settings)")
	f.StringVar(&f.tour, "tour", "", "open this `scene` of the tour, by number or name")
	f.StringVar(&f.overlays, "overlays", "", "all, none, or a `list` such as 1,2,4 (default those last used)")
	f.StringVar(&f.player.Name, "name", "", "your name (default the one in Settings)")
	f.StringVar(&f.player.Password, "password", "", "the password of the match")
	f.BoolVar(&f.player.Spectate, "spectate", false, "watch instead of playing")
	f.BoolVar(&f.mute, "mute", false, "start with the sound off")
	f.limits = addLimits(f.Flags)
	return f
}

// options returns all that the flags say, but for a match of one's own. It reads no file.
func (f *playFlags) options(seed uint64) (o view.Options, err error) {
	o.Player, o.Mute = f.player, f.mute
	o.Player.Seed = seed
	usualNetwork := "good"
	if f.Given("join") || f.Given("room") || f.hosting.Address != "" {
		usualNetwork = "none"
	}
	if o.Player.Conditions, err = f.network(usualNetwork); err != nil {
		return o, err
	}
	if o.Overlays, err = parseIfGiven(f, "overlays", f.overlays, choice.Parse); err != nil {
		return o, err
	}
	if o.Lesson, err = parseIfGiven(f, "tour", f.tour, tour.Find); err != nil {
		return o, err
	}
	code, err := parseIfGiven(f, "room", f.room, room.ParseCode)
	if joined, notCode := room.ParseCode(f.join); err == nil && code == nil && notCode == nil {
		code = &joined // as the Join page takes it
	} else if err == nil {
		o.Join, err = parseIfGiven(f, "join", f.join, dial.Parse)
	}
	if err != nil {
		return o, err
	} else if code != nil && o.Join != nil {
		*o.Join = o.Join.InRoom(*code)
	} else if code != nil {
		o.Player.Room = *code
	}
	switch {
	case o.Lesson != nil:
		err = f.refuse(f.declaredExcept("tour", "name", "mute", "overlays"), "-tour, whose scenes are set")
	case o.Join != nil:
		err = f.refuse(f.hostOnly, "-join, since the host chooses")
	case code != nil:
		err = f.refuse(f.hostOnly, "-room, since its owner chooses")
	case f.hosting.NoDebug && f.hosting.Address == "":
		err = cli.Usagef("-no-debug needs -listen, since it applies only to guests")
	}
	return o, err
}

func parseIfGiven[T any](f *playFlags, name, text string, parse func(string) (T, error)) (*T, error) {
	if !f.Given(name) {
		return nil, nil
	}
	value, err := parse(text)
	if err != nil {
		return nil, cli.Usagef("%v", err)
	}
	return &value, nil
}

// declaredExcept returns the names of the flags so far, less some.
func (f *playFlags) declaredExcept(except ...string) (names []string) {
	f.VisitAll(func(each *flag.Flag) {
		if !slices.Contains(except, each.Name) {
			names = append(names, each.Name)
		}
	})
	return names
}

// refuse reports a flag that would otherwise be ignored in silence.
func (f *playFlags) refuse(names []string, with string) error {
	if i := slices.IndexFunc(names, f.Given); i >= 0 {
		return cli.Usagef("-%s does not go with %s", names[i], with)
	}
	return nil
}
