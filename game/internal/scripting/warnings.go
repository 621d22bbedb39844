package scripting

import (
	"cmp"
	"slices"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// worksFor lists the categories for which a trigger can fire, or a built-in does
// something. Events and ruleActions aside, what is not listed works for all.
var worksFor = map[string][]Category{
	`input("use")`:   {doorCategory, turretCategory, pickupCategory, markerRole, hazardRole},
	`input("hurt")`:  {botCategory, droneRole, turretCategory},
	`input("spawn")`: {botCategory},
	"collision":      {botCategory, droneRole, doorCategory, pickupCategory, markerRole, hazardRole},
	"steer":          {botCategory, droneRole},
	"aim":            {botCategory, droneRole, turretCategory},
	"fire":           {botCategory, droneRole, turretCategory},
	"select":         {botCategory},
	"use":            {botCategory, droneRole, doorCategory, turretCategory, pickupCategory},
	"give(entity)":   {pickupCategory},
	"setActive":      {doorCategory, turretCategory, pickupCategory},
}

// textChecks check the constant strings that built-ins are given, by argument.
var textChecks = map[string]map[int]func(string) error{
	"select": {0: checkWeapon}, "ammo": {0: checkWeapon}, "give": {1: checkWeapon}, "take": {1: checkWeapon},
	"teamScore": {0: checkTeam}, "addTeamScore": {0: checkTeam}, "base": {0: checkTeam}, "setTeam": {1: checkTeam}, "endRound": {0: checkWinner},
	"mark": {3: checkColor}, "setColor": {1: checkColor},
	"announce(string, string)": {1: checkColor}, "announce(entity, string, string)": {2: checkColor},
	"counter(string, int, string)": {2: checkColor}, "counter(entity, string, int, string)": {3: checkColor},
}

// formOf names one of the forms of a built-in, like "give(entity)".
func formOf(name string, params []behavior.Type) string {
	return name + "(" + strings.Join(namesOf(params, func(t behavior.Type) string { return string(t) }), ", ") + ")"
}

// keyIn returns the key under which a table has a call: its form, or else its name.
func keyIn[V any](table map[string]V, use yhvml.Use) string {
	form := formOf(use.Name, use.Params)
	if _, listed := table[form]; listed {
		return form
	}
	return use.Name
}

// Setting is what is known of the match in which scripts will run.
type Setting struct {
	Levels   []*levels.Level
	Skill    string
	NoDrones bool // none will come from the nests
}

// Warnings lists whatever has no effect in the person's files, and text in them that is not UTF-8.
func (s *Scripts) Warnings(setting Setting) (warnings []yhvml.Error) {
	l := linter{Setting: setting, scripts: s, spawned: map[string]bool{}, isRule: map[string]bool{}}
	for _, b := range ruleActions() {
		l.isRule[formOf(b.Name, b.Params)] = true
	}
	for _, f := range s.own() {
		for _, each := range f.scripts {
			for _, use := range each.Calls {
				if name, constant := use.Texts[0]; use.Name == "spawn" {
					l.spawned[name], l.spawnsAny = true, l.spawnsAny || !constant
				}
			}
		}
	}
	for _, f := range s.own() {
		l.file, l.found = f, slices.Clone(f.warnings)
		for _, each := range f.scripts {
			l.script(each)
		}
		slices.SortStableFunc(l.found, func(a, b yhvml.Error) int { return cmp.Or(a.Line-b.Line, a.Col-b.Col) })
		for _, found := range slices.Compact(l.found) {
			warnings = append(warnings, asWarning(found))
		}
	}
	return warnings
}

func asWarning(e yhvml.Error) yhvml.Error {
	e.Message = "warning: " + strings.ToValidUTF8(e.Message, "\uFFFD")
	return e
}

type linter struct {
	Setting
	scripts   *Scripts
	isRule    map[string]bool
	spawned   map[string]bool
	spawnsAny bool // some call of spawn works its name out

	file  *file
	found []yhvml.Error
}

func (l *linter) warn(line, col int, format string, args ...any) {
	l.found = append(l.found, l.file.errorAt(line, col, format, args...))
}

func (l *linter) script(s *script) {
	name, categories := s.Kind.Name(), s.categories(l.Levels, l.Skill)
	made := l.spawnsAny || l.spawned[name]
	switch {
	case len(categories) == 0:
		l.warn(s.Line, s.Col, "%s never runs unless -skill or a level's script= names it. For a new kind of drone, write `drone %[1]s`; for a bot, end its name in Bot", name)
	case s.Role == droneRole && !made && s.number("share") == 0:
		l.warn(s.Line, s.Col, "%s never appears: its share is 0, and nothing spawns it", name)
	case s.Role == droneRole && !made && (l.NoDrones || l.file.mode != nil):
		l.warn(s.Line, s.Col, "%s appears only with -mode horde or -drones N: nothing spawns it", name)
	case s.Role == markerRole && !made:
		l.warn(s.Line, s.Col, "%s never appears: nothing spawns it", name)
	case s.Role == hazardRole && !made && !slices.ContainsFunc(l.Levels, func(level *levels.Level) bool {
		return slices.ContainsFunc(level.Regions, func(r levels.Region) bool { return strings.EqualFold(r.Name, name) })
	}):
		l.warn(s.Line, s.Col, "%s never appears unless a level has a region of that name: nothing spawns it", name)
	}
	for _, use := range s.Triggers {
		isEvent := slices.ContainsFunc(events, func(e yhvml.Event) bool { return e.Name == use.Name })
		if category, noEffect := noEffectFor(use.Name, categories); noEffect || isEvent && category == droneRole {
			l.warn(use.Line, use.Col, "on %s never fires for a %s", use.Name, category)
		}
	}
	for _, use := range s.Calls {
		if category, noEffect := noEffectFor(keyIn(worksFor, use), categories); noEffect {
			l.warn(use.Line, use.Col, "%s has no effect in a %s", use.Name, category)
		} else if use.Name == "setDamage" && !s.awaits(damageEvent) {
			l.warn(use.Line, use.Col, "%v", errNoWound)
		} else if use.Name == "setTeam" && l.file.mode != nil && l.file.mode.Sides != world.TwoTeams {
			l.warn(use.Line, use.Col, "%v", errNoTeams)
		} else if l.isRule[formOf(use.Name, use.Params)] && category == botCategory {
			l.warn(use.Line, use.Col, "a bot cannot call %s: it belongs in a mode", use.Name)
		}
		l.texts(use)
	}
}

// noEffectFor reports whether something works for none of some categories, and returns the first of them.
func noEffectFor(name string, categories []Category) (Category, bool) {
	if len(categories) == 0 {
		return "", false
	}
	works := worksFor[name]
	return categories[0], works != nil && !slices.ContainsFunc(categories, func(s Category) bool { return slices.Contains(works, s) })
}

func (l *linter) texts(use yhvml.Use) {
	for i, text := range use.Texts {
		var err error
		if check := textChecks[keyIn(textChecks, use)][i]; check != nil {
			err = check(text)
		} else if use.Name == "spawn" && !l.canSpawn(text) {
			err = errUnknownKind(text)
		}
		if err != nil {
			l.warn(use.Line, use.Col, "%v", err)
		}
	}
}

func (l *linter) canSpawn(name string) bool {
	_, builtIn := droneKind(name)
	return builtIn || slices.ContainsFunc(l.scripts.own(), func(f *file) bool {
		s := named(f.scripts, name)
		return s != nil && s.Role != "" && s.Role != modeRole
	})
}
