// Package match describes a match before it starts. [Options] is what flags, menus
// and playlists choose, and [Options.HostOptions] loads the levels and scripts
// that it names.
package match

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Options is a match as flags and menus describe it. Start from Default.
type Options struct {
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
	Predict   reckon.Predictor // "" is the algorithm's own
	Params    Params
	Bands     Bands // nil keeps the paper's
	SendRate  int   // 0 is what suits the algorithm
	NoRewind  bool

	Scheduler behavior.Policy
	Budget    time.Duration
	Scripts   string   // a folder of one's own scripts
	Mod       *mod.Mod // in place of those; its maps may be named as Level
	Seed      uint64
}

// Default returns the match that no flag has changed.
func Default() Options {
	mode := world.Rules{}.Spec()
	return Options{Mode: mode.Name, Pace: world.ArenaPace, Bots: mode.Bots, Skill: scripting.AdaptiveSkill, Algorithm: reckon.EPADR,
		Scheduler: behavior.LLF, Budget: host.DefaultBudget, Seed: 1}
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

// Within returns an error that gives the range, unless value is in it.
func Within[T int | time.Duration](what string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %v to %v, not %v", what, low, high, value)
	}
	return nil
}

// Validate reports the first setting that is out of range. It reads no file.
func (m Options) Validate() error {
	var skill, mode error
	if m.Mod != nil {
		skill, mode = m.Mod.Scripts.CheckSkill(m.Skill), m.checkModMode(m.Mode)
	} else if m.Scripts == "" { // otherwise they may name what is in the folder, which HostOptions checks
		skill, mode = (*scripting.Scripts)(nil).CheckSkill(m.Skill), checkModeName(m.Mode)
	}
	for _, err := range []error{
		skill,
		mode,
		OneOf("pace", m.Pace, world.Paces()),
		OneOf("algorithm", m.Algorithm, reckon.Algorithms()),
		Within("bots", m.Bots, 0, room.MaxBots),
		Within("drones", m.Drones, 0, world.MaxDrones),
		Within("goal", m.Goal, 0, 10000),
		Within("round", m.Length, 0, 24*time.Hour),
		Within("budget", m.Budget, time.Microsecond, protocol.MaxBudget),
		Within("rate", cmp.Or(m.SendRate, world.TickRate), 5, world.TickRate),
		m.Reckoning().Validate(),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

// Reckoning returns the match's algorithm and its settings.
func (m Options) Reckoning() reckon.Config {
	config := reckon.DefaultConfig(m.Algorithm)
	config.Converge, config.Predict = m.Pace.Converge(), cmp.Or(m.Predict, config.Predict)
	m.Params.Apply(&config)
	for i, widths := range m.Bands[:min(len(m.Bands), len(config.Bands))] {
		config.Bands[i].Widths = widths
	}
	return config
}

// HostOptions reads the match's levels and scripts.
func (m Options) HostOptions() (host.Options, error) {
	if err := m.Validate(); err != nil {
		return host.Options{}, err
	}
	options := host.Options{Reckon: m.Reckoning(), Seed: m.Seed, SendRate: m.SendRate, NoRewind: m.NoRewind,
		Options:    room.Options{Bots: m.Bots, Rules: world.Rules{Mode: m.Mode, Pace: m.Pace, Goal: m.Goal, Length: m.Length, Drones: m.Drones}},
		Behaviours: host.Behaviours{Policy: m.Scheduler, Budget: m.Budget, Skill: m.Skill}}
	var err error
	if options.Scripts, err = m.LoadScripts(&options.Rules.Mode); err != nil {
		return options, err
	}
	options.Rules = options.Scripts.Rules(options.Rules)
	if m.Mod != nil {
		options.OtherLevels, options.LevelsFor = m.Mod.Levels, m.Mod.LevelsFor
		options.Confine() // it may be a stranger's
	}
	if own := m.Mod.Level(m.Level); own != nil {
		m.Level = own.Name
	}
	for _, name := range m.Rotation(m.Mod.LevelsFor(options.Rules.Spec())...) {
		level, loadErr := m.ListedLevel(name)
		if loadErr != nil && name == m.Level {
			level, _, loadErr = m.CheckLevel(name)
		}
		options.Levels, err = append(options.Levels, level), errors.Join(err, loadErr)
	}
	if err != nil {
		return options, err
	}
	for _, level := range options.Levels {
		err = errors.Join(err, options.Scripts.CheckLevel(level))
	}
	return options, errors.Join(err, options.Scripts.CheckSkill(m.Skill))
}

// Inputs returns the names that may be of files which the match reads, so that no output replaces one.
func (m Options) Inputs() []string {
	scripts, _ := readScripts(m.Scripts) // HostOptions reports the error
	return slices.AppendSeq([]string{m.Level, string(m.Mode), m.modFile()}, maps.Keys(scripts))
}

// Rotation names the levels in the order of play, starting from the match's own.
// It keeps to those that suit the mode, if the match starts on one of them.
func (m Options) Rotation(suited ...string) []string {
	names := levels.Names()
	if len(suited) > 0 && (m.Level == "" || slices.Contains(suited, m.Level)) {
		names = suited
	}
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
	return names
}
