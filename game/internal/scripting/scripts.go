package scripting

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"deadreckon/assets"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Scripts are a person's own sources, known to compile, on top of the game's.
// They never change. A nil *Scripts is the game's alone.
type Scripts struct {
	files    []*file
	withMaps bool // as a mod's are
}

// IsScript reports whether a file's name is a script's.
func IsScript(name string) bool { return strings.EqualFold(filepath.Ext(name), ".yhv") }

// CompareFiles orders files as a file manager does: by name, in any letter case. Their folders only break ties.
func CompareFiles(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(filepath.Base(a)), strings.ToLower(filepath.Base(b))), strings.Compare(a, b))
}

// file is a source that compiles.
type file struct {
	name     string
	source   []byte
	maps     ownMaps
	stock    bool      // it comes with the game
	scripts  []*script // which every runner shares
	warnings yhvml.Errors
	mode     *world.ModeSpec // if it declares one; the file then counts only while that is played
}

// script is one entity of a file.
type script struct {
	yhvml.Declaration
	siblings []*script        // all of its file's
	breed    *world.BreedSpec // of a drone
}

func scriptsOf(program *yhvml.Program) []*script {
	scripts := make([]*script, len(program.Entities))
	for i, declared := range program.Entities {
		scripts[i] = &script{Declaration: declared, siblings: scripts}
		if declared.Role == droneRole {
			scripts[i].breed = scripts[i].breedSpec()
		}
	}
	return scripts
}

// instantiate compiles the file again, for entities that share no kind with any others.
func (f *file) instantiate() []*script {
	return scriptsOf(must(yhvml.Compile(f.name, f.source, f.maps.environment())))
}

func compileFile(name string, source []byte, maps ...*levels.Level) (*file, error) {
	program, err := yhvml.Compile(name, source, ownMaps(maps).environment())
	if err != nil {
		return nil, err
	}
	f := &file{name: name, source: source, maps: maps, scripts: scriptsOf(program), warnings: program.Warnings}
	for _, s := range f.scripts {
		if problem := s.checkName(); problem != "" {
			err = errors.Join(err, f.errorAt(s.Line, s.Col, "%s", problem))
		} else if s.Role == modeRole && f.mode != nil {
			err = errors.Join(err, f.errorAt(s.Line, s.Col, "a file may declare one mode: move this one to a file of its own"))
		} else if s.Role == modeRole {
			f.mode = s.modeSpec()
			f.mode.Levels = f.maps.levelsOf(f, s)
		}
	}
	return f, err
}

func (f *file) errorAt(line, col int, format string, args ...any) yhvml.Error {
	return yhvml.Error{File: f.name, Line: line, Col: col, Message: fmt.Sprintf(format, args...)}
}

var stockFiles = sync.OnceValue(func() (files []*file) {
	for _, name := range must(fs.Glob(assets.Scripts, "scripts/*.yhv")) {
		f := must(compileFile(name, must(assets.Scripts.ReadFile(name))))
		f.stock, files = true, append(files, f)
	}
	return files
})

// Compile checks a person's files, by name. An entity or a mode in them replaces
// the game's of the same name. The error lists every mistake in every file.
// Their modes may name the levels that are given, and are played on those unless they list others.
func Compile(own map[string][]byte, ownLevels ...*levels.Level) (*Scripts, error) {
	s := &Scripts{withMaps: len(ownLevels) > 0}
	var problems []error
	for _, name := range slices.SortedFunc(maps.Keys(own), CompareFiles) {
		f, err := compileFile(name, own[name], ownLevels...)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		for _, earlier := range s.files {
			problems = append(problems, f.clashes(earlier)...)
		}
		s.files = append(s.files, f)
	}
	for _, mode := range s.Modes() {
		if err := s.checkBreeds(mode.Name); err != nil {
			problems = append(problems, err)
			break
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	return s, nil
}

// clashes lists the names that two files share, if both can be in use at once.
func (f *file) clashes(other *file) (problems []error) {
	if f.mode != nil && other.mode != nil {
		if f.mode.Name == other.mode.Name {
			problems = append(problems, fmt.Errorf("%s: mode %s is also in %s: rename one", f.name, f.mode.Name, other.name))
		}
		return problems
	}
	for _, s := range f.scripts {
		if named(other.scripts, s.Kind.Name()) != nil {
			problems = append(problems, fmt.Errorf("%s: entity %s is also in %s: rename one", f.name, s.Kind.Name(), other.name))
		}
	}
	return problems
}

func named(scripts []*script, name string) *script {
	if i := slices.IndexFunc(scripts, func(s *script) bool { return s.Kind.Name() == name }); i >= 0 {
		return scripts[i]
	}
	return nil
}

func (s *Scripts) checkBreeds(mode world.Mode) error {
	count := 0
	for _, f := range s.active(mode) {
		for _, each := range f.scripts {
			if each.Role != droneRole {
				continue
			}
			if count++; count > world.MaxBreeds {
				return f.errorAt(each.Line, each.Col, "too many kinds of drone: a match may have %d", world.MaxBreeds)
			}
		}
	}
	return nil
}

func (s *Scripts) own() []*file {
	if s == nil {
		return nil
	}
	return s.files
}

// modeFile returns the file that brings a mode, or nil.
func (s *Scripts) modeFile(mode world.Mode) *file {
	for _, f := range slices.Concat(s.own(), stockFiles()) {
		if f.mode != nil && f.mode.Name == mode {
			return f
		}
	}
	return nil
}

// active returns the files that count in a mode, the game's first.
func (s *Scripts) active(mode world.Mode) []*file {
	played := s.modeFile(mode)
	return slices.DeleteFunc(slices.Concat(stockFiles(), s.own()), func(f *file) bool { return f.mode != nil && f != played })
}

// Files returns the names of the person's files.
func (s *Scripts) Files() (names []string) {
	for _, f := range s.own() {
		names = append(names, f.name)
	}
	return names
}

// Entities names what the person's files declare, in their order, like "MyBot" and "drone Wasp".
func (s *Scripts) Entities() (names []string) {
	for _, f := range s.own() {
		for _, each := range f.scripts {
			names = append(names, strings.TrimSpace(each.Role+" "+each.Kind.Name()))
		}
	}
	return names
}

// plain returns the names of the person's entities that have no role.
func (s *Scripts) plain() []string {
	return slices.DeleteFunc(s.Entities(), func(name string) bool { return strings.Contains(name, " ") })
}

// Modes describes every mode that can be played with these scripts. The first is the default.
func (s *Scripts) Modes() (modes []world.ModeSpec) {
	for _, name := range world.Modes() {
		modes = append(modes, world.Rules{Mode: name}.Spec())
	}
	for _, f := range slices.Concat(stockFiles(), s.own()) {
		if f.mode != nil && s.modeFile(f.mode.Name) == f {
			modes = append(modes, *f.mode)
		}
	}
	return modes
}

// Rules returns rules with the description of their mode, if a script brings it.
func (s *Scripts) Rules(rules world.Rules) world.Rules {
	rules.Script = nil
	if f := s.modeFile(rules.Mode); f != nil {
		rules.Script = f.mode
	}
	return rules
}

// ModeIn returns the mode that one of the person's files declares, or "".
func (s *Scripts) ModeIn(file string) world.Mode {
	for _, f := range s.own() {
		if f.name == file && f.mode != nil {
			return f.mode.Name
		}
	}
	return ""
}

// Declares reports whether a mode is in one of the person's files.
func (s *Scripts) Declares(mode world.Mode) bool {
	f := s.modeFile(mode)
	return f != nil && !f.stock
}

// CheckMode returns an error unless these scripts can play a mode. Every mode can be played on every level.
func (s *Scripts) CheckMode(mode world.Mode) error {
	var names []string
	for _, spec := range s.Modes() {
		if names = append(names, string(spec.Name)); spec.Name == mode {
			return nil
		}
	}
	return fmt.Errorf("unknown mode %q; choose from %s, or give a .yhv file", mode, strings.Join(names, ", "))
}

// CheckLevel names each fixture whose script does not exist.
func (s *Scripts) CheckLevel(level *levels.Level) (problems error) {
	known := s.fixtureScripts()
	for i := range level.Fixtures {
		if f := &level.Fixtures[i]; f.Script != "" && !slices.Contains(known, f.Script) {
			problems = errors.Join(problems, fmt.Errorf("%s: %w", level.Name, s.unknownScript(f)))
		}
	}
	return problems
}

// Runs reports whether an entity counts in a mode. One in a mode's file counts in no other.
func (s *Scripts) Runs(entity string, mode world.Mode) bool {
	return slices.ContainsFunc(s.active(mode), func(f *file) bool { return named(f.scripts, entity) != nil })
}

func (s *Scripts) fixtureScripts() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(stockScripts[:], s.plain()))))
}

func (s *Scripts) unknownScript(f *levels.Fixture) error {
	more := "-scripts DIR"
	if s != nil && s.withMaps {
		more = "a .yhv file in the mod"
	}
	return fmt.Errorf("%s %q at (%.0f, %.0f) has the unknown script %q: there are %s, and %s adds more",
		world.FixtureKind(f).Spec().Name, f.Name, f.Box.X, f.Box.Y, f.Script, strings.Join(s.fixtureScripts(), ", "), more)
}

// CheckSkill accepts adaptive, easy, normal, hard, mixed, or an entity that is to run every bot.
func (s *Scripts) CheckSkill(name string) error {
	if isSkill(name) || slices.Contains(s.plain(), name) {
		return nil
	}
	return fmt.Errorf("unknown skill %q: choose adaptive, easy, normal, hard, mixed, or an entity from -scripts", name)
}

// must is for what is built into the program, or has passed Compile.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}
