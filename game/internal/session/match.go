package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/cast"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// paceConverge as a Match's Converge takes the T that suits its pace.
const paceConverge time.Duration = -1

// Match is a match as flags and menus describe it. Start from DefaultMatch.
type Match struct {
	Level  string // a built-in level to start from, or a file; "" is the first
	Stay   bool   // play every round on that level; a file always stays
	Mode   world.Mode
	Pace   world.Pace
	Goal   int           // 0 takes the mode's own
	Length time.Duration // likewise
	Bots   int
	Skill  string
	Drones int

	Algorithm reckon.Algorithm
	Threshold float64
	Converge  time.Duration
	Bandwidth int // foresight's budget in bytes a second; 0 takes its own
	SendRate  int

	Scheduler behavior.Policy
	Budget    time.Duration
	Scripts   string // a folder of one's own scripts
	Seed      uint64
}

// DefaultMatch returns a deathmatch against five bots.
func DefaultMatch() Match {
	return Match{Mode: world.Deathmatch, Pace: world.ArenaPace, Bots: 5, Skill: "mixed", Algorithm: reckon.EPADR,
		Converge: paceConverge, SendRate: host.DefaultSendRate, Scheduler: behavior.LLF, Budget: host.DefaultBudget, Seed: 1}
}

// OneOf returns an error that lists the choices, unless value is among them.
func OneOf[T ~string](what string, value T, choices []T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Errorf("unknown %s %q; choose from %s", what, value, strings.Join(names, ", "))
}

func within[T int | time.Duration](what string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %v to %v, not %v", what, low, high, value)
	}
	return nil
}

// Validate reports the first setting that is out of range. It reads no file.
func (m Match) Validate() error {
	var skill error
	if m.Scripts == "" { // otherwise it may name an entity, which HostOptions checks
		skill = (*cast.Scripts)(nil).CheckSkill(m.Skill)
	}
	for _, err := range []error{
		skill,
		OneOf("mode", m.Mode, world.Modes()),
		OneOf("pace", m.Pace, world.Paces()),
		OneOf("algorithm", m.Algorithm, reckon.Algorithms()),
		within("bots", m.Bots, 0, host.MaxBots),
		within("drones", m.Drones, 0, world.MaxDrones),
		within("goal", m.Goal, 0, 10000),
		within("round", m.Length, 0, 24*time.Hour),
		within("budget", m.Budget, time.Microsecond, host.MaxBudget),
		within("rate", m.SendRate, 5, world.TickRate),
		m.reckoning().Validate(),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

// reckoning returns the match's algorithm and its settings.
func (m Match) reckoning() reckon.Config {
	config := reckon.DefaultConfig(m.Algorithm)
	config.Threshold, config.Converge = m.Threshold, m.Converge
	if m.Converge == paceConverge {
		config.Converge = m.Pace.Converge()
	}
	if m.Bandwidth != 0 {
		config.Budget = m.Bandwidth
	}
	return config
}

// HostOptions reads the match's levels and scripts.
func (m Match) HostOptions() (host.Options, error) {
	if err := m.Validate(); err != nil {
		return host.Options{}, err
	}
	options := host.Options{Reckon: m.reckoning(), Seed: m.Seed, Bots: m.Bots, SendRate: m.SendRate,
		Rules:      world.Rules{Mode: m.Mode, Pace: m.Pace, Goal: m.Goal, Length: m.Length, Drones: m.Drones},
		Behaviours: host.Behaviours{Policy: m.Scheduler, Budget: m.Budget, Skill: m.Skill}}
	var err error
	if options.Levels, err = m.rotation(); err != nil {
		return options, err
	}
	var own sources
	if m.Scripts != "" {
		if own, err = readScripts(m.Scripts); err != nil {
			return options, err
		}
	}
	if options.Scripts, err = cast.Compile(own); err != nil {
		return options, err
	}
	for _, level := range options.Levels {
		err = errors.Join(err, options.Scripts.CheckLevel(level))
	}
	return options, errors.Join(err, options.Scripts.CheckSkill(m.Skill))
}

func (m Match) rotation() (rotation []*levels.Level, err error) {
	names := levels.Names()
	first := slices.Index(names, m.Level)
	switch {
	case m.Level == "":
	case first < 0:
		names = []string{m.Level}
	default:
		names = slices.Concat(names[first:], names[:first])
	}
	if m.Stay {
		names = names[:1]
	}
	for _, name := range names {
		level, loadErr := levels.Load(name)
		rotation, err = append(rotation, level), errors.Join(err, loadErr)
	}
	return rotation, err
}
