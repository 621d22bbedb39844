//go:build !js

package command

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/server/rooms"
)

// shortKey is the length under which an admin key gets a warning.
const shortKey = 12

// configuration is all that serve is told: by its flags, else by the environment, else by a file.
type configuration struct {
	flags  *cli.Flags
	server server.Config
	host   host.Options
	demos  *demo.RecordOptions
	rooms  rooms.Config  // its Limit is 0 for one match
	match  match.Options // as host was loaded from

	file           string
	results        string
	secretsFile    string
	secrets        [len(secretFlags)]secret
	overridden     []overridden
	passwordHidden bool // it did not come on the command line
}

// restartOnly are the flags that a reload cannot change.
var restartOnly = []string{"listen", "public", "proxy", "origin", "name", "lan", "state", "results", "seed", "demo", "demos", "demos-limit",
	"domain", "acme", "rooms", "rooms-per-address", "mod-rooms", "machine"}

// origins is the value of -origin.
type origins struct{ sites *[]string }

func (o origins) Set(sites string) error {
	for site := range strings.SplitSeq(sites, ",") {
		*o.sites = append(*o.sites, strings.TrimSpace(site))
	}
	return nil
}

func (o origins) String() string {
	if o.sites == nil {
		return ""
	}
	return strings.Join(*o.sites, ",")
}

// configure reads the command line, and every file that it leads to.
func configure(args []string, help io.Writer) (*configuration, error) {
	flags := cli.New("serve", "[flags]", help)
	c := &configuration{flags: flags}
	flags.StringVar(&c.file, "config", "", "a `file` of flags, one to a line, such as: level = foundry; read again on a reload")
	flags.StringVar(&c.secretsFile, "secrets", "", "a `file` of lines such as DEADRECKON_PASSWORD=..., which beat the environment; read again on a reload")
	flags.StringVar(&c.server.Listen, "listen", fmt.Sprint("127.0.0.1:", dial.DefaultPort), "the `address` for UDP and HTTP; with no host, as in :7777, every interface")
	flags.StringVar(&c.server.Public, "public", "", "the `address` that a router forwards to this host")
	flags.StringVar(&c.server.Domain, "domain", "", "serve HTTPS under this `name`, on :443 unless -listen says otherwise; getting the certificate accepts its authority's terms")
	flags.StringVar(&c.server.ACME, "acme", "", "the `URL` of that authority's ACME directory (default Let's Encrypt's)")
	flags.BoolVar(&c.server.Proxy, "proxy", false, "requests come through a proxy, whose X-Forwarded-For is believed")
	flags.Var(origins{&c.server.Origins}, "origin", "another `site` whose pages may join, or * for any; may be repeated")
	flags.BoolVar(&c.server.Announce, "lan", true, "let Join find this host on the local network, unless it is on loopback")
	flags.StringVar(&c.server.Name, "name", "", "the host's `name` in that list (default the machine's)")
	flags.StringVar(&c.server.StateFolder, "state", "", "the `folder` that keeps the host's key, bans, rooms and certificate (default $DEADRECKON_HOST_DIR, or one beside the settings)")
	flags.StringVar(&c.results, "results", "", "append each round's JSON line to this `file`, rather than print it")
	adminKey := flags.String("admin-key", "", "the `key` for admin commands, which are off without one (default $DEADRECKON_ADMIN_KEY)")
	password := flags.String("password", "", "the password to join (default $DEADRECKON_PASSWORD)")
	places := flags.Int("max-clients", room.MaxClients, fmt.Sprintf("the most players and spectators at once; with -rooms, in each, and %d unless given", rooms.UsualPlaces))
	noDebug := flags.Bool("no-debug", false, "refuse overlays the true positions, which would help a cheat")
	playlist := flags.String("playlist", "", "the `rounds` to play in turn, as in foundry,citadel:teams,my.tmj:my.yhv; or a file of them")
	c.demos = demo.AddRecordFlags(flags)
	c.addRoomFlags()
	readMatch := match.AddFlags(flags)

	if err := flags.NoFiles(args); err != nil {
		return nil, err
	}
	c.passwordHidden = !flags.Given("password")
	if err := c.applySecrets(); err != nil {
		return nil, err
	}
	if c.file != "" {
		if err := c.applyConfig(); err != nil {
			return nil, err
		}
	}

	if err := c.checkRoomFlags(); err != nil {
		return nil, err
	}
	if c.rooms.Limit > 0 && !flags.Given("max-clients") {
		*places = rooms.UsualPlaces
	}
	if c.server.MaxClients = c.rooms.Limit * *places; c.server.Domain != "" && !flags.Given("listen") {
		c.server.Listen = ":443"
	}
	switch {
	case c.server.ACME != "" && c.server.Domain == "":
		return nil, cli.Usagef("-acme goes with -domain")
	case *places < 1 || *places > room.MaxClients:
		return nil, cli.Usagef("-max-clients must be from 1 to %d, not %d", room.MaxClients, *places)
	case len(*password) > room.MaxPassword:
		return nil, cli.Usagef("-password is limited to %d bytes", room.MaxPassword)
	case *adminKey != "" && *adminKey == *password:
		flags.Warnf("-admin-key is the same as -password, so every player has it")
	case *adminKey != "" && len(*adminKey) < shortKey:
		flags.Warnf("-admin-key is easy to guess; give it at least %d characters", shortKey)
	}
	if err := c.server.Validate(); err != nil {
		return nil, cli.Usagef("%v", err)
	}
	for _, why := range slices.Sorted(maps.Values(c.ignoredSecrets())) {
		flags.Warnf("%s", why)
	}
	if warning := c.server.PortWarning(); warning != "" {
		flags.Warnf("%s", warning)
	}
	match, err := readMatch()
	if err != nil {
		return nil, err
	}
	if c.host, err = match.HostOptions(); err != nil {
		return nil, err
	}
	c.demos.Inputs = append(match.Inputs(), c.file, c.secretsFile, *playlist)
	if *playlist != "" {
		if flags.Given("level") {
			flags.Warnf("-level has no effect beside -playlist")
		}
		if err := c.loadPlaylist(*playlist, match); err != nil {
			return nil, fmt.Errorf("-playlist: %w", err)
		}
	}
	c.match = match
	c.host.Password, c.host.MaxClients, c.host.NoDebug = *password, *places, *noDebug
	c.host.BotsByMode = !flags.Given("bots")
	c.host.AdminKey = *adminKey
	if c.rooms.Limit > 0 {
		if err := c.template().Check(); err != nil {
			return nil, cli.Usagef("%v", err)
		}
	}
	return c, nil
}

// needRestart returns the flags that differ from another configuration's and that a reload cannot change.
func (c *configuration) needRestart(other *configuration) (names []string) {
	c.flags.VisitAll(func(f *flag.Flag) {
		given := c.flags.Given(f.Name) || other.flags.Given(f.Name)
		if given && slices.Contains(restartOnly, f.Name) && f.Value.String() != other.flags.Lookup(f.Name).Value.String() {
			names = append(names, f.Name)
		}
	})
	return names
}
