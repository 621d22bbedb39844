package yhvml

import (
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// typ is behavior.Type, with the names of a file's entities as more types.
type typ = behavior.Type

const (
	boolType   = behavior.BoolType
	intType    = behavior.IntType
	floatType  = behavior.FloatType
	vecType    = behavior.VecType
	stringType = behavior.StringType
	entityType = behavior.EntityType
	stateType  = behavior.StateType
	lockType   = behavior.LockType

	voidType typ = "void"
	noneType typ = "none"
	badType  typ = "?" // of something already reported; it fits everywhere
)

func isNumber(t typ) bool { return t == intType || t == floatType }

// shape is the part of a Value that a type uses. The rest of a register may be stale.
type shape uint8

const (
	scalar shape = iota
	vector
	reference
)

func shapeOf(t typ) shape {
	switch t {
	case boolType, intType, floatType, stateType:
		return scalar
	case vecType:
		return vector
	}
	return reference
}

// trim drops the stale part of v, before v goes somewhere that lasts.
func (s shape) trim(v behavior.Value) behavior.Value {
	switch s {
	case scalar:
		return behavior.Value{X: v.X}
	case vector:
		return behavior.Value{X: v.X, Y: v.Y}
	}
	v.X, v.Y = 0, 0
	return v
}

func (s shape) finite(v *behavior.Value) bool {
	return s == reference || v.X-v.X == 0 && (s == scalar || v.Y-v.Y == 0)
}

// form is the sort of a node. Each comment lists the node's args.
type form uint8

const (
	formConstant form = iota
	formLocal
	formOperation // op's one or two operands
	formAttribute // the entity, unless it is the running one
	formItem      // list, index
	formPart      // vector; part 0 is x
	formTest      // op's two operands; true if the result equals sense
	formNot       // bool
	formAnd       // bool, bool
	formOr        // bool, bool
	formChoice    // bool, value, value
	formList      // items, which builtin appends
	formCall      // function's arguments
	formBuiltin   // builtin's arguments

	formBlock   // statements
	formDeclare // local's first value
	formAssign  // place, value; with op, the place's old value is the first operand
	formIf      // bool, statement, statement
	formLoop    // bool, body, post; sense says that the test comes first
	formEach    // list, body
	formReturn  // value, if any
	formBreak
	formContinue
	formSuspend // ends a stretch
)

// node is a checked expression or statement.
type node struct {
	form  form
	at    syntax.Pos
	typ   typ
	args  []*node
	op    opcode
	sense bool
	index int // of an attribute, or a vector's part

	value     behavior.Value
	local     *local
	attribute *behavior.Attribute
	function  *function
	builtin   *Builtin
}

func constant(at syntax.Pos, t typ, v behavior.Value) *node {
	return &node{form: formConstant, at: at, typ: t, value: v}
}

func operation(at syntax.Pos, t typ, op opcode, args ...*node) *node {
	return &node{form: formOperation, at: at, typ: t, op: op, args: args}
}

func builtinCall(at syntax.Pos, b *Builtin, args ...*node) *node {
	n := &node{form: formBuiltin, at: at, typ: b.Result, builtin: b, args: args}
	if n.typ == "" {
		n.typ = voidType
	}
	return n
}

func block(at syntax.Pos, statements ...*node) *node {
	return &node{form: formBlock, at: at, typ: voidType, args: statements}
}

type local struct {
	typ      typ
	register uint8
}

// function is any compiled body: a function, a behaviour, a condition or an entity's initial values.
type function struct {
	name   string
	at     syntax.Pos
	params []*local
	result typ
	body   *node

	// After derive, these two count the functions that it calls too.
	effects  behavior.Class // of all that it writes
	controls bool           // it waits, calls, locks or sets states

	uses []Use // of the game's built-ins

	suspends  int // places at which it may end a stretch
	returns   bool
	functions []*function
	behaviors []*behaviorDef
	sequence  [][]*behaviorDef // the PBehCalls that are not inside an if or a loop

	entry, size int // in the bytecode
}

// behaviorDef is a behaviour of the file.
type behaviorDef struct {
	function
	syntax    *syntax.Behavior
	behavior  *behavior.Behavior
	condition *function
	steps     int
	named     bool // by a call or SetBehState, which can start it
	counted   bool // steps has been, or is being, worked out
}

// kind is an entity of the file.
type kind struct {
	name         string
	syntax       *syntax.Entity
	scope        *scope
	settings     map[string]behavior.Value
	attributes   []*behavior.Attribute
	behaviorDefs []*behaviorDef
	init         *function
	kind         *behavior.Kind // once compiled
}

// unit is a checked file.
type unit struct {
	kinds         []*kind
	functions     []*function // every body
	declared      []*function // those that the source calls functions
	unusedResults []*node     // calls that only give a value, used as statements
	unreached     []syntax.Pos
}
