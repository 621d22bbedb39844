package scripting

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/behavior/yhvml"
	"deadreckon/levels"
)

// ownMaps are those that come with some scripts, as a mod's do. A mode's setting "levels" may name them.
type ownMaps []*levels.Level

func levelNames(v value) []string   { return ownMaps(nil).names(v) }
func checkLevelNames(v value) error { return ownMaps(nil).check(v) }

// names splits at commas, and at spaces unless they are part of a map's name.
func (m ownMaps) names(v value) (names []string) {
	for part := range strings.SplitSeq(v.Text(), ",") {
		words := strings.Fields(part)
		if whole := strings.TrimSpace(part); levels.Named(m, whole) != nil {
			words = []string{whole}
		}
		for _, word := range words {
			if own := levels.Named(m, word); own != nil {
				word = own.Name
			}
			names = append(names, word)
		}
	}
	return names
}

func (m ownMaps) check(v value) error {
	names, others := m.names(v), "and a mod may name its own maps"
	if len(m) > 0 {
		others = "and the mod has " + strings.Join(namesOf(m, func(l *levels.Level) string { return l.Name }), ", ")
	}
	for _, name := range names {
		if !slices.Contains(levels.All(), name) && levels.Named(m, name) == nil {
			return fmt.Errorf("cannot have %.32q: the built-in levels are %s, %s", name, strings.Join(levels.All(), ", "), others)
		}
	}
	if len(names) > 32 {
		return fmt.Errorf("may name 32 levels, not %d", len(names))
	}
	return nil
}

// environment is the game's, with the maps among the levels.
func (m ownMaps) environment() yhvml.Environment {
	env := environment()
	env.Roles = slices.Clone(env.Roles)
	mode := &env.Roles[slices.IndexFunc(env.Roles, func(r yhvml.Role) bool { return r.Name == modeRole })]
	mode.Settings = slices.Clone(mode.Settings)
	mode.Settings[slices.IndexFunc(mode.Settings, func(s yhvml.Setting) bool { return s.Name == "levels" })].Check = m.check
	return env
}

// levelsOf returns those that a file's mode lists, and the maps that name it. If it lists none, it has those that name no mode too.
func (m ownMaps) levelsOf(f *file, mode *script) []string {
	names := m.names(mode.Settings["levels"])
	listed := len(names) > 0
	for _, level := range m {
		suits := level.Mode == "" && !listed || level.Mode == f.name || level.Mode == string(f.mode.Name)
		if suits && !slices.Contains(names, level.Name) {
			names = append(names, level.Name)
		}
	}
	return names
}
