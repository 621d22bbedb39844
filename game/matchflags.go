package game

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// hordeBots is how many allies a horde has unless -bots says otherwise: five would leave little to do.
const hordeBots = 2

func choices[T ~string](names []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(names), "[]"), " ", ", ")
}

// matchFlags declares the flags that describe a match. Call the result after parsing.
// Without -seed, the seed is random.
func matchFlags(flags *cli.Flags) func() (session.Match, error) {
	m := session.DefaultMatch()
	flags.StringVar(&m.Level, "level", "", "a built-in level, or a Tiled map's `file`")
	flags.WordVar((*string)(&m.Mode), "mode", string(m.Mode), choices(world.Modes()))
	flags.WordVar((*string)(&m.Pace), "pace", string(m.Pace), choices(world.Paces()))
	flags.IntVar(&m.Goal, "goal", 0, "kills, or waves, that win a round (default the mode's own)")
	flags.DurationVar(&m.Length, "round", 0, "the length of a round (default the mode's own)")
	flags.IntVar(&m.Bots, "bots", m.Bots, fmt.Sprintf("bots; %d in horde mode unless given", hordeBots))
	flags.StringVar(&m.Skill, "skill", m.Skill, "the bots' skill: easy, normal, hard, mixed, or the name of a scripted entity")
	flags.IntVar(&m.Drones, "drones", 0, "hold the number of drones at this")
	flags.WordVar((*string)(&m.Algorithm), "algo", string(m.Algorithm), choices(reckon.Algorithms()))
	flags.Float64Var(&m.Threshold, "threshold", 0, "one threshold in `cells`, with the policy by distance off")
	converge := flags.Duration("converge", 0, "the convergence time T; 0 snaps (default the pace's own)")
	flags.IntVar(&m.Bandwidth, "bandwidth", 0, "foresight's budget for each client, in `bytes` a second")
	flags.IntVar(&m.SendRate, "rate", m.SendRate, "the most rounds of packets to a client in a second")
	flags.TextVar(&m.Scheduler, "scheduler", m.Scheduler, "llf, edf, fifo or off")
	flags.DurationVar(&m.Budget, "budget", m.Budget, "the behaviours' time in each step")
	flags.StringVar(&m.Scripts, "scripts", "", "a `folder` of your own .yhv scripts, reloaded when saved")
	flags.Uint64Var(&m.Seed, "seed", 0, "the seed of all chance in the match")
	return func() (session.Match, error) {
		if flags.Given("converge") {
			if m.Converge = *converge; m.Converge < 0 {
				return m, cli.Usagef("-converge must not be negative")
			}
		}
		if flags.Given("threshold") && !(m.Threshold > 0) {
			return m, cli.Usagef("-threshold must be above 0, not %v", m.Threshold)
		}
		if m.Mode == world.Horde && !flags.Given("bots") {
			m.Bots = hordeBots
		}
		if !flags.Given("seed") {
			m.Seed = rand.Uint64()
		}
		if err := m.Validate(); err != nil {
			return m, cli.Usagef("%v", err)
		}
		return m, nil
	}
}

// networkFlags declares the flags of the simulated network. Call the result
// after parsing, with the preset that applies if none of them is given.
func networkFlags(flags *cli.Flags) func(fallback string) (transport.Conditions, error) {
	preset := flags.String("net", "", "a simulated network: "+choices(transport.Presets()))
	rtt := flags.Duration("rtt", 0, "simulated round trip")
	jitter := flags.Duration("jitter", 0, "simulated jitter")
	loss := flags.Float64("loss", 0, "the `fraction` of packets lost, each way")
	dup := flags.Float64("dup", 0, "the `fraction` of packets doubled, each way")
	return func(fallback string) (transport.Conditions, error) {
		switch {
		case flags.Given("net"):
			*preset = strings.ToLower(*preset)
			if err := session.OneOf("network", *preset, transport.Presets()); err != nil {
				return transport.Conditions{}, cli.Usagef("%v", err)
			}
		case !flags.Given("rtt") && !flags.Given("jitter") && !flags.Given("loss") && !flags.Given("dup"):
			*preset = fallback
		}
		conditions, _ := transport.Preset(*preset)
		override(flags, "rtt", &conditions.RTT, *rtt)
		override(flags, "jitter", &conditions.Jitter, *jitter)
		override(flags, "loss", &conditions.Loss, *loss)
		override(flags, "dup", &conditions.Dup, *dup)
		if err := conditions.Validate(); err != nil {
			return conditions, cli.Usagef("%v", err)
		}
		return conditions, nil
	}
}

func override[T time.Duration | float64](flags *cli.Flags, name string, setting *T, value T) {
	if flags.Given(name) {
		*setting = value
	}
}
