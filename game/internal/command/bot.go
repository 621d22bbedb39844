//go:build !js

package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
)

// maxBotClients is more than a match holds, so that its refusals can be tried too.
const maxBotClients = room.MaxClients + 16

// runBot joins a host with real clients on autopilot, and prints how they fared.
// It fails if any of them was refused or could not connect.
func runBot(args []string, stdout, stderr io.Writer) error {
	flags := cli.New("bot", "-join ADDR [flags]", stdout)
	readAddress := addJoinFlags(flags)
	count := flags.Int("clients", 1, "clients on autopilot")
	length := flags.Duration("for", 20*time.Second, "how long they play, once they have joined")
	name := flags.String("name", "Autopilot", "their name, to which a number is added if there are several")
	password := flags.String("password", "", "the match's password")
	asJSON := flags.Bool("json", false, "print one JSON object")
	seed := flags.Uint64("seed", 0, "the seed of the autopilots and the simulated network (default random)")
	readNetwork, readPilot, readOverlays := match.AddNetworkFlags(flags), sim.AddPilotFlag(flags), sim.AddOverlaysFlag(flags)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	address, err := readAddress()
	switch {
	case err != nil:
		return err
	case *count < 1 || *count > maxBotClients:
		return cli.Usagef("-clients must be from 1 to %d, not %d", maxBotClients, *count)
	case *length <= 0:
		return cli.Usagef("-for must be above 0, not %v", *length)
	case !flags.Given("seed"):
		*seed = rand.Uint64()
	}
	conditions, err := readNetwork("none")
	if err != nil {
		return err
	}
	pilot, err := readPilot()
	if err != nil {
		return err
	}
	overlays, err := readOverlays()
	if err != nil {
		return err
	}
	flags.PrintWarnings(stderr)
	bots := make(squad, *count)
	for i := range bots {
		player := session.Player{Name: *name, Password: *password, Room: address.Room, Conditions: conditions, Seed: *seed + uint64(i)<<32}
		if *password == "" {
			player.Password, player.PlainPassword = address.Password, address.PlainPassword
		}
		if len(bots) > 1 {
			player.Name = fmt.Sprint(*name, " ", i+1)
		}
		bots[i] = &botClient{Session: session.Join(address.Dial, player), pilot: pilot.New(player.Seed), overlays: overlays}
		overlays.Ask(bots[i].Client)
	}
	stopped, stopWatching := cli.UntilInterrupt()
	defer stopWatching()
	report, failure := bots.play(stopped, *length, conditions)
	if report.Joined == 0 {
		return cmp.Or(failure, errors.New("stopped before any client had joined"))
	}
	report.Conditions.Seed, report.Conditions.Pilot = *seed, pilot
	report.Conditions.Flags = append([]string{"-join", address.String(), "-clients", fmt.Sprint(*count), "-pilot", string(pilot),
		"-for", length.String(), "-seed", fmt.Sprint(*seed)}, match.NetworkFlags(conditions)...)
	report.Conditions.Flags = append(report.Conditions.Flags, overlays.Flags()...)
	if *asJSON {
		err = cli.PrintJSON(stdout, report)
	} else {
		err = report.print(stdout, len(bots))
	}
	if failure != nil {
		return fmt.Errorf("not every client could play: %w", failure)
	}
	return err
}
