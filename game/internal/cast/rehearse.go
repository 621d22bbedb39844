package cast

import (
	"fmt"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Rehearsal runs one file by itself: one of each of its entities, each with an
// avatar on open ground, with no budget and with clocks that are not staggered.
type Rehearsal struct {
	Program *yhvml.Program
	cast    *Cast
}

// Rehearse compiles a file and makes its entities.
func Rehearse(file string, source []byte, seed uint64, print func(string), fault func(behavior.Fault)) (*Rehearsal, error) {
	level, err := levels.Builtin("open")
	if err != nil {
		return nil, err
	}
	bare := *level
	bare.Fixtures = nil
	w := world.New(&bare, world.Rules{Endless: true}, 0, seed)
	c := newCast(w, Options{Skill: "normal", Seed: seed})
	program, err := yhvml.Compile(file, source, environment(c.random, func(_ *behavior.Task, text string) { print(text) }))
	if err != nil {
		return nil, err
	}
	c.runtime = behavior.New(behavior.Config{Step: stepLength, OnFault: fault})
	for _, kind := range program.Kinds {
		c.play(w.AddAvatar(kind.Name(), world.Bot), kind, kind.Name())
	}
	return &Rehearsal{program, c}, nil
}

// CheckInput returns an error unless scripts can wait for an input of this name.
func CheckInput(event string) error {
	if !slices.Contains(inputs, event) {
		return fmt.Errorf("there is no input %q; there are %q", event, inputs)
	}
	return nil
}

// Input sends every entity an event, for the coming step.
func (r *Rehearsal) Input(event string) {
	for _, b := range r.cast.world.Avatars() {
		r.cast.entity(b.ID).Input(event, nil)
	}
}

// Step runs the behaviours and then the world.
func (r *Rehearsal) Step() {
	c := r.cast
	c.runtime.Step()
	c.world.Step()
	c.Notice(c.world.Events())
	c.world.Flush()
}
