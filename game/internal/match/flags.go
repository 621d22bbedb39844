package match

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// This file and flags_*.go declare the flags that several commands share. Each function
// returns another, to be called once the flags are parsed.

// AddFlags declares the flags that describe a match. Without -seed, the seed is random.
func AddFlags(flags *cli.Flags) func() (Options, error) {
	m := Default()
	readRules, readParams, readPredict := rules(flags, &m), AddParamFlags(flags), AddPredictFlag(flags)
	flags.IntVar(&m.Bots, "bots", 0, "bots (default the mode's own)")
	flags.StringVar(&m.Skill, "skill", m.Skill, "the bots' skill: adaptive, easy, normal, hard, mixed, or the name of a scripted entity")
	flags.WordVar((*string)(&m.Algorithm), "algo", string(m.Algorithm), cli.Choices(reckon.Algorithms()))
	flags.IntVar(&m.SendRate, "rate", 0, fmt.Sprintf("the most rounds of packets to a client in a second (default %d; no limit for an algorithm with a price)", replicate.UsualRate(reckon.Config{})))
	flags.Var(&m.Bands, "bands", "each band's threshold in body `widths`, nearest first (default 0.5/0.7/1/2; foresight has its own)")
	flags.BoolVar(&m.NoRewind, "no-rewind", false, "judge shots by where the host has their targets, not by what the shooter saw")
	return func() (_ Options, err error) {
		if err := readRules(); err != nil {
			return m, err
		}
		if !flags.Given("bots") {
			m.Bots = m.describeMode().Bots
		}
		if m.Params, err = readParams(m.Algorithm); err != nil {
			return m, err
		}
		if m.Predict, err = readPredict(m.Algorithm); err != nil {
			return m, err
		}
		if spec, known := reckon.Lookup(m.Algorithm); known && m.Bands != nil && !spec.Has("scale") {
			flags.Warnf("-bands is ignored by %s; it is for %s", m.Algorithm, cli.Choices(having("scale")))
		}
		return m, cli.AsUsage(m.Validate())
	}
}

// AddRuleFlags is AddFlags without the flags for bots and replication.
func AddRuleFlags(flags *cli.Flags) func() (Options, error) {
	m := Default()
	read := rules(flags, &m)
	return func() (Options, error) {
		if err := read(); err != nil {
			return m, err
		}
		return m, cli.AsUsage(m.Validate())
	}
}

func rules(flags *cli.Flags, m *Options) (afterParsing func() error) {
	var modes []world.Mode
	for _, mode := range Modes() {
		modes = append(modes, mode.Name)
	}
	flags.StringVar(&m.Level, "level", "", "a built-in level, or a Tiled map's `file`")
	flags.StringVar((*string)(&m.Mode), "mode", string(m.Mode), "the mode's `name`: "+cli.Choices(modes)+"; or a .yhv file")
	flags.WordVar((*string)(&m.Pace), "pace", string(m.Pace), cli.Choices(world.Paces()))
	flags.IntVar(&m.Goal, "goal", 0, "the score that wins a round (default the mode's own)")
	flags.DurationVar(&m.Length, "round", 0, "the length of a round (default the mode's own)")
	flags.IntVar(&m.Drones, "drones", 0, "hold the number of drones at this")
	flags.TextVar(&m.Scheduler, "scheduler", m.Scheduler, "llf, edf, fifo or off")
	flags.DurationVar(&m.Budget, "budget", m.Budget, "the behaviours' time in each step")
	flags.StringVar(&m.Scripts, "scripts", "", "a `folder` of your own .yhv scripts, reloaded when saved")
	flags.Uint64Var(&m.Seed, "seed", 0, "the seed of all chance in the match")
	modFile := flags.String("mod", "", "a .zip `file` of scripts and maps; its mode and maps are played unless others are named")
	return func() (err error) {
		if *modFile != "" {
			if m.Mod, err = mod.Load(*modFile); err != nil {
				return err
			}
			for _, warning := range m.Mod.Warnings {
				flags.Warnf("%q: %s", *modFile, strings.Replace(warning, ": warning", "", 1))
			}
		}
		switch lower := world.Mode(strings.ToLower(string(m.Mode))); {
		case !flags.Given("mode"):
			m.Mode = m.impliedMode()
		case !scripting.IsScript(string(lower)):
			m.Mode = lower
		}
		if m.Goal > 0 && m.describeMode().Goal == 0 {
			flags.Warnf("-goal is ignored by %s, which no score wins", m.Mode)
		}
		if !flags.Given("seed") {
			m.Seed = rand.Uint64()
		}
		if levels.IsMap(m.Level) {
			_, warnings, _ := m.CheckLevel(m.Level) // HostOptions reports the error
			for _, warning := range warnings {
				flags.Warnf("%q: %s", m.Level, warning)
			}
		}
		return nil
	}
}
