// Package yhvml compiles YHVML, a C-like language for the entities of package
// behavior. The name and the model are from Wang, Li and Hu, "Complex behavior
// modeling in YHVRP" (1998); the grammar is ours, and docs/yhvml.md is its reference.
//
// A game lists its built-ins in an [Environment], passes that to [Compile], and
// spawns the program's entities in a [behavior.Runtime].
//
// # Inside
//
// A source goes through these stages:
//
//   - scan and parse (internal/syntax) make a tree;
//   - check (check*.go) resolves names and types, and lowers the tree to nodes
//     that name their operations; derive.go then works out what each behaviour
//     writes, calls and needs;
//   - compile (compile*.go) gives the nodes registers and emits bytecode;
//   - run (machine.go) is the Body of every behaviour.
//
// Types are static, so values carry no tags and the machine tests none. All of
// a task's state is in its Locals, so the machine can stop at any loop, call or
// built-in, and go on in a later step. It knows only arithmetic, jumps and
// attributes: lists, strings, waits and locks are built-ins like a game's own.
package yhvml

import (
	"math/rand/v2"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// MaxSource bounds the bytes in a file.
const MaxSource = 256 << 10

// The other limits on a source.
const (
	maxEntities  = 64  // in a file
	maxMembers   = 128 // attributes, and behaviours, in an entity
	maxRegisters = 250 // variables and partial results alive at once in a body
	maxStack     = 2048
)

// Builtin is a function that a game gives to its scripts. Several functions may
// share a name if their parameters differ, and none is a list.
type Builtin struct {
	Name   string
	Params []behavior.Type
	Result behavior.Type // empty for none

	// A Property takes no Params, and is read as e.name, or as name for the
	// running entity. Func gets that entity as its one argument. A bool
	// property of none is false; any other is a fault.
	Property bool

	Effects behavior.Class // of what it changes; 0 if nothing
	Cost    behavior.Units // Func may Spend more

	// Func may call t.Fail. Its numbers and vectors are finite, and its entities
	// may be nil or removed. If Result is a list, it gets one more argument, an
	// empty list to fill with SetItems and return. It must not keep args.
	Func func(t *behavior.Task, args []behavior.Value) behavior.Value
}

// Constant is a named value that a game gives to its scripts. It may not be a list.
type Constant struct {
	Name  string
	Type  behavior.Type
	Value behavior.Value
}

// Event is a trigger that a game gives to its scripts, as in "on kill". The game
// fires it with [behavior.Entity.Signal]. A behaviour may leave out its last parameters.
type Event struct {
	Name   string
	Params []Param
}

// Param is one of the arguments that an Event passes.
type Param struct {
	Type behavior.Type
	Name string // for messages
}

// Role is a word that a game lets stand for "entity", as in "drone Wasp { speed = 200; }".
type Role struct {
	Name     string
	Settings []Setting
}

// Setting is a constant that an entity of some Role may give, for the game to read.
type Setting struct {
	Name    string
	Type    behavior.Type
	Default behavior.Value
	Check   func(behavior.Value) error // may be nil
}

// Environment is what a script can use besides the language. A script's own names hide these.
type Environment struct {
	Builtins  []Builtin
	Constants []Constant
	Inputs    []string // the inputs that exist; nil allows any
	Events    []Event
	Roles     []Role
	Print     func(t *behavior.Task, text string) // nil discards
	RandomOf  func(*behavior.Task) *rand.Rand     // gives a task its source of chance; nil is one with a fixed seed
}

// Program is a compiled file. Its only state is its source of chance, so with
// [Environment.RandomOf], runtimes on any number of goroutines can share it.
type Program struct {
	Entities []Declaration // in the order of the source

	// Warnings point at code that has no effect, whatever the game, and at text that is not UTF-8.
	Warnings Errors

	behaviorDefs map[*behavior.Behavior]*behaviorDef
}

// Compile reads one file, in UTF-8 or in UTF-16 with a byte order mark. Bytes that
// are not UTF-8 stay as they are in strings and names. Its error is of type [Errors].
func Compile(filename string, source []byte, env Environment) (*Program, error) {
	problems := &problems{file: filename}
	if len(source) > MaxSource {
		problems.add(syntax.Pos{Line: 1, Col: 1}, "the file is too large: the limit is %d KiB", MaxSource>>10)
		return nil, problems.err()
	}
	problems.text = syntax.Decode(source)
	var roles []string
	for _, role := range env.Roles {
		roles = append(roles, role.Name)
	}
	file := syntax.Parse(problems.text, roles, problems.add)
	unit := check(file, env, problems)
	if len(problems.list) > 0 && strings.Contains(problems.text, "\x00") {
		return nil, Errors{{File: filename, Line: 1, Col: 1, Message: "the file has NUL bytes, as UTF-16 with no byte order mark does: save it as UTF-8"}}
	}
	if err := problems.err(); err != nil {
		return nil, err
	}
	program := compile(unit, problems)
	if err := problems.err(); err != nil {
		return nil, err
	}
	program.Entities, program.Warnings = declarations(unit), warnings(file, unit, filename)
	return program, nil
}

// SubBehSet returns b, and all that it calls directly or through others.
func (p *Program) SubBehSet(b *behavior.Behavior) []*behavior.Behavior {
	return reachable(b, func(caller *behavior.Behavior) (callees []*behavior.Behavior) {
		if c := p.behaviorDefs[caller]; c != nil {
			for _, f := range c.withCallees() {
				for _, callee := range f.behaviors {
					callees = append(callees, callee.behavior)
				}
			}
		}
		return callees
	})
}
