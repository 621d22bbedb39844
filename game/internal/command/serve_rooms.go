//go:build !js

package command

import (
	"fmt"
	"io"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/server/rooms"
)

// addRoomFlags declares the flags of a server of rooms.
func (c *configuration) addRoomFlags() {
	c.flags.IntVar(&c.rooms.Limit, "rooms", 0, "let visitors open up to this `number` of rooms; the match's flags are then their defaults")
	c.flags.IntVar(&c.rooms.PerAddress, "rooms-per-address", 3, "the most rooms that one address may have open")
	c.flags.IntVar(&c.rooms.ModRooms, "mod-rooms", rooms.UsualModRooms, "the most rooms that may play their owners' mods at once; 0 refuses mods")
	c.flags.IntVar((*int)(&c.rooms.Machine), "machine", 0, "end every room's code in this `digit`, by which a proxy tells several servers apart")
}

// checkRoomFlags follows the parsing.
func (c *configuration) checkRoomFlags() error {
	r := &c.rooms
	switch {
	case r.Limit < 0 || r.Limit > rooms.Max:
		return cli.Usagef("-rooms must be from 1 to %d, not %d", rooms.Max, r.Limit)
	case r.Limit == 0 && (c.flags.Given("rooms-per-address") || c.flags.Given("machine")):
		return cli.Usagef("-rooms-per-address and -machine go with -rooms")
	case r.Limit == 0 && c.flags.Given("mod-rooms"):
		return cli.Usagef("-mod-rooms goes with -rooms")
	case r.ModRooms < 0 || r.ModRooms > rooms.Max:
		return cli.Usagef("-mod-rooms must be from 0 to %d, not %d", rooms.Max, r.ModRooms)
	case r.PerAddress < 1 || r.PerAddress > 1e6:
		return cli.Usagef("-rooms-per-address must be from 1 to 1000000, not %d", r.PerAddress)
	case r.Machine < 0 || r.Machine > 9:
		return cli.Usagef("-machine is a digit, not %d", r.Machine)
	case r.Limit > 0 && c.demos.File != "":
		return cli.Usagef("-demo holds one match; with -rooms, give -demos a folder")
	case !c.flags.Given("machine"):
		r.Machine = room.AnyMachine
	}
	return nil
}

func (c *configuration) template() rooms.Template {
	return rooms.Template{Match: c.match, Host: c.host}
}

// manyRooms is the hosting of serve -rooms.
type manyRooms struct{ *rooms.Rooms }

func startRooms(c *configuration, results io.Writer) (hosting, *server.Server, error) {
	folder, err := c.demos.OpenFolder(nil)
	if err != nil {
		return nil, nil, err
	}
	config := c.rooms
	config.Template, config.Log, config.Reload = c.template(), c.host.Log, c.host.Reload
	config.Record = func(number rooms.Number) *demo.Recorder { return folder.RecordRoom(int(number), c.demos.Report) }
	config.Finished = func(number rooms.Number, code room.Code, result room.Result) {
		writeResult(results, resultLine{Result: result, Room: number, Code: code})
	}
	all, err := rooms.New(config)
	if err != nil {
		return nil, nil, err
	}
	listeners, err := server.OpenRooms(c.server, all)
	if err != nil {
		_ = all.Close() // it has nothing to save
	}
	return manyRooms{all}, listeners, err
}

func (m manyRooms) reconfigure(next *configuration) error { return m.Reconfigure(next.template()) }
func (m manyRooms) stop(io.Writer) error                  { return m.Close() }

func roomsInvitation(text *strings.Builder, links []string, limit int) {
	fmt.Fprintf(text, "\nVisitors may open up to %d rooms, at:\n", limit)
	for _, link := range links {
		page, _, _ := strings.Cut(link, "?")
		fmt.Fprintf(text, "  %s\n", page)
	}
	fmt.Fprintf(text, "Straight into a public room, from the desktop game:\n  deadreckon play -join \"%s\"\n", links[0])
}
