package rooms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Template is what serve's flags say of a match. A room plays that, but for what its opener chooses.
type Template struct {
	Match match.Options
	Host  host.Options // with the levels and scripts that Match names
}

// Check refuses a template that is beyond a room's bounds.
func (t Template) Check() error {
	_, err := t.options(lobby.Setup{})
	return err
}

// with returns the template for a room that plays a mod, which takes the place of the server's scripts and levels. The mod may be nil.
func (t Template) with(played *mod.Mod) Template {
	if played == nil {
		return t
	}
	m, o := &t.Match, &t.Host
	m.Mod, m.Scripts, m.Level, m.Mode, m.Goal, m.Drones = played, "", "", played.ModeFor(""), 0, 0
	if played.Scripts.CheckSkill(m.Skill) != nil {
		m.Skill = match.Default().Skill
	}
	o.Scripts, o.Rules.Mode, o.Levels, o.Playlist, o.OtherLevels = played.Scripts, m.Mode, nil, nil, played.Levels
	o.LevelsFor = played.LevelsFor
	return t
}

// builtinLevels are read once, and shared by all rooms.
var builtinLevels = sync.OnceValue(func() map[string]*levels.Level {
	all := map[string]*levels.Level{}
	for _, name := range levels.All() {
		all[name], _ = levels.Builtin(name) // each is tested to load
	}
	return all
})

// ownLevels returns the levels that came from the server's files, or from a mod.
func (t Template) ownLevels() []*levels.Level {
	own := slices.Clone(t.Host.OtherLevels)
	for _, entry := range t.Host.Entries() {
		if !slices.Contains(levels.All(), entry.Level.Name) && !slices.Contains(own, entry.Level) {
			own = append(own, entry.Level)
		}
	}
	return own
}

func (t Template) levelNames() []string {
	names := levels.All()
	for _, level := range t.ownLevels() {
		names = append(names, room.CleanWord(level.Name))
	}
	return names
}

func (t Template) modeNames() (names []world.Mode) {
	for _, mode := range t.Host.Scripts.Modes() {
		names = append(names, mode.Name)
	}
	return names
}

func tidy[T ~string](word T) T { return T(strings.ToLower(room.CleanWord(string(word)))) }

// options returns a room's match. A visitor's words only choose among what is loaded, and are never taken for a file's name.
func (t Template) options(setup lobby.Setup) (host.Options, error) {
	o, m := t.Host, t.Match
	mode := cmp.Or(tidy(setup.Mode), o.Rules.Mode)
	if err := match.OneOf("mode", mode, t.modeNames()); err != nil {
		return o, err
	}
	if mode != o.Rules.Mode {
		m.Goal, m.Drones = 0, 0 // each mode counts its goal in its own unit
	}
	if algorithm := tidy(setup.Algorithm); algorithm != "" && algorithm != m.Algorithm {
		m.Algorithm, m.Predict, m.Params, m.Bands = algorithm, "", nil, nil
	}
	m.Pace, m.Skill = cmp.Or(tidy(setup.Pace), m.Pace), cmp.Or(room.CleanWord(setup.Skill), m.Skill)
	m.Goal, m.Drones = cmp.Or(setup.Goal, m.Goal), cmp.Or(setup.Drones, m.Drones)
	m.Length = cmp.Or(time.Duration(setup.Seconds)*time.Second, m.Length)
	if setup.Bots != nil {
		o.Bots, o.BotsByMode = *setup.Bots, false
	} else if o.BotsByMode {
		o.Bots = min(o.Scripts.Rules(world.Rules{Mode: mode}).Spec().Bots, room.MaxRoomBots)
	}
	const day = 24 * 60 * 60
	if err := cmp.Or(match.Within("a room's bots", o.Bots, 0, room.MaxRoomBots), match.Within("a room's drones", m.Drones, 0, host.MaxRoomDrones),
		match.Within("seconds", setup.Seconds, 0, day), m.Validate(), o.Scripts.CheckSkill(m.Skill)); err != nil {
		return o, err
	}
	o.Rules = o.Scripts.Rules(world.Rules{Mode: mode, Pace: m.Pace, Goal: m.Goal, Length: m.Length, Drones: m.Drones})
	o.Reckon, o.Skill, o.OtherLevels = m.Reckoning(), m.Skill, t.ownLevels()
	err := t.chooseLevels(&o, setup)
	o.Confine()
	return o, err
}

// placeInPlaylist returns where the server's playlist first has a level, or -1.
func (t Template) placeInPlaylist(level string) int {
	return slices.IndexFunc(t.Host.Playlist, func(entry room.Entry) bool { return tidy(entry.Level.Name) == tidy(level) })
}

// chooseLevels starts from the level that was asked for. With none, it keeps the server's own choice, or else takes those that suit the mode.
func (t Template) chooseLevels(o *host.Options, setup lobby.Setup) error {
	name := tidy(setup.Level)
	own := slices.IndexFunc(o.OtherLevels, func(level *levels.Level) bool { return tidy(level.Name) == name })
	suited := t.Match.Mod.LevelsFor(o.Rules.Spec())
	if own >= 0 {
		name = o.OtherLevels[own].Name
	}
	switch listed := t.placeInPlaylist(name); {
	case name == "" && setup.Mode == "":
	case listed >= 0 || name == "" && (t.Match.Level != "" || len(o.Playlist) > 0):
		entries, first := o.Entries(), max(listed, 0)
		if o.Playlist = slices.Concat(entries[first:], entries[:first]); setup.Mode != "" {
			for i := range o.Playlist {
				o.Playlist[i].Mode = ""
			}
		}
	case own >= 0 && !slices.Contains(suited, name):
		o.Playlist, o.Levels = nil, o.OtherLevels[own:own+1]
	case name == "" || own >= 0 || slices.Contains(levels.All(), name):
		o.Playlist, o.Levels = nil, nil
		for _, name := range (match.Options{Level: name}).Rotation(suited...) {
			level := cmp.Or(t.Match.Mod.Level(name), builtinLevels()[name])
			if level == nil {
				return fmt.Errorf("the mode lists the level %q, which is missing", name)
			}
			o.Levels = append(o.Levels, level)
		}
	default:
		return match.OneOf("level", name, t.levelNames())
	}
	return nil
}
