//go:build !js

package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"deadreckon/game/internal/autopilot"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
)

// maxBotClients is more than a match holds, so that its refusals can be tried too.
const maxBotClients = protocol.MaxClients + 16

// Bot joins a host with real clients on autopilot, and prints how they fared.
// It fails if any of them was refused or could not connect.
func Bot(args []string, stdout, _ io.Writer) error {
	flags := cli.New("bot", "-join ADDR [flags]", stdout)
	typed := flags.String("join", "", "the host's `address` or link")
	count := flags.Int("clients", 1, "clients on autopilot")
	length := flags.Duration("for", 20*time.Second, "how long they play, once they have joined")
	name := flags.String("name", "Autopilot", "their name, to which a number is added if there are several")
	password := flags.String("password", "", "the match's password")
	asJSON := flags.Bool("json", false, "print one JSON object")
	seed := flags.Uint64("seed", 0, "the seed of the autopilots and the simulated network (default random)")
	readNetwork := networkFlags(flags)
	if err := flags.NoFiles(args); err != nil {
		return err
	}
	address, err := dial.Parse(*typed)
	switch {
	case err != nil:
		return cli.Usagef("-join: %v", err)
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
	bots := make(squad, *count)
	for i := range bots {
		player := session.Player{Name: *name, Password: cmp.Or(*password, address.Password), Conditions: conditions, Seed: *seed + uint64(i)<<32}
		if len(bots) > 1 {
			player.Name = fmt.Sprint(*name, " ", i+1)
		}
		bots[i] = &botClient{Session: session.Join(address.Dial, player), pilot: autopilot.New(player.Seed)}
	}
	stopped, stopWatching := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stopWatching()
	report, failure := bots.play(stopped, *length)
	if report.Joined == 0 {
		return cmp.Or(failure, errors.New("stopped before any client had joined"))
	}
	if *asJSON {
		err = cli.PrintJSON(stdout, report)
	} else {
		_, err = fmt.Fprintf(stdout, "%d of %d clients joined by %s and played for %.0f s, with %d disconnects\neach had a round trip of %.0f ms and received %.0f bytes a second\n",
			report.Joined, len(bots), report.Transport, report.Seconds, report.Disconnects, report.RTT, report.WireBytesPerS)
	}
	if failure != nil {
		return fmt.Errorf("not every client could play: %w", failure)
	}
	return err
}

// botReport's rates and times are means over the clients that joined.
type botReport struct {
	Joined        int     `json:"joined"`
	Disconnects   int     `json:"disconnects"`
	RTT           float64 `json:"rtt_ms"`
	WireBytesPerS float64 `json:"wire_bytes_per_s"`
	Transport     string  `json:"transport"`
	Seconds       float64 `json:"seconds"`
}

type botClient struct {
	*session.Session
	pilot  *autopilot.Pilot
	joined bool
}

type squad []*botClient

func (s squad) anyIs(statuses ...client.Status) bool {
	return slices.ContainsFunc(s, func(b *botClient) bool { return slices.Contains(statuses, b.Client.Status()) })
}

func (s squad) wireBytes() (total int) {
	for _, b := range s {
		total += b.Client.Stats().WireBytes
	}
	return total
}

// play joins, plays and leaves. Its error is the first client's that failed for good.
func (s squad) play(ctx context.Context, length time.Duration) (report botReport, failure error) {
	frames := time.NewTicker(world.Duration(1))
	defer frames.Stop()
	var roundTrips time.Duration
	samples := 0
	frame := func() {
		<-frames.C
		for _, b := range s {
			b.Update(b.pilot.Intent(b.Now(), b.Client))
			if stats := b.Client.Stats(); b.Client.Status() == client.Playing {
				b.joined, report.Transport = true, stats.Transport
				roundTrips, samples = roundTrips+stats.RTT, samples+1
			}
		}
	}
	for ctx.Err() == nil && s.anyIs(client.Connecting) {
		frame()
	}
	began, bytesBefore := time.Now(), s.wireBytes()
	for ctx.Err() == nil && time.Since(began) < length && s.anyIs(client.Playing, client.Reconnecting) {
		frame()
	}
	seconds := time.Since(began).Seconds()

	for _, b := range s {
		if b.joined {
			report.Joined++
		}
		if b.Client.Status() == client.Failed {
			failure = cmp.Or(failure, b.Client.Err())
		}
		report.Disconnects += b.Client.Stats().Disconnects
		b.Close()
	}
	if report.Joined > 0 && seconds > 0 {
		tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
		report.Seconds, report.RTT = tenths(seconds), tenths(1000*roundTrips.Seconds()/float64(samples))
		report.WireBytesPerS = tenths(float64(s.wireBytes()-bytesBefore) / seconds / float64(report.Joined))
	}
	return report, failure
}
