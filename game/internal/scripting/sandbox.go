package scripting

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Sandbox runs one file by itself: one of each of its entities, each as what
// it is, on open ground, with no budget and with clocks that are not staggered.
type Sandbox struct {
	Program *yhvml.Program // to describe, not the one that runs

	runner    *Runner
	print     func(string)
	announced world.Announcement
}

// SandboxOptions set up a Sandbox.
type SandboxOptions struct {
	Seed  uint64
	As    Category // what an entity runs as if its name does not say; "" guesses from its code
	Bots  int      // of the game's own to add; negative takes the mode's number, or none
	Print func(string)
	Fault func(behavior.Fault)
	Warn  func(string) // gets the compiler's warnings
}

// NewSandbox compiles a file and makes its entities.
func NewSandbox(name string, source []byte, options SandboxOptions) (*Sandbox, error) {
	f, err := compileFile(name, source)
	if err != nil {
		return nil, err
	}
	for _, warning := range f.warnings {
		options.Warn(Printable(asWarning(warning).Error()))
	}
	rules := world.Rules{Endless: true}
	if f.mode != nil {
		rules = world.Rules{Mode: f.mode.Name, Script: f.mode}
		if options.Bots < 0 {
			options.Bots = f.mode.Bots
		}
	}
	level := *must(levels.Builtin("open"))
	level.Fixtures = nil
	for _, s := range f.scripts {
		if fixture, ok := fixtureFor(s.guessCategory(options.As), len(level.Fixtures)); ok {
			fixture.Name, fixture.Script = s.Kind.Name(), s.Kind.Name()
			level.Fixtures = append(level.Fixtures, fixture)
		}
	}
	r := newRunner(world.New(&level, rules, 0, options.Seed), Options{Skill: skills[normalSkill], Seed: options.Seed})
	r.runtime = behavior.New(behavior.Config{Step: stepLength, OnFault: options.Fault})
	r.printer = func(_ *behavior.Task, text string) { options.Print(Printable(text)) }
	r.load((&Scripts{[]*file{f}}).active(rules.Mode))
	r.ownBots = nil // each has its own avatar below
	r.startRound()
	for i, declared := range f.scripts {
		r.addOne(r.scripts[declared.Kind.Name()], declared.guessCategory(options.As), i)
	}
	for i := range options.Bots {
		if b := r.world.AddAvatar(fmt.Sprint("Bot ", i+1), world.Bot); b != nil {
			r.attach(b)
		}
	}
	return &Sandbox{Program: must(yhvml.Compile(name, source, environment())), runner: r, print: options.Print}, nil
}

// sandboxPlace spreads what is no avatar over the arena.
func sandboxPlace(n int) world.Vec {
	const across, gap = 8, 75
	return world.Vec{X: float64(250 + n%across*gap), Y: float64(125 + n/across*gap)}
}

func fixtureFor(category Category, n int) (levels.Fixture, bool) {
	at := sandboxPlace(n)
	point := levels.Rect{X: at.X, Y: at.Y}
	fixture, ok := map[Category]levels.Fixture{
		doorCategory:   {Kind: levels.Door, Box: levels.Rect{X: at.X, Y: at.Y, W: levels.TileSize, H: 2 * levels.TileSize}},
		turretCategory: {Kind: levels.Turret, Box: point},
		pickupCategory: {Kind: levels.Pickup, Box: point, Item: levels.Health},
	}[category]
	return fixture, ok
}

// addOne makes one of a script, unless the level has it or the file spawns it.
func (r *Runner) addOne(s *script, category Category, n int) {
	name, at := s.Kind.Name(), sandboxPlace(n).Add(world.Vec{X: -40})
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
	if w.Round.Over && !runner.ended {
		winner := ""
		if b := w.Body(w.Round.Winner); b != nil {
			winner = b.Name
		}
		s.print("[round over] " + w.Rules.Verdict(w.Round, world.Nobody, winner))
	}
	runner.Notice(w.Events())
	w.Flush()
}
