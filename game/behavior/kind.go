package behavior

import (
	"fmt"
	"time"
)

// Attribute declares a typed part of an entity's state.
type Attribute struct {
	Name         string
	Type         Type
	Presentation bool // it is seen or heard

	kind  *Kind
	index int
}

// Class returns the class of a behaviour that writes a and nothing else.
func (a *Attribute) Class() Class {
	if a.Presentation {
		return Presentation
	}
	return NonPresentation
}

// Class tells what a behaviour writes, and so how soon it is put off.
type Class uint8

// The classes. Or-ing the first two gives the third.
const (
	NonPresentation Class = 1 << iota
	Presentation
	Mixed = NonPresentation | Presentation
)

func (c Class) String() string {
	switch c {
	case Presentation:
		return "presentation"
	case Mixed:
		return "mixed"
	}
	return "non-presentation"
}

// Body is a behaviour's code. It is entered once for each stretch.
type Body func(*Task)

// Behavior declares something that entities of a kind do. It must not change after [NewKind].
type Behavior struct {
	Name     string
	External bool // other entities may call it
	Trigger  Trigger
	Body     Body

	// Deadline is the time from its start to its end, waits included. With none,
	// each stretch has a clock's period, or else half a second.
	Deadline time.Duration

	// Effects is the class of all that the body changes: the [Attribute.Class] of
	// each attribute that it writes, and whatever it does to the game, or-ed together.
	Effects Class

	// Steps is how many steps it takes if nothing is put off, where the call
	// graph fixes that. With 0 the runtime learns it from past runs.
	Steps int

	// Params is the number of arguments that it needs. A behaviour that needs
	// some cannot be started by [Entity.SetState].
	Params int

	kind  *Kind
	index int
}

// Class returns b's Effects. One that changes nothing is NonPresentation.
func (b *Behavior) Class() Class { return max(b.Effects, NonPresentation) }

// Kind is a type of entity: its attributes and its behaviours.
type Kind struct {
	name       string
	attributes []*Attribute
	behaviors  []*Behavior
	init       Body
	byCause    [causes][]*Behavior
}

// NewKind checks the declarations and binds them to a new kind. If init is not
// nil, it sets the attributes of each new entity; it may not wait, call or lock.
func NewKind(name string, attributes []*Attribute, behaviors []*Behavior, init Body) (*Kind, error) {
	k := &Kind{name: name, attributes: attributes, behaviors: behaviors, init: init}
	for i, a := range attributes {
		if a.kind != nil {
			return nil, fmt.Errorf("%s.%s already belongs to %s", name, a.Name, a.kind.name)
		}
		a.kind, a.index = k, i
	}
	for i, b := range behaviors {
		if err := b.check(k); err != nil {
			return nil, fmt.Errorf("%s.%s %w", name, b.Name, err)
		}
		b.kind, b.index = k, i
		k.byCause[b.Trigger.cause] = append(k.byCause[b.Trigger.cause], b)
	}
	return k, nil
}

func (b *Behavior) check(k *Kind) error {
	switch {
	case b.kind != nil:
		return fmt.Errorf("already belongs to %s", b.kind.name)
	case b.Body == nil:
		return fmt.Errorf("has no body")
	case b.Deadline < 0:
		return fmt.Errorf("has a negative deadline, %v", b.Deadline)
	}
	return b.Trigger.check(k)
}

// Name returns the kind's name.
func (k *Kind) Name() string { return k.name }

// Attributes returns the kind's attributes, which the caller must not change.
func (k *Kind) Attributes() []*Attribute { return k.attributes }

// Behaviors returns the kind's behaviours, which the caller must not change.
func (k *Kind) Behaviors() []*Behavior { return k.behaviors }
