//go:build !js

package command

import (
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/room"
)

// addJoinFlags declares -join and -room. Call the result once they are parsed.
func addJoinFlags(flags *cli.Flags) func() (dial.Address, error) {
	typed := flags.String("join", "", "the host's `address` or link")
	typedCode := flags.String("room", "", "on a server of rooms, the room's `code`, unless the link has it")
	return func() (dial.Address, error) {
		address, err := dial.Parse(*typed)
		if err != nil {
			return address, cli.Usagef("-join: %v", err)
		}
		if !flags.Given("room") {
			return address, nil
		}
		code, err := room.ParseCode(*typedCode)
		if err != nil {
			return address, cli.Usagef("-room: %v", err)
		}
		return address.InRoom(code), nil
	}
}
