package yhvml

import (
	"fmt"

	"deadreckon/game/behavior/yhvml/internal/syntax"
)

type opcode uint8

// The operations. Unless a comment says otherwise, each sets register a from
// registers b and c. One whose name ends in K has the constant k in place of c.
const (
	_ opcode = iota
	opMove
	opMoveRef
	opLoadK
	opLoad // constants[c]
	opSelf

	opAddInt
	opSubInt
	opMulInt
	opDivInt
	opModInt
	opAddIntK
	opAdd
	opSub
	opMul
	opDiv
	opMod
	opAddK
	opMulK
	opAbs
	opMin
	opMax
	opSqrt
	opTrunc
	opFloor

	opVec
	opY
	opAddVec
	opSubVec
	opScale
	opScaleK
	opScaleLeft // the number comes first
	opDivVec
	opLength
	opDistance
	opDot
	opUnit
	opLimit
	opPerp

	opGet   // attribute c of the running entity
	opGetOf // attribute c of entity b
	opSet   // stores a, of shape n, in that attribute
	opSetOf
	opItem    // item c of list b
	opSetItem // stores a, of shape n, in that item
	opLen
	opNewList
	opLendList // a list from the machine's pool
	opDropList // gives list a back

	// Tests compare a with b, or with k, and jump to c if the result equals n.
	opTrue
	opLess
	opLessEqual
	opGreater
	opGreaterEqual
	opEqual
	opLessK
	opLessEqualK
	opGreaterK
	opGreaterEqualK
	opEqualK
	opEqualVec
	opEqualText
	opEqualEntity

	opJump    // to c
	opLoop    // back to c, if the task can afford it
	opNext    // a is the next item of list b, counted in b+1; at the end, jumps to c
	opCall    // the function at c, with a frame of n registers after b, where its result goes
	opReturn  // a
	opNative  // natives[c], with n arguments from b on
	opSuspend // ends the stretch; c is the next one's stage
)

type instruction struct {
	op      opcode
	a, b, n uint8
	c       int32
	k       float64
}

// native is a Builtin as one call site uses it.
type native struct {
	Builtin
	numbers   []numberArg // the arguments that must be finite
	keepsList bool        // the script may keep the list that it fills
}

type numberArg struct {
	index int
	shape shape
}

// place is where an instruction came from.
type place struct {
	file *string
	syntax.Pos
}

func (p *place) String() string { return fmt.Sprintf("%s:%d:%d", *p.file, p.Line, p.Col) }
