package scripting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// The words that may stand for "entity" in a declaration.
const (
	modeRole   = "mode"
	droneRole  = "drone"
	hazardRole = "hazard"
	markerRole = "marker"
)

// unset is the default of a number that then comes from elsewhere.
const unset = -1

var droneKinds = []world.Kind{world.Gnat, world.Spitter, world.Brute}

var roles = []yhvml.Role{
	{Name: modeRole, Settings: []yhvml.Setting{
		text("title", "", world.MaxModeTitle),
		text("summary", "", world.MaxModeSummary),
		oneOf("sides", string(world.Alone), string(world.Alone), string(world.TwoTeams), string(world.Together)),
		number("goal", intType, 20, 0, 10000),
		text("objective", "", world.MaxModeTitle),
		text("blue", "", world.MaxLabel),
		text("orange", "", world.MaxLabel),
		number("players", intType, 1, 1, 32),
		number("warmup", floatType, 0, 0, 600),
		number("countdown", floatType, 0, 0, 60),
		text("unit", "points", world.MaxLabel),
		number("minutes", floatType, 5, 0.05, 24*60),
		number("bots", intType, 5, 0, 32),
		{Name: "levels", Type: stringType, Check: checkLevelNames},
	}},
	{Name: droneRole, Settings: []yhvml.Setting{
		oneOf("like", world.Gnat.Spec().Name, namesOf(droneKinds, func(k world.Kind) string { return k.Spec().Name })...),
		oneOf("color", "purple", world.ColorNames[:]...),
		number("health", intType, unset, 1, 10000),
		number("speed", floatType, unset, 0, 400),
		oneOf("weapon", "", weaponNames(allWeapons())...),
		number("points", intType, unset, 0, 1000),
		number("share", floatType, 0.2, 0, 1),
	}},
	{Name: hazardRole, Settings: []yhvml.Setting{
		number("radius", floatType, 40, 1, levels.Width),
		number("damage", intType, 40, 0, 10000),
		{Name: "outside", Type: boolType},
		oneOf("color", "red", world.ColorNames[:]...),
		text("label", "", world.MaxLabel),
	}},
	{Name: markerRole, Settings: []yhvml.Setting{
		oneOf("shape", world.ShapeNames[world.ShapeZone], world.ShapeNames[:]...),
		number("radius", floatType, 16, 1, levels.Width),
		oneOf("color", "white", world.ColorNames[:]...),
		text("label", "", world.MaxLabel),
	}},
}

func number(name string, typ behavior.Type, usual, low, high float64) yhvml.Setting {
	return yhvml.Setting{Name: name, Type: typ, Default: behavior.Number(usual), Check: func(v value) error {
		if !(v.X >= low && v.X <= high) {
			return fmt.Errorf("must be from %v to %v, not %v", low, high, v.X)
		}
		return nil
	}}
}

func text(name, usual string, most int) yhvml.Setting {
	return yhvml.Setting{Name: name, Type: stringType, Default: behavior.Text(usual), Check: func(v value) error {
		if utf8.RuneCountInString(v.Text()) > most {
			return fmt.Errorf("may have %d characters", most)
		}
		return nil
	}}
}

func oneOf(name, usual string, choices ...string) yhvml.Setting {
	return yhvml.Setting{Name: name, Type: stringType, Default: behavior.Text(usual), Check: func(v value) error {
		if !slices.Contains(choices, v.Text()) {
			return fmt.Errorf("cannot be %.32q: there are %s", v.Text(), strings.Join(choices, ", "))
		}
		return nil
	}}
}

func namesOf[T any](things []T, name func(T) string) (names []string) {
	for _, thing := range things {
		names = append(names, name(thing))
	}
	return names
}

func allWeapons() (all []world.Weapon) {
	for w := range world.WeaponCount {
		all = append(all, w)
	}
	return all
}

func weaponNames(weapons []world.Weapon) []string {
	return namesOf(weapons, func(w world.Weapon) string { return w.Spec().Name })
}

func (s *script) text(setting string) string    { return s.Settings[setting].Text() }
func (s *script) number(setting string) float64 { return s.Settings[setting].X }

func (s *script) color() world.Color {
	return world.Color(slices.Index(world.ColorNames[:], s.text("color")))
}

// checkName says what is wrong with the name of an entity that has a role, or returns "".
func (s *script) checkName() string {
	switch name := s.Kind.Name(); {
	case s.Role == "":
	case slices.Contains(stockScripts[:], name):
		return fmt.Sprintf("%s is the game's own: replace its script with `entity %[1]s`, or choose another name", name)
	case s.Role == modeRole && slices.Contains(world.Modes(), world.Mode(strings.ToLower(name))):
		return fmt.Sprintf("%s is built into the game: choose another name", strings.ToLower(name))
	case utf8.RuneCountInString(name) > world.MaxLabel:
		return fmt.Sprintf("a %s's name may have %d characters", s.Role, world.MaxLabel)
	}
	return ""
}

func (s *script) modeSpec() *world.ModeSpec {
	return &world.ModeSpec{
		Name:      world.Mode(strings.ToLower(s.Kind.Name())),
		Title:     cleanText(cmp.Or(s.text("title"), s.Kind.Name()), world.MaxModeTitle),
		Summary:   cleanText(s.text("summary"), world.MaxModeSummary),
		Sides:     world.Sides(s.text("sides")),
		Unit:      cleanText(s.text("unit"), world.MaxLabel),
		Objective: cleanText(s.text("objective"), world.MaxModeTitle),
		TeamNames: [...]string{world.Blue: cleanText(s.text("blue"), world.MaxLabel), world.Orange: cleanText(s.text("orange"), world.MaxLabel)},
		Players:   int(s.number("players")),
		WarmUp:    time.Duration(s.number("warmup") * float64(time.Second)),
		Countdown: time.Duration(s.number("countdown") * float64(time.Second)),
		Goal:      int(s.number("goal")),
		Length:    time.Duration(s.number("minutes") * float64(time.Minute)),
		Bots:      int(s.number("bots")),
		Levels:    levelNames(s.Settings["levels"]),
	}
}

// droneKind returns the built-in drone with a name, in any letter case.
func droneKind(name string) (world.Kind, bool) {
	for _, kind := range droneKinds {
		if strings.EqualFold(kind.Spec().Name, name) {
			return kind, true
		}
	}
	return 0, false
}

func (s *script) breedSpec() *world.BreedSpec {
	like, _ := droneKind(s.text("like"))
	spec := *like.Spec()
	given := func(setting string, usual float64) float64 {
		if s.number(setting) == unset {
			return usual
		}
		return s.number(setting)
	}
	spec.Name, spec.Speed = s.Kind.Name(), given("speed", spec.Speed)
	spec.Health, spec.Points = int(given("health", float64(spec.Health))), int(given("points", float64(spec.Points)))
	if weapon, ok := world.WeaponNamed(s.text("weapon")); ok {
		spec.Weapon = weapon
	}
	return &world.BreedSpec{Breed: world.Breed{Name: strings.ToLower(spec.Name), Color: s.color()}, Like: like, Spec: spec, Share: s.number("share")}
}
