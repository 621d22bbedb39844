// Package command is the program's commands. Each is a file of its name, with
// any more that it needs as NAME_*.go. The flags_*.go files serve several.
//
// A command takes the arguments after its name and the streams to write to, and
// returns an error, which [Main] prints and turns into the exit status.
package command

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/scripting"
)

type command struct {
	name, does, example string
	run                 func(args []string, stdout, stderr io.Writer) error
}

var commands = append([]command{
	{"", "open the title menu", "deadreckon", runMenu},
	{"play", "go straight into a match", "deadreckon play -mode horde -overlays all", runPlay},
}, desktopCommands...)

// Main is the whole program. It takes the arguments after the program's name, and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	name := ""
	if len(args) > 0 {
		name, args = args[0], args[1:]
	}
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) > 0 && !strings.HasPrefix(args[0], "-") && args[0] != "help" && args[0] != "version" {
			return Main(append(args, "-h"), stdout, stderr)
		}
		printHelp(stdout)
		return 0
	case "version", "-version", "--version":
		fmt.Fprintln(stdout, "deadreckon", versionText())
		return 0
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		problem := fmt.Sprintf("unknown command %q", name)
		if strings.HasPrefix(name, "-") {
			problem = "flags follow a command, as in: deadreckon play " + strings.Join(append([]string{name}, args...), " ")
		}
		fmt.Fprintf(stderr, "deadreckon: %s (see deadreckon help)\n", scripting.Printable(problem))
		return 2
	}
	if name != "serve" { // a host gives signals meanings of its own
		defer cli.EndCleanly()()
	}
	err := commands[i].run(args, stdout, stderr)
	code := cli.ExitCode(err)
	if code != 0 {
		fmt.Fprintln(stderr, "deadreckon:", scripting.PrintableError(err))
	}
	return code
}

func printHelp(stdout io.Writer) {
	fmt.Fprint(stdout, "Deadreckon is a top-down shooter in which the netcode is visible.\n\nusage: deadreckon [command] [flags]\n\n")
	for _, c := range commands {
		fmt.Fprintf(stdout, "  %-10s %s\n             $ %s\n", cmp.Or(c.name, "(none)"), c.does, c.example)
	}
	fmt.Fprint(stdout, "  version    print the version\n  help       print this, or a command's flags\n             $ deadreckon help play\n")
}

// version is set when a release is linked. Otherwise Go's own stamp from git serves.
var version string

func versionText() string {
	stamp := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		stamp = cmp.Or(info.Main.Version, stamp)
	}
	return fmt.Sprintf("%s (%s, %s/%s)", cmp.Or(version, stamp), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
