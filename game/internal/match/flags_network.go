package match

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deadreckon/game/internal/cli"
	"deadreckon/net/transport"
)

// AddNetworkFlags declares the flags of the simulated network. The result takes the
// preset that applies if none of them is given.
func AddNetworkFlags(flags *cli.Flags) func(fallback string) (transport.Conditions, error) {
	var given transport.Conditions
	preset := flags.String("net", "", "a simulated network: "+cli.Choices(transport.Presets()))
	flags.DurationVar(&given.RTT, "rtt", 0, "simulated round trip")
	flags.DurationVar(&given.Jitter, "jitter", 0, "simulated jitter")
	flags.Float64Var(&given.Loss, "loss", 0, "the `fraction` of packets lost, each way")
	flags.Float64Var(&given.Dup, "dup", 0, "the `fraction` of packets doubled, each way")
	flags.Float64Var(&given.Burst, "burst", 0, "the mean `length` of a run of lost packets; -loss stays the fraction lost")
	flags.IntVar(&given.Capacity, "capacity", 0, "the `bytes` a second that the link carries, each way")
	flags.DurationVar(&given.Queue, "queue", transport.DefaultQueue, "the longest that a packet waits for the link; a longer wait drops it")
	down := flags.String("downlink", "", "a recorded link from the host, as a `file` in Mahimahi's format or of seconds and Mbit/s")
	up := flags.String("uplink", "", "a recorded link to the host, as a `file` in Mahimahi's format or of seconds and Mbit/s")
	return func(fallback string) (transport.Conditions, error) {
		switch {
		case flags.Given("net"):
			*preset = strings.ToLower(*preset)
			if err := OneOf("network", *preset, transport.Presets()); err != nil {
				return transport.Conditions{}, cli.AsUsage(err)
			}
		case !slices.ContainsFunc([]string{"rtt", "jitter", "loss", "dup", "burst", "capacity", "queue", "downlink", "uplink"}, flags.Given):
			*preset = fallback
		}
		c, _ := transport.Preset(*preset)
		override(flags, "rtt", &c.RTT, given.RTT)
		override(flags, "jitter", &c.Jitter, given.Jitter)
		override(flags, "loss", &c.Loss, given.Loss)
		override(flags, "dup", &c.Dup, given.Dup)
		override(flags, "burst", &c.Burst, given.Burst)
		override(flags, "capacity", &c.Capacity, given.Capacity)
		override(flags, "queue", &c.Queue, given.Queue)
		if given.Queue == 0 {
			return c, cli.Usagef("-queue must be above 0")
		}
		if err := cmp.Or(cli.AsUsage(c.Validate()), readLink("downlink", *down, &c.Downlink), readLink("uplink", *up, &c.Uplink)); err != nil {
			return c, err
		}
		if flags.Given("queue") && !c.Queues() {
			flags.Warnf("-queue is ignored without -capacity, -downlink or -uplink")
		}
		if flags.Given("burst") && c.Loss == 0 {
			flags.Warnf("-burst is ignored without -loss")
		}
		return c, nil
	}
}

func override[T comparable](flags *cli.Flags, name string, setting *T, value T) {
	if flags.Given(name) {
		*setting = value
	}
}

func readLink(name, path string, into **transport.Schedule) error {
	if path == "" {
		return nil
	}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		*into, err = transport.ReadSchedule(path, transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	}
	if err != nil {
		return fmt.Errorf("-%s: %w", name, err)
	}
	return nil
}
