package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Entry is one round of a playlist.
type Entry struct {
	Level *levels.Level
	Mode  world.Mode // "" keeps the mode in force
}

// rotation says what each round plays: the next entry, unless a vote or an admin has chosen otherwise.
type rotation struct {
	entries []Entry
	others  []*levels.Level
	next    int
	mode    world.Mode // for entries that name none

	stay   *levels.Level // in place of the only entry's
	chosen Entry         // for the next round only
}

// Entries returns the rounds that are played in turn.
func (o Options) Entries() []Entry {
	if len(o.Playlist) > 0 {
		return slices.Clone(o.Playlist)
	}
	var entries []Entry
	for _, level := range o.Levels {
		entries = append(entries, Entry{Level: level})
	}
	return entries
}

func (r *rotation) sameOrder(other rotation) bool {
	return slices.EqualFunc(r.entries, other.entries, func(a, b Entry) bool { return a.Level.Name == b.Level.Name && a.Mode == b.Mode })
}

// NextRound moves the rotation on, and returns the level and rules of the round to start.
func (r *Room) NextRound() (*levels.Level, world.Rules) {
	return r.rotation.advance(r.options.Rules, r.modes())
}

func (r *rotation) advance(rules world.Rules, modes modeList) (*levels.Level, world.Rules) {
	entry := r.chosen
	if r.chosen = (Entry{}); entry.Level == nil {
		entry = r.nextEntry(modes)
	}
	if mode := cmp.Or(entry.Mode, r.mode, rules.Mode); mode != rules.Mode {
		rules.Mode, rules.Script, rules.Goal = mode, nil, 0 // each mode counts its goal in its own unit
		if !modes.spec(mode).Drones {
			rules.Drones = 0
		}
	}
	return entry.Level, rules
}

// nextEntry passes over levels that do not suit a mode that was chosen in play, unless none does.
func (r *rotation) nextEntry(modes modeList) Entry {
	for skipped := 0; ; skipped++ {
		entry := r.entries[r.next%len(r.entries)]
		entry.Level = cmp.Or(r.stay, entry.Level)
		r.next++
		if entry.Mode != "" || r.mode == "" || skipped == len(r.entries) || r.suitedLevel(r.mode, entry.Level, modes) == entry.Level {
			return entry
		}
	}
}

// SuitedLevel returns a level's name, unless a mode lists only others and the level is built in or another mode's; then the first of those.
func (c Choices) SuitedLevel(mode, name string) string {
	listed, claimed := c.ModeLevels[mode], slices.Contains(levels.All(), name)
	for _, others := range c.ModeLevels {
		claimed = claimed || slices.Contains(others, name)
	}
	if len(listed) == 0 || slices.Contains(listed, name) || !claimed {
		return name
	}
	return listed[0]
}

func (r *rotation) suitedLevel(mode world.Mode, level *levels.Level, modes modeList) *levels.Level {
	name := Choices{ModeLevels: modes.levels()}.SuitedLevel(string(mode), level.Name)
	if name == level.Name {
		return level
	}
	other, _ := r.findLevel(name) // nil if the mode's script has changed
	return cmp.Or(other, level)
}

// chooseLevel sets the next round's level. If it is in the rotation, that goes on from there, and a rotation
// of one level stays on it. The mode is one that was chosen in play, or the entry's, or the present one.
func (r *rotation) chooseLevel(level *levels.Level, playing *world.World) {
	var listed world.Mode
	if at := r.placeOf(level); at >= 0 {
		if r.next = at + 1; r.mode == "" {
			listed = r.entries[at].Mode
		}
	}
	r.chosen = Entry{level, cmp.Or(r.chosen.Mode, listed, playing.Rules.Mode)}
	if len(r.entries) == 1 {
		r.stay = level
	}
}

// chooseMode sets the mode of the next round, and of later entries that name none.
// The level stays, unless another has been chosen or it does not suit the mode.
func (r *rotation) chooseMode(mode world.Mode, playing *world.World, modes modeList) {
	r.mode, r.chosen.Mode = mode, mode
	if len(r.entries) > 1 {
		r.includeLevelsOf(modes.spec(mode))
	}
	if r.chosen.Level == nil {
		r.chosen.Level = r.suitedLevel(mode, playing.Level, modes)
		if at := r.placeOf(r.chosen.Level); at >= 0 && r.chosen.Level != playing.Level {
			r.next = at + 1
		}
	}
	if len(r.entries) == 1 {
		r.entries[0].Mode, r.stay = "", r.chosen.Level
	}
}

// placeOf returns where the rotation first has a level, or -1.
func (r *rotation) placeOf(level *levels.Level) int {
	return slices.IndexFunc(r.entries, func(e Entry) bool { return e.Level == level })
}

// includeLevelsOf adds a mode's own maps to the rotation, so that its later rounds have somewhere to go.
func (r *rotation) includeLevelsOf(mode world.ModeSpec) {
	for _, level := range r.others {
		if slices.Contains(mode.Levels, level.Name) && r.placeOf(level) < 0 {
			r.entries = append(r.entries, Entry{Level: level})
		}
	}
}

// levels returns those that are loaded.
func (r *rotation) levels() (all []*levels.Level) {
	for _, entry := range r.entries {
		all = append(all, entry.Level)
	}
	return append(all, r.others...)
}

// levelNames lists the loaded levels, and then the other built-in ones.
func (r *rotation) levelNames() (names []string) {
	for _, level := range r.levels() {
		names = append(names, CleanWord(level.Name))
	}
	var distinct []string
	for _, name := range append(names, levels.All()...) {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

func (r *rotation) findLevel(name string) (*levels.Level, error) {
	for _, level := range r.levels() {
		if strings.EqualFold(CleanWord(level.Name), name) {
			return level, nil
		}
	}
	if name := strings.ToLower(name); slices.Contains(levels.All(), name) {
		return levels.Builtin(name)
	}
	return nil, fmt.Errorf("this host has no level %q; it has %s", name, strings.Join(r.levelNames(), ", "))
}

// modeList is the modes that can be played.
type modeList []world.ModeSpec

func (r *Room) modes() modeList { return r.match.Modes() }

func (l modeList) spec(mode world.Mode) world.ModeSpec {
	if at := slices.IndexFunc(l, func(spec world.ModeSpec) bool { return spec.Name == mode }); at >= 0 {
		return l[at]
	}
	return world.Rules{Mode: mode}.Spec() // its script has gone since it was chosen
}

func (l modeList) names() (names []string) {
	for _, spec := range l {
		names = append(names, string(spec.Name))
	}
	return names
}

func (l modeList) levels() map[string][]string {
	listed := map[string][]string{}
	for _, spec := range l {
		if len(spec.Levels) > 0 {
			listed[string(spec.Name)] = spec.Levels
		}
	}
	return listed
}

func (l modeList) find(name string) (world.Mode, error) {
	names := l.names()
	if at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); at >= 0 {
		return world.Mode(names[at]), nil
	}
	return "", fmt.Errorf("this host has no mode %q; it has %s", name, strings.Join(names, ", "))
}
