//go:build !js

package command

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server/rooms"
)

// runAdmin gives one command to a running host, and prints its answer.
func runAdmin(args []string, stdout, _ io.Writer) error {
	flags := cli.New("admin", "-join ADDRESS [-room CODE] [-admin-key KEY] COMMAND...", stdout)
	readAddress := addJoinFlags(flags)
	key := flags.String("admin-key", "", "the host's admin `key` (default $DEADRECKON_ADMIN_KEY)")
	words, err := flags.Files(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(stdout, "\nCommands (put -- before one with a word that starts with -):\n%s\n", room.CommandHelp())
		fmt.Fprintf(stdout, "\nOn a server of rooms, give those with -room. Without it, the commands are:\n%s\n", rooms.CommandHelp())
	}
	if err != nil {
		return err
	}
	line := strings.TrimSpace(strings.Join(words, " "))
	switch *key = cmp.Or(*key, os.Getenv("DEADRECKON_ADMIN_KEY")); {
	case !flags.Given("join"):
		return cli.Usagef("admin needs -join with the host's address (see deadreckon admin -h)")
	case line == "":
		return cli.Usagef("admin needs a command, such as status (see deadreckon admin -h)")
	case *key == "":
		return cli.Usagef("admin needs the host's key, as -admin-key or in DEADRECKON_ADMIN_KEY")
	}
	address, err := readAddress()
	if err != nil {
		return err
	}
	reply, err := exchange(address, *key, line)
	switch {
	case err != nil:
		return err
	case reply.Outcome == room.Misused:
		return cli.Usagef("%s", reply.Text)
	case reply.Outcome != room.Done:
		return errors.New(reply.Text)
	}
	_, err = fmt.Fprintln(stdout, reply.Text)
	return err
}

func exchange(address dial.Address, key, line string) (*room.Reply, error) {
	pipe := address.Dial()
	defer pipe.Close()
	console := client.NewConsole(pipe, address.Room, key, line)
	for began := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if reply, err := console.Update(time.Since(began)); reply != nil || err != nil {
			return reply, err
		}
	}
}
