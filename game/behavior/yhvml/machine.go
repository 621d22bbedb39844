package yhvml

import (
	"math"

	"deadreckon/game/behavior"
)

// machine is a file's bytecode and the tables that it refers to.
type machine struct {
	code      []instruction
	places    []place // one for each instruction
	constants []value
	natives   []native
}

// run goes on with a task until it ends, suspends, faults or has used its
// share. It returns the result of a condition.
//
// Locals[0] holds the instruction and the frame at which a stopped task goes
// on. Before each frame is a link with the same of its caller. Every
// instruction costs a unit, but only loops, calls and built-ins stop when the fuel is gone.
func (m *machine) run(t *behavior.Task, f *function) bool {
	if len(t.Locals) == 0 {
		enter(t, f)
	}
	pc, base := int(t.Locals[0].X), int(t.Locals[0].Y)
	code, r := m.code, t.Locals[base:]
	fuel := t.Left()
	for {
		in := &code[pc]
		pc++
		fuel--
		switch in.op {
		case opMove:
			r[in.a].X, r[in.a].Y = r[in.b].X, r[in.b].Y
		case opMoveRef:
			r[in.a] = r[in.b]
		case opLoadK:
			r[in.a].X = in.k
		case opLoad:
			r[in.a] = m.constants[in.c]
		case opSelf:
			r[in.a] = t.Entity().Value()

		case opAddInt:
			if !setInt(&r[in.a], r[in.b].X+r[in.c].X) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opSubInt:
			if !setInt(&r[in.a], r[in.b].X-r[in.c].X) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opMulInt:
			if !setInt(&r[in.a], r[in.b].X*r[in.c].X) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opAddIntK:
			if !setInt(&r[in.a], r[in.b].X+in.k) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opTrunc:
			if !setInt(&r[in.a], math.Trunc(r[in.b].X)) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opFloor:
			if !setInt(&r[in.a], math.Floor(r[in.b].X)) {
				return m.fail(t, pc, fuel, errOverflow)
			}
		case opDivInt, opModInt:
			x, y := int64(r[in.b].X), int64(r[in.c].X)
			if y == 0 {
				return m.fail(t, pc, fuel, errDivision)
			}
			if in.op == opDivInt {
				r[in.a].X = float64(x / y)
			} else {
				r[in.a].X = float64(x % y)
			}
		case opAdd:
			r[in.a].X = r[in.b].X + r[in.c].X
		case opSub:
			r[in.a].X = r[in.b].X - r[in.c].X
		case opMul:
			r[in.a].X = r[in.b].X * r[in.c].X
		case opAddK:
			r[in.a].X = r[in.b].X + in.k
		case opMulK:
			r[in.a].X = r[in.b].X * in.k
		case opDiv:
			if r[in.c].X == 0 {
				return m.fail(t, pc, fuel, errDivision)
			}
			r[in.a].X = r[in.b].X / r[in.c].X
		case opAbs:
			r[in.a].X = math.Abs(r[in.b].X)
		case opMin:
			r[in.a].X = min(r[in.b].X, r[in.c].X)
		case opMax:
			r[in.a].X = max(r[in.b].X, r[in.c].X)
		case opSqrt:
			r[in.a].X = math.Sqrt(r[in.b].X)

		case opVec:
			setVec(&r[in.a], r[in.b].X, r[in.c].X)
		case opY:
			r[in.a].X = r[in.b].Y
		case opAddVec:
			setVec(&r[in.a], r[in.b].X+r[in.c].X, r[in.b].Y+r[in.c].Y)
		case opSubVec:
			setVec(&r[in.a], r[in.b].X-r[in.c].X, r[in.b].Y-r[in.c].Y)
		case opScale:
			scale(&r[in.a], &r[in.b], r[in.c].X)
		case opScaleK:
			scale(&r[in.a], &r[in.b], in.k)
		case opScaleLeft:
			scale(&r[in.a], &r[in.c], r[in.b].X)
		case opDivVec:
			by := r[in.c].X
			if by == 0 {
				return m.fail(t, pc, fuel, errDivision)
			}
			setVec(&r[in.a], r[in.b].X/by, r[in.b].Y/by)
		case opLength:
			r[in.a].X = length(r[in.b].X, r[in.b].Y)
		case opDistance:
			r[in.a].X = length(r[in.b].X-r[in.c].X, r[in.b].Y-r[in.c].Y)
		case opDot:
			r[in.a].X = r[in.b].X*r[in.c].X + r[in.b].Y*r[in.c].Y
		case opUnit:
			v := &r[in.b]
			if l := length(v.X, v.Y); l == 0 {
				setVec(&r[in.a], 0, 0)
			} else {
				setVec(&r[in.a], v.X/l, v.Y/l)
			}
		case opLimit:
			v, factor := &r[in.b], 1.0
			if l, most := length(v.X, v.Y), max(r[in.c].X, 0); l > most {
				factor = most / l
			}
			scale(&r[in.a], v, factor)
		case opPerp:
			setVec(&r[in.a], -r[in.b].Y, r[in.b].X)

		case opGet:
			r[in.a] = t.Entity().Values[in.c]
		case opSet:
			if !store(&t.Entity().Values[in.c], &r[in.a], shape(in.n)) {
				return m.fail(t, pc, fuel, errNotFinite)
			}
		case opGetOf, opSetOf:
			e := r[in.b].Entity()
			if e == nil {
				return m.fail(t, pc, fuel, errNone)
			}
			if in.op == opGetOf {
				r[in.a] = e.Values[in.c]
			} else if shape(in.n) == reference && !e.Exists() {
				continue // nothing counts a removed entity's memory, so it keeps none
			} else if !store(&e.Values[in.c], &r[in.a], shape(in.n)) {
				return m.fail(t, pc, fuel, errNotFinite)
			}
		case opItem, opSetItem:
			items, i := r[in.b].Items(), r[in.c].X
			if !(i >= 0 && i < float64(len(items))) {
				return m.fail(t, pc, fuel, errIndex(i, len(items)))
			}
			if in.op == opItem {
				r[in.a] = items[int(i)]
			} else if !store(&items[int(i)], &r[in.a], shape(in.n)) {
				return m.fail(t, pc, fuel, errNotFinite)
			}
		case opLen:
			r[in.a].X = float64(len(r[in.b].Items()))

		case opTrue:
			pc = in.branch(pc, r[in.a].X != 0)
		case opLess:
			pc = in.branch(pc, r[in.a].X < r[in.b].X)
		case opLessEqual:
			pc = in.branch(pc, r[in.a].X <= r[in.b].X)
		case opGreater:
			pc = in.branch(pc, r[in.a].X > r[in.b].X)
		case opGreaterEqual:
			pc = in.branch(pc, r[in.a].X >= r[in.b].X)
		case opEqual:
			pc = in.branch(pc, r[in.a].X == r[in.b].X)
		case opLessK:
			pc = in.branch(pc, r[in.a].X < in.k)
		case opLessEqualK:
			pc = in.branch(pc, r[in.a].X <= in.k)
		case opGreaterK:
			pc = in.branch(pc, r[in.a].X > in.k)
		case opGreaterEqualK:
			pc = in.branch(pc, r[in.a].X >= in.k)
		case opEqualK:
			pc = in.branch(pc, r[in.a].X == in.k)
		case opEqualVec:
			pc = in.branch(pc, r[in.a].X == r[in.b].X && r[in.a].Y == r[in.b].Y)
		case opEqualEntity:
			pc = in.branch(pc, r[in.a].Entity() == r[in.b].Entity())
		case opEqualText:
			fuel -= behavior.Units(len(r[in.a].Text()) / 64)
			next := in.branch(pc, r[in.a].Text() == r[in.b].Text())
			if fuel < -overdraft {
				return m.yield(t, pc, fuel, next, base)
			}
			pc = next

		case opJump:
			pc = int(in.c)
		case opLoop:
			if fuel <= 0 {
				return m.yield(t, pc, fuel, int(in.c), base)
			}
			pc = int(in.c)
		case opNext:
			counter := &r[int(in.b)+1].X
			if items, i := r[in.b].Items(), int(*counter); i < len(items) {
				r[in.a] = items[i]
				*counter++
			} else {
				pc = int(in.c)
			}
		case opCall:
			setVec(&r[in.b], float64(pc), float64(base))
			base += int(in.b) + 1
			if need := base + int(in.n); need > len(t.Locals) {
				if m.sync(t, pc, fuel); !growStack(t, need) {
					return false
				}
				fuel = t.Left()
			}
			if fuel -= callCost; fuel <= 0 {
				return m.yield(t, pc, fuel, int(in.c), base)
			}
			pc, r = int(in.c), t.Locals[base:]
		case opReturn:
			if base == 1 {
				t.Spend(t.Left() - fuel)
				return r[in.a].Bool()
			}
			link := &t.Locals[base-1]
			returning := pc
			pc, base = int(link.X), int(link.Y)
			*link = r[in.a]
			if fuel < -overdraft {
				return m.yield(t, returning, fuel, pc, base)
			}
			r = t.Locals[base:]
		case opSuspend:
			m.sync(t, pc, fuel)
			t.Stage = int(in.c)
			return stop(t, pc, base)
		case opNative:
			m.sync(t, pc, fuel)
			site := &m.natives[in.c]
			if !t.Afford(site.Cost) {
				return stop(t, pc-1, base)
			}
			r[in.a] = site.call(t, r[in.b:int(in.b)+int(in.n)])
			if !t.Running() {
				t.Yield()
				return stop(t, pc, base)
			}
			fuel = t.Left()
		default:
			if m.sync(t, pc, fuel); !slowPath(t, in, r) {
				return false
			}
			if fuel = t.Left(); fuel < -overdraft {
				return m.yield(t, pc, fuel, pc, base)
			}
		}
	}
}
