package command

import (
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/scripting"
)

// desktopFlags are declared only to be refused. The page passes over unknown ones in silence, as a link's tags.
var desktopFlags = []struct{ name, cannot string }{
	{"listen", "take connections"}, {"no-debug", "take connections"},
	{"record", "write files"}, {"demo", "write files"}, {"demos", "write files"}, {"trace", "read files"},
}

// addLimits returns a function that refuses what a browser cannot do, before anything tries it.
func addLimits(flags *cli.Flags) (check func() error) {
	for _, each := range desktopFlags {
		flags.BoolFunc(each.name, "only in the desktop game", func(string) error { return nil })
	}
	return func() error {
		for _, each := range desktopFlags {
			if flags.Given(each.name) {
				return cli.Usagef("A browser cannot %s, so %q needs the desktop game.", each.cannot, each.name)
			}
		}
		for _, name := range []string{"mode", "level", "scripts", "mod", "downlink", "uplink"} {
			value := flags.Lookup(name).Value.String()
			builtIn := name == "mode" && !scripting.IsScript(value) || name == "level" && !strings.ContainsAny(value, `./\`)
			if value != "" && !builtIn {
				return cli.Usagef("A browser cannot read files, so %s=%.80s needs the desktop game.", name, value)
			}
		}
		return nil
	}
}
