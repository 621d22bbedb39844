// Package scripting puts YHVML scripts in charge of a world: its bots, drones and
// fixtures, and its rules if the mode is a script.
//
// Every body has an entity in a behavior.Runtime; a person's avatar has one with
// no behaviours, so that scripts can refer to it. A mode, a marker and a hazard
// are entities with no body in the world. The built-ins sense the world
// (senses.go, properties.go), work a body's own controls (actions.go) and change
// the match (rules.go, players.go). They decide nothing: the logic is in assets/scripts, or
// in a person's own files.
//
// Each tick the host calls Step before the world's step, and Notice after it.
// The package does no I/O, and reads the time only from Options.Stopwatch.
package scripting

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
)

const stepLength = time.Second / world.TickRate

// Options set up a Runner.
type Options struct {
	Scripts *Scripts // nil is the game's own
	Policy  behavior.Policy
	Budget  time.Duration // 0 is DefaultBudget
	Skill   string        // see Scripts.CheckSkill; empty is mixed
	Seed    uint64
	Lineup  []Seat // bots to add at once, with the first IDs

	// Form carries AdaptiveSkill's estimate from one round to the next. With nil it starts afresh.
	Form *Form

	// Print is told of every print, and of each fault that Messages would give.
	// Nothing is left out for coming too fast. It may be nil.
	Print func(text string)

	// Stopwatch lets the runner measure how much work fits in the budget. With
	// nil it takes a fixed rate, and so repeats exactly.
	Stopwatch func() time.Duration

	// Confinement, if not nil, bounds the scripts whatever the policy and the budget are.
	Confinement *Confinement
}

// Runner runs the scripts of one round.
type Runner struct {
	world   *world.World
	options Options
	runtime *behavior.Runtime
	random  *rand.Rand
	printer func(*behavior.Task, string)

	scripts  map[string]*script // by the entity's name
	ownBots  []*script          // the person's own bots, which each take one bot's seat
	running  *Scripts           // nil once the person's have been stopped
	runsOwn  bool               // some file that is loaded is the person's
	assigned map[world.ID]assignment

	actors     [world.MaxBodies]*actor
	mode       *actor // nil unless the mode is a script
	markers    [world.MaxMarks]*actor
	listeners  []*actor // those that wait for events
	contacts   map[contact]world.Tick
	ended      bool // the round's end has been signalled
	timedUp    bool // likewise
	practising bool // the mode has yet to be started
	wounds     wounds
	pushers    []*behavior.Behavior // by world.Cause

	survey survey
	found  []*world.Body // scratch for the senses
	words  stringCache

	meter      behavior.Meter
	took       time.Duration // by the last step
	history    [HistorySteps]pastStep
	violations Violations
	messages   messages
}

// New gives every body of w its entity, and starts the mode if it is a script.
func New(w *world.World, options Options) *Runner {
	r := newRunner(w, options)
	if options.Confinement != nil {
		defer r.oweSince(r.now())
	}
	r.runtime = behavior.New(behavior.Config{Step: stepLength, Stagger: true, Limits: options.Confinement.limits(), OnFault: r.fault})
	r.schedule()
	r.printer = r.print
	for i, seat := range options.Lineup {
		r.seat(world.ID(i), seat)
	}
	if options.Confinement.overdrawn() {
		r.stopOwnScripts(errOverdrawn)
	} else {
		r.begin(options.Scripts)
	}
	return r
}

func newRunner(w *world.World, options Options) *Runner {
	r := &Runner{world: w, options: options, random: rand.New(rand.NewPCG(options.Seed, uint64(w.Tick))),
		assigned: map[world.ID]assignment{}, contacts: map[contact]world.Tick{}, words: stringCache{}, messages: newMessages()}
	r.options.Form = cmp.Or(options.Form, new(Form))
	r.SetBudget(options.Budget)
	return r
}

// Reload starts every entity afresh from other scripts. The bodies and the scores stay as they are.
func (r *Runner) Reload(scripts *Scripts) {
	r.options.Scripts = scripts
	r.restart(scripts)
}

// restart tells the new entities of the avatars as if each had just joined and entered.
func (r *Runner) restart(scripts *Scripts) {
	r.unload()
	r.begin(scripts)
	for _, b := range r.world.Avatars() {
		if b.Active {
			r.signal(spawnEvent, r.entityOf(b).Value())
		}
	}
}

func (r *Runner) unload() {
	clear(r.messages.lastReported)
	for _, a := range slices.Concat(r.actors[:], r.markers[:], []*actor{r.mode}) {
		r.detach(a)
	}
	r.world.Objectives.Counters, r.pushers = nil, nil
	r.world.ReleaseAvatars()
}

func (r *Runner) begin(scripts *Scripts) {
	r.running = scripts
	r.load(scripts.active(r.world.Rules.Mode))
	r.startRound()
}

// load takes the scripts of some files. An entity replaces one of the same name in an earlier file.
func (r *Runner) load(files []*file) {
	player := &script{Declaration: yhvml.Declaration{Kind: must(behavior.NewKind("Player", nil, nil, nil))}}
	r.scripts, r.ownBots = map[string]*script{unscripted: player}, nil
	r.runsOwn = slices.ContainsFunc(files, func(f *file) bool { return !f.stock })
	var all []*script
	for _, f := range files {
		for _, s := range f.scripts {
			r.scripts[s.Kind.Name()], all = s, append(all, s)
			if !f.stock && s.Role == "" && isOwnBot(s.Kind.Name()) {
				r.ownBots = append(r.ownBots, s)
			}
		}
	}
	var breeds []*world.BreedSpec
	for _, s := range all {
		if s.Role == droneRole && r.scripts[s.Kind.Name()] == s && len(breeds) < world.MaxBreeds {
			breeds = append(breeds, s.breed)
		}
	}
	r.world.SetBreeds(breeds)
	if r.practising = r.world.Round.Practice(); r.practising {
		return
	}
	for _, s := range all {
		if s.Role == modeRole {
			r.mode = r.addActor(placeholder(world.Middle()), s, s.Kind.Name())
		} else if s.Role == hazardRole {
			r.coverRegions(s)
		}
	}
}

func (r *Runner) startRound() {
	if r.ended = r.world.Round.Over; !r.ended && !r.practising {
		r.signal(roundStartEvent)
	}
	for _, b := range r.world.Bodies() {
		r.attach(b)
	}
	r.prepareWorld()
}

// Scripts returns the scripts in use.
func (r *Runner) Scripts() *Scripts { return r.options.Scripts }

// SetPolicy changes what is put off when the budget is short.
func (r *Runner) SetPolicy(p behavior.Policy) { r.options.Policy = p }

// SetBudget changes the time that behaviours may take in a step; 0 is DefaultBudget.
func (r *Runner) SetBudget(d time.Duration) {
	if r.options.Budget = cmp.Or(d, DefaultBudget); r.options.Confinement != nil {
		r.options.Budget = min(r.options.Budget, ConfinedBudget)
	}
}

// Step runs the behaviours of one tick.
func (r *Runner) Step() {
	r.offerWounds()
	if r.took = 0; r.mayStep() {
		r.runBehaviors()
	}
	if cause := r.runtime.Breach(); cause != nil {
		r.stopOwnScripts(cause)
	}
	r.settle()
	r.adapt()
}

// settle follows the behaviours of a tick.
func (r *Runner) settle() {
	r.inflictWounds()
	r.prepareWorld()
	r.applyHazards()
}

func (r *Runner) runBehaviors() {
	r.schedule()
	began := r.now()
	report := r.runtime.Step()
	r.took = r.now() - began
	if r.options.Stopwatch == nil {
		nominal := r.meter.Duration(report.Spent)
		r.violations.checkPhases(0, nominal, 0)
		r.owe(nominal)
	}
	r.owe(r.took + time.Duration(report.Allocated)*garbageCost)
	r.violations.Deadline += report.Missed
	r.recordStep(report)
	r.meter.Observe(report, r.took)
}

// environment is what the game adds to the language. It keeps no state of its own, so that one compilation serves every match.
func environment() yhvml.Environment {
	return yhvml.Environment{
		Builtins:  slices.Concat(properties(), senses(), ways(), matchSenses(), actions(), ruleActions(), orders(), botSenses()),
		Constants: constants(),
		Inputs:    inputs,
		Events:    events,
		Roles:     roles,
		RandomOf:  func(t *behavior.Task) *rand.Rand { return actorOf(t.Entity()).runner.random },
		Print:     func(t *behavior.Task, text string) { actorOf(t.Entity()).runner.printer(t, text) },
	}
}
