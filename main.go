// Deadreckon is a top-down multiplayer shooter in which the netcode is visible.
package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"deadreckon/game"
)

type command struct {
	name, does, example string
	run                 func(args []string, stdout, stderr io.Writer) error
}

var commands = []command{
	{"", "open the title menu", "deadreckon", game.Menu},
	{"play", "go straight into a match", "deadreckon play -mode horde -overlays all", game.Play},

	{"serve", "host a match with no display", "deadreckon serve -listen :7777 -mode horde -password secret", game.Serve},
	{"bot", "join a host with real clients on autopilot", "deadreckon bot -join 127.0.0.1:7777 -clients 16 -net poor", game.Bot},

	{"sim", "measure a match of autopilots in virtual time", "deadreckon sim -clients 8 -net average -algo sdr -json", game.Sim},

	{"script", "run a YHVML script by itself", "deadreckon script demo.yhv -steps 10", game.Script},

	{"check", "find the mistakes in scripts and levels", "deadreckon check mine.tmj bot.yhv", game.Check},

	{"lab", "measure the algorithms on traces, or repeat the paper", "deadreckon lab report match.csv -o report.html", game.Lab},
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	name := ""
	if len(args) > 0 {
		name, args = args[0], args[1:]
	}
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) > 0 && !strings.HasPrefix(args[0], "-") && args[0] != "help" && args[0] != "version" {
			return run(append(args, "-h"), stdout, stderr)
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
		fmt.Fprintf(stderr, "deadreckon: %s (see deadreckon help)\n", problem)
		return 2
	}
	err := commands[i].run(args, stdout, stderr)
	code := game.ExitCode(err)
	if code != 0 {
		fmt.Fprintln(stderr, "deadreckon:", err)
	}
	return code
}

func printHelp(stdout io.Writer) {
	fmt.Fprint(stdout, "Deadreckon is a top-down shooter in which the netcode is visible.\n\nusage: deadreckon [command] [flags]\n\n")
	for _, c := range commands {
		fmt.Fprintf(stdout, "  %-8s %s\n           $ %s\n", cmp.Or(c.name, "(none)"), c.does, c.example)
	}
	fmt.Fprint(stdout, "  version  print the version\n  help     print this, or a command's flags\n           $ deadreckon help play\n")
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
