// Package cast will run the scripted bodies. For now it has none.
package cast

import (
	"time"

	"deadreckon/game/behavior"
	"deadreckon/game/internal/world"
)

type (
	Scripts struct{}
	Report  struct{}
	Cast    struct{}
	Options struct {
		Scripts   *Scripts
		Policy    behavior.Policy
		Budget    time.Duration
		Skill     string
		Seed      uint64
		Stopwatch func() time.Duration
	}
)

func Compile(map[string][]byte) (*Scripts, error) { return nil, nil }
func New(*world.World, Options) *Cast             { return &Cast{} }
func (*Cast) Step()                               {}
func (*Cast) Notice([]world.Event)                {}
func (*Cast) Timed(input, render time.Duration)   {}
func (*Cast) Reload(*Scripts)                     {}
func (*Cast) SetPolicy(behavior.Policy)           {}
func (*Cast) SetBudget(time.Duration)             {}
func (*Cast) Stats() (s behavior.Stats)           { return s }
func (*Cast) Messages() []string                  { return nil }
func (*Cast) Report(world.ID) Report              { return Report{} }
