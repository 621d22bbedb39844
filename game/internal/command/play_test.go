//go:build linux

package command

import (
	"io"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
)

func TestPlayNamesTheCauseInOneLine(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for _, c := range []struct {
		args, want string
		code       int
	}{
		{"", "deadreckon serve and deadreckon sim need none", 1},
		{"-tour rings -mute", "there is no display", 1},
		{"-level foundy", `no level is called "foundy"`, 1},
		{"-level gone.tmj", "gone.tmj: file does not exist", 1},
		{"-bot 3", "not defined: -bot", 2},
		{"-overlays 1,9", `"9"`, 2},
		{"-tour 0", `unknown scene "0"`, 2},
		{"-tour 1 -net poor", "-net does not go with -tour", 2},
		{"-join 127.0.0.1 -bots 2", "-bots does not go with -join", 2},
		{"-listen 127.0.0.1:0 -no-debug", "there is no display", 1},
		{"-no-debug", "-no-debug needs -listen", 2},
		{"-join 127.0.0.1 -no-debug", "-no-debug does not go with -join", 2},
		{"-join 127.0.0.1:99999", "99999", 2},
	} {
		err := runPlay(strings.Fields(c.args), io.Discard, io.Discard)
		if cli.ExitCode(err) != c.code || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("play %s: got %d, %v; want %d, %s", c.args, cli.ExitCode(err), err, c.code, c.want)
		}
	}
}
