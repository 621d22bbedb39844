package cast

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"deadreckon/assets"
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Scripts are a person's own sources, known to compile, on top of the game's.
// They never change. A nil *Scripts is the game's alone.
type Scripts struct {
	files    map[string][]byte
	entities []string
	bots     []string
}

// Compile checks a person's files, by name. An entity in them replaces the game's
// of the same name. The error lists every mistake in every file.
func Compile(own map[string][]byte) (*Scripts, error) {
	s := &Scripts{files: maps.Clone(own)}
	var problems []error
	home := map[string]string{}
	for _, file := range slices.Sorted(maps.Keys(own)) {
		program, err := yhvml.Compile(file, own[file], environment(nil, nil))
		if err != nil {
			problems = append(problems, err)
			continue
		}
		for _, kind := range program.Kinds {
			name := kind.Name()
			if first, taken := home[name]; taken {
				problems = append(problems, fmt.Errorf("%s: entity %s is also in %s: rename one", file, name, first))
			}
			home[name], s.entities = file, append(s.entities, name)
			if name != stockBot && strings.HasSuffix(name, stockBot) {
				s.bots = append(s.bots, name)
			}
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	return s, nil
}

// Entities returns the names of the person's entities, in the order of their files.
func (s *Scripts) Entities() []string {
	if s == nil {
		return nil
	}
	return s.entities
}

// guests returns the person's entities that each take the seat of one bot.
func (s *Scripts) guests() []string {
	if s == nil {
		return nil
	}
	return s.bots
}

// CheckLevel names each fixture whose script does not exist.
func (s *Scripts) CheckLevel(level *levels.Level) (problems error) {
	for i := range level.Fixtures {
		if err := s.checkFixture(&level.Fixtures[i]); err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s: %w", level.Name, err))
		}
	}
	return problems
}

func (s *Scripts) checkFixture(f *levels.Fixture) error {
	known := slices.Concat(stockScripts[:], s.Entities())
	if f.Script == "" || slices.Contains(known, f.Script) {
		return nil
	}
	slices.Sort(known)
	return fmt.Errorf("%s %q at (%.0f, %.0f) has the unknown script %q: there are %s, and -scripts DIR adds more",
		world.FixtureKind(f).Spec().Name, f.Name, f.Box.X, f.Box.Y, f.Script, strings.Join(slices.Compact(known), ", "))
}

// CheckSkill accepts easy, normal, hard, mixed, or an entity that is to run every bot.
func (s *Scripts) CheckSkill(name string) error {
	if isSkill(name) || slices.Contains(s.Entities(), name) {
		return nil
	}
	return fmt.Errorf("unknown skill %q: choose easy, normal, hard, mixed, or an entity from -scripts", name)
}

// kinds compiles the scripts anew, since a program has state and so serves one cast.
func (s *Scripts) kinds(env yhvml.Environment) map[string]*behavior.Kind {
	kinds := map[string]*behavior.Kind{unscripted: must(behavior.NewKind("Player", nil, nil, nil))}
	add := func(file string, source []byte) {
		for _, kind := range must(yhvml.Compile(file, source, env)).Kinds {
			kinds[kind.Name()] = kind
		}
	}
	for _, file := range must(fs.Glob(assets.Scripts, "scripts/*.yhv")) {
		add(file, must(assets.Scripts.ReadFile(file)))
	}
	if s != nil {
		for file, source := range s.files {
			add(file, source)
		}
	}
	return kinds
}

// must is for what is built into the program, or has passed Compile.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}
