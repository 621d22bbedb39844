package scripting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Sandbox runs one file by itself: one of each of its entities, each as what
// it is, on open ground unless it is given a level, with no budget and with clocks that are not staggered.
type Sandbox struct {
	Program *yhvml.Program // to describe, not the one that runs

	runner    *Runner
	print     func(string)
	announced world.Announcement
	told      [world.MaxAvatars]world.Announcement // to one player
}

// SandboxOptions set up a Sandbox.
type SandboxOptions struct {
	Seed  uint64
	Level *levels.Level // nil is open ground
	As    Category      // what an entity runs as if its name does not say; "" guesses from its code
	Bots  int           // of the game's own to add; negative takes the mode's number, or none
	Print func(string)
	Fault func(behavior.Fault)
	Warn  func(string) // gets the compiler's warnings
}

// NewSandbox compiles a file and makes its entities.
func NewSandbox(name string, source []byte, options SandboxOptions) (*Sandbox, error) {
	level := *must(levels.Builtin("open"))
	level.Fixtures = nil
	var given ownMaps
	if options.Level != nil {
		level, given = *options.Level, ownMaps{options.Level}
	}
	f, err := compileFile(name, source, given...)
	if err != nil {
		return nil, err
	}
	for _, warning := range f.warnings {
		options.Warn(Printable(asWarning(warning).Error()))
	}
	rules := world.Rules{Endless: true}
	if f.mode != nil {
		spec := *f.mode
		spec.Players, spec.WarmUp = 0, 0 // the mode would not run until they are over
		rules = world.Rules{Mode: spec.Name, Script: &spec}
		if options.Bots < 0 {
			options.Bots = f.mode.Bots
		}
	}
	scripts := &Scripts{files: []*file{f}}
	if err := scripts.CheckLevel(&level); err != nil {
		return nil, err
	}
	inLevel := func(s *script) bool {
		return slices.ContainsFunc(level.Fixtures, func(f levels.Fixture) bool { return f.Script == s.Kind.Name() }) ||
			s.Role == hazardRole && slices.ContainsFunc(level.Regions, func(r levels.Region) bool { return strings.EqualFold(r.Name, s.Kind.Name()) })
	}
	for _, s := range f.scripts {
		at := sandboxPlace(&level, len(level.Fixtures), 0)
		if fixture, ok := fixtureFor(s.guessCategory(options.As), at); ok && !inLevel(s) && len(level.Fixtures) < levels.MaxFixtures {
			fixture.Name, fixture.Script = s.Kind.Name(), s.Kind.Name()
			level.Fixtures = append(slices.Clip(level.Fixtures), fixture)
		}
	}
	r := newRunner(world.New(&level, rules, 0, options.Seed), Options{Skill: skills[normalSkill], Seed: options.Seed})
	r.runtime = behavior.New(behavior.Config{Step: stepLength, OnFault: options.Fault})
	r.printer = func(_ *behavior.Task, text string) { options.Print(Printable(text)) }
	r.load(scripts.active(rules.Mode))
	r.ownBots = nil // each has its own avatar below
	r.startRound()
	for i, declared := range f.scripts {
		if !inLevel(declared) {
			r.addOne(r.scripts[declared.Kind.Name()], declared.guessCategory(options.As), i)
		}
	}
	for i := range options.Bots {
		if b := r.world.AddAvatar(fmt.Sprint("Bot ", i+1), world.Bot); b != nil {
			r.attach(b)
		}
	}
	return &Sandbox{Program: must(yhvml.Compile(name, source, given.environment())), runner: r, print: options.Print}, nil
}

// sandboxPlace spreads what is no avatar over the arena, some cells aside. In place of a wall, it takes a nest.
func sandboxPlace(level *levels.Level, n, aside int) world.Vec {
	const across, gap = 8, 75
	x, y := 250+n%across*gap+aside, 125+n/across*gap
	if y >= levels.Height || level.Walls[y/levels.TileSize][x/levels.TileSize] {
		return world.Vec(level.Nests[n%len(level.Nests)])
	}
	return world.Vec{X: float64(x), Y: float64(y)}
}

func fixtureFor(category Category, at world.Vec) (levels.Fixture, bool) {
	point := levels.Rect{X: at.X, Y: at.Y}
	fixture, ok := map[Category]levels.Fixture{
		doorCategory:   {Kind: levels.Door, Box: levels.Rect{X: at.X, Y: at.Y, W: levels.TileSize, H: 2 * levels.TileSize}},
		turretCategory: {Kind: levels.Turret, Box: point},
		pickupCategory: {Kind: levels.Pickup, Box: point, Item: levels.Health},
	}[category]
	return fixture, ok
}

// addOne makes one of a script, unless it is a fixture or the file spawns it.
func (r *Runner) addOne(s *script, category Category, n int) {
	name, at := s.Kind.Name(), sandboxPlace(r.world.Level, n, -40)
	var b *world.Body
	switch {
	case s.Role != "" && slices.ContainsFunc(s.siblings, func(other *script) bool {
		return slices.ContainsFunc(other.Calls, func(use yhvml.Use) bool { return other != s && use.Name == "spawn" && use.Texts[0] == name })
	}):
	case category == botCategory:
		b = r.world.AddAvatar(name, world.Bot)
	case category == droneRole:
		kind, _ := droneKind(name)
		b = r.world.AddDrone(cmp.Or(kind, world.Gnat), s.breed, at)
	case category == markerRole || category == hazardRole:
		r.addMarker(s, newMarker(s, at))
	}
	if b != nil && s.Role == "" {
		r.assigned[b.ID] = assignment{s, normalSkill}
	}
	r.attach(b)
}

// CheckInput returns an error unless scripts can wait for an input of this name.
func CheckInput(input string) error {
	if !slices.Contains(inputs, input) {
		return fmt.Errorf("there is no input %q; there are %q", input, inputs)
	}
	return nil
}

// Input sends every entity an input, for the coming step.
func (s *Sandbox) Input(input string) {
	for _, a := range slices.Concat(s.runner.actors[:], s.runner.markers[:]) {
		if a != nil {
			a.entity.Input(input, nil)
		}
	}
}

// Step runs the behaviours and then the world. It prints what players would be told.
func (s *Sandbox) Step() {
	runner, w := s.runner, s.runner.world
	runner.offerWounds()
	runner.runtime.Step()
	runner.settle()
	w.Step()
	if news := w.Objectives.Announcement; news != s.announced {
		s.announced = news
		s.print("[announced] " + news.Text)
	}
	for _, b := range w.Avatars() {
		if news := b.Words.Announcement; news != s.told[b.ID] {
			s.told[b.ID] = news
			s.print("[announced to " + b.Name + "] " + news.Text)
		}
	}
	if w.Round.Over && !runner.ended {
		winner := ""
		if b := w.Body(w.Round.Winner); b != nil {
			winner = b.Name
		}
		s.print("[round over] " + w.Rules.Verdict(w.Round, winner))
	}
	runner.Notice(w.Events())
	w.Flush()
}
