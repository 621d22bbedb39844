// Package cast puts YHVML scripts in charge of a world's bots, drones and fixtures.
//
// Every body has an entity in a behavior.Runtime; a person's avatar has one with
// no behaviours, so that scripts can refer to it. The built-ins let a script
// sense the world and work its own body's controls, and decide nothing: all the
// logic is in assets/scripts, or in a person's own files.
//
// Each tick the host calls Step before the world's step, and Notice after it.
// The package does no I/O, and reads the time only from Options.Stopwatch.
package cast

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

// DefaultBudget is γ − T: the half of a step that is not kept for sending updates.
const DefaultBudget = stepLength / 2

// useReach is how near to a fixture's centre the use key works, in cells.
const useReach = 110

// Options set up a Cast.
type Options struct {
	Scripts *Scripts // nil is the game's own
	Policy  behavior.Policy
	Budget  time.Duration // 0 is DefaultBudget
	Skill   string        // see Scripts.CheckSkill; empty is mixed
	Seed    uint64

	// Stopwatch lets the cast measure how much work fits in the budget. With
	// nil it takes a fixed rate, and so repeats exactly.
	Stopwatch func() time.Duration
}

// Cast runs the scripts of one round.
type Cast struct {
	world   *world.World
	options Options
	runtime *behavior.Runtime
	random  *rand.Rand
	kinds   map[string]*behavior.Kind
	actors  [world.MaxBodies]*actor
	found   []*world.Body // scratch for the senses

	meter    behavior.Meter
	took     time.Duration // by the last step
	history  [HistorySteps]pastStep
	messages messages
}

// New gives every body of w its entity.
func New(w *world.World, options Options) *Cast {
	c := newCast(w, options)
	c.runtime = behavior.New(behavior.Config{Policy: options.Policy, Step: stepLength, Stagger: true, OnFault: c.fault})
	c.Reload(options.Scripts)
	return c
}

func newCast(w *world.World, options Options) *Cast {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	return &Cast{world: w, options: options, random: rand.New(rand.NewPCG(options.Seed, uint64(w.Tick)))}
}

// Reload starts every entity afresh from other scripts. The bodies stay as they are.
func (c *Cast) Reload(scripts *Scripts) {
	c.options.Scripts, c.messages.lastTold = scripts, nil
	c.kinds = scripts.kinds(environment(c.random, c.print))
	for id := range c.actors {
		c.dismiss(world.ID(id))
	}
	for _, b := range c.world.Bodies() {
		c.engage(b)
	}
}

// SetPolicy changes what is put off when the budget is short.
func (c *Cast) SetPolicy(p behavior.Policy) {
	c.options.Policy = p
	c.runtime.SetPolicy(p)
}

// SetBudget changes the time that behaviours may take in a step; 0 is DefaultBudget.
func (c *Cast) SetBudget(d time.Duration) { c.options.Budget = cmp.Or(d, DefaultBudget) }

// Step runs the behaviours of one tick.
func (c *Cast) Step() {
	c.runtime.SetBudget(c.meter.Units(c.options.Budget))
	var report behavior.Report
	if clock := c.options.Stopwatch; clock == nil {
		report = c.runtime.Step()
		c.runtime.MeasurePhases(0, c.meter.Duration(report.Spent), 0)
	} else {
		start := clock()
		report = c.runtime.Step()
		c.took = clock() - start
	}
	c.remember(report)
	c.meter.Observe(report, c.took)
}

// Timed takes what a live step's other two phases took, to check the paper's constraints.
func (c *Cast) Timed(input, render time.Duration) { c.runtime.MeasurePhases(input, c.took, render) }

// InputShown takes the ticks from a player's input to its being sent on, to check the paper's second constraint.
func (c *Cast) InputShown(ticks int) { c.runtime.MeasureInput(ticks) }

// The inputs that scripts can wait for.
const (
	useInput   = "use"
	hurtInput  = "hurt"
	spawnInput = "spawn"
)

var inputs = []string{useInput, hurtInput, spawnInput}

// Notice turns what happened in the world into entities and triggers.
func (c *Cast) Notice(events []world.Event) {
	for _, event := range events {
		actor, target := c.entity(event.Actor), c.entity(event.Target)
		switch {
		case event.Kind == world.Added:
			c.engage(c.world.Body(event.Actor))
		case event.Kind == world.Removed:
			c.dismiss(event.Actor)
		case event.Kind == world.Hurt && target != nil:
			target.Input(hurtInput, actor)
		case actor == nil:
		case event.Kind == world.Spawned:
			actor.Input(spawnInput, nil)
		case event.Kind == world.Touched && target != nil:
			target.Collide(actor)
			actor.Collide(target)
		case event.Kind == world.Used:
			for _, fixture := range c.world.Fixtures() {
				if e := c.entity(fixture.ID); e != nil && fixture.Pos.Dist(event.At) < useReach {
					e.Input(useInput, actor)
				}
			}
		}
	}
}

func environment(random *rand.Rand, print func(*behavior.Task, string)) yhvml.Environment {
	return yhvml.Environment{
		Builtins:  slices.Concat(properties(), senses(), actions()),
		Constants: constants(),
		Inputs:    inputs,
		Print:     print,
		Random:    random,
	}
}
