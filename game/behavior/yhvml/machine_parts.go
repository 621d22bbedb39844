package yhvml

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

const callCost = 2

// overdraft is how far past its share a task may be at a return or a costly instruction. Thousands
// of those can follow each other with no loop or call between.
const overdraft = 10_000

var (
	errDivision  = errors.New("division by zero")
	errOverflow  = errors.New("this is not a number that an int can hold")
	errNotFinite = errors.New("this value is NaN or infinite")
	errStack     = fmt.Errorf("runaway calls: nested functions may hold %d values in all", maxStack)
)

func fitsInt(x float64) bool { return math.Abs(x) <= syntax.MaxInt }

func setInt(to *value, x float64) bool {
	to.X = x
	return fitsInt(x)
}

func setVec(to *value, x, y float64) { to.X, to.Y = x, y }

func scale(to, v *value, by float64) { to.X, to.Y = v.X*by, v.Y*by }

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// store writes to an attribute or an item, which are never NaN or infinite.
func store(to, v *value, s shape) bool {
	if !s.finite(v) {
		return false
	}
	*to = s.trim(*v)
	return true
}

// branch returns where a test goes next.
func (in *instruction) branch(pc int, result bool) int {
	if result == (in.n != 0) {
		return int(in.c)
	}
	return pc
}

// enter makes a task's first frame, and notes in Locals[0] where it starts.
func enter(t *behavior.Task, f *function) {
	t.Locals = slices.Grow(t.Locals, 1+f.size)[:1+f.size]
	setVec(&t.Locals[0], float64(f.entry), 1)
	copy(t.Locals[1:1+len(f.params)], t.Args)
}

func growStack(t *behavior.Task, need int) bool {
	more := need - len(t.Locals)
	if need > maxStack {
		t.Fail(errStack)
		return false
	}
	// A small stack is free, so that ordinary calls never lead to an audit.
	const free = 64
	if need > free && !t.Allocate(more, 0) {
		return false
	}
	t.Locals = slices.Grow(t.Locals, more)[:need]
	return true
}

// sync tells the task what the machine has spent, and that it is at the instruction before pc.
func (m *machine) sync(t *behavior.Task, pc int, fuel behavior.Units) {
	t.Spend(t.Left() - fuel)
	t.At = &m.places[pc-1]
}

// stop notes in Locals[0] the instruction and the frame at which a task goes on.
func stop(t *behavior.Task, resume, base int) bool {
	setVec(&t.Locals[0], float64(resume), float64(base))
	return false
}

func (m *machine) yield(t *behavior.Task, pc int, fuel behavior.Units, resume, base int) bool {
	m.sync(t, pc, fuel)
	t.Afford(1)
	return stop(t, resume, base)
}

func (m *machine) fail(t *behavior.Task, pc int, fuel behavior.Units, err error) bool {
	m.sync(t, pc, fuel)
	t.Fail(err)
	return false
}

func (site *native) call(t *behavior.Task, args []value) value {
	for _, number := range site.numbers {
		if !number.shape.finite(&args[number.index]) {
			t.Fail(errNotFinite)
			return value{}
		}
	}
	if site.Property && args[0].Entity() == nil {
		if site.Result != boolType {
			t.Fail(fmt.Errorf("%w, so it has no %s", errNone, site.Name))
		}
		return value{}
	}
	result := site.Func(t, args)
	if site.keepsList {
		t.Allocate(len(result.Items()), 0)
	}
	return result
}

// slowPath runs the instructions that are not worth room in the main loop. It reports false after a fault.
func slowPath(t *behavior.Task, in *instruction, r []value) bool {
	switch in.op {
	case opMod:
		x, y := r[in.b].X, r[in.c].X
		if y == 0 {
			t.Fail(errDivision)
			return false
		}
		// math.Mod loops once for each bit by which x is larger.
		_, bits := math.Frexp(x / y)
		t.Spend(behavior.Units(5 + 2*max(bits, 0)))
		r[in.a].X = math.Mod(x, y)
	case opNewList:
		t.Spend(objectCost)
		r[in.a] = behavior.List()
		return t.Allocate(0, objectBytes)
	case opLendList:
		r[in.a] = t.BorrowList()
	case opDropList:
		t.ReturnList(r[in.a])
	}
	return true
}
