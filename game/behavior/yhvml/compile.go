package yhvml

import (
	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

type register = uint8

// compiler emits one machine for a whole file. Registers are given out like a
// stack: variables for their block, partial results for their statement.
type compiler struct {
	*machine
	problems *problems
	function *function
	top      int // the first free register
	stages   int
	loops    []*loop
	calls    map[int]*function // instructions that wait for their function's address
}

type loop struct {
	breaks, continues []int
	lent              *register // the pool's list that it walks, if it does
}

func compile(u unit, problems *problems) *Program {
	c := &compiler{machine: &machine{}, problems: problems, calls: map[int]*function{}}
	for _, f := range u.functions {
		c.function, c.top, f.entry, f.size = f, 0, len(c.code), 1
		for _, p := range f.params {
			p.register = c.reserve()
		}
		c.statement(f.body)
		c.emit(f.at, instruction{op: opReturn})
	}
	for at, f := range c.calls {
		c.code[at].c, c.code[at].n = int32(f.entry), uint8(f.size)
	}
	program := &Program{behaviorDefs: map[*behavior.Behavior]*behaviorDef{}}
	for _, k := range u.kinds {
		c.bind(k, program)
	}
	return program
}

// bind sets k.kind to a kind whose bodies run on the machine.
func (c *compiler) bind(k *kind, program *Program) {
	m := c.machine
	var behaviors []*behavior.Behavior
	for _, b := range k.behaviorDefs {
		b.behavior.Body = func(t *behavior.Task) { m.run(t, &b.function) }
		if b.condition != nil {
			b.behavior.Trigger = behavior.When(func(t *behavior.Task) bool { return m.run(t, b.condition) })
		}
		behaviors, program.behaviorDefs[b.behavior] = append(behaviors, b.behavior), b
	}
	var err error
	if k.kind, err = behavior.NewKind(k.name, k.attributes, behaviors, func(t *behavior.Task) { m.run(t, k.init) }); err != nil {
		c.problems.add(k.syntax.Name.Pos, "%v", err)
	}
}

func (c *compiler) reserve() register {
	if c.top++; c.top > maxRegisters {
		c.problems.add(c.function.at, "%s is too complex: it needs more than %d variables and partial results at once", c.function.name, maxRegisters)
	}
	c.function.size = max(c.function.size, c.top)
	return register(c.top - 1)
}

// release frees the registers from top on. Use it as defer c.release(c.top).
func (c *compiler) release(top int) { c.top = top }

func (c *compiler) emit(at syntax.Pos, in instruction) int {
	c.code, c.places = append(c.code, in), append(c.places, place{&c.problems.file, at})
	return len(c.code) - 1
}

// patchJumps points jumps at the next instruction.
func (c *compiler) patchJumps(jumps ...int) {
	for _, at := range jumps {
		c.code[at].c = int32(len(c.code))
	}
}

func (c *compiler) statement(n *node) {
	if n.form == formDeclare {
		n.local.register = c.reserve()
		c.into(n.local.register, n.args[0])
		return
	}
	defer c.release(c.top)
	switch n.form {
	case formBlock:
		for _, s := range n.args {
			c.statement(s)
		}
	case formAssign:
		c.assign(n)
	case formIf:
		c.choose(n, c.statement)
	case formLoop:
		c.loop(n)
	case formEach:
		c.each(n)
	case formReturn:
		c.returnStatement(n)
	case formBreak:
		inner := c.loops[len(c.loops)-1]
		inner.breaks = append(inner.breaks, c.emit(n.at, instruction{op: opJump}))
	case formContinue:
		inner := c.loops[len(c.loops)-1]
		inner.continues = append(inner.continues, c.emit(n.at, instruction{op: opJump}))
	case formSuspend:
		c.stages++
		c.emit(n.at, instruction{op: opSuspend, c: int32(c.stages)})
	default:
		c.operand(n)
	}
}

// choose compiles an if or a ?:, with arm for each of its two arms.
func (c *compiler) choose(n *node, arm func(*node)) {
	otherwise := c.jumpIf(false, n.args[0])
	arm(n.args[1])
	if last := n.args[2]; last.form == formBlock && len(last.args) == 0 {
		c.patchJumps(otherwise...)
		return
	}
	done := c.emit(n.at, instruction{op: opJump})
	c.patchJumps(otherwise...)
	arm(n.args[2])
	c.patchJumps(done)
}

func (c *compiler) loopBody(l *loop, body *node) {
	c.loops = append(c.loops, l)
	c.statement(body)
	c.loops = c.loops[:len(c.loops)-1]
	c.patchJumps(l.continues...)
}

func (c *compiler) loop(n *node) {
	l, start := &loop{}, len(c.code)
	if n.sense {
		l.breaks = c.jumpIf(false, n.args[0])
	}
	c.loopBody(l, n.args[1])
	c.statement(n.args[2])
	if !n.sense {
		l.breaks = append(l.breaks, c.jumpIf(false, n.args[0])...)
	}
	c.emit(n.at, instruction{op: opLoop, c: int32(start)})
	c.patchJumps(l.breaks...)
}

// each walks a list. One that a built-in fills just for the loop is lent, not
// made, since the script can keep no hold of it.
func (c *compiler) each(n *node) {
	l, list, counter, source := &loop{}, c.reserve(), c.reserve(), n.args[0]
	if source.form == formBuiltin && fillsList(source.builtin) {
		l.lent = &list
		c.builtin(list, source, opLendList)
	} else {
		c.into(list, source)
	}
	c.emit(n.at, instruction{op: opLoadK, a: counter})
	n.local.register = c.reserve()
	start := c.emit(n.at, instruction{op: opNext, a: n.local.register, b: list})
	l.breaks = []int{start}
	c.loopBody(l, n.args[1])
	c.emit(n.at, instruction{op: opLoop, c: int32(start)})
	c.patchJumps(l.breaks...)
	c.dropLent(n.at, l)
}

func (c *compiler) dropLent(at syntax.Pos, loops ...*loop) {
	for _, l := range loops {
		if l.lent != nil {
			c.emit(at, instruction{op: opDropList, a: *l.lent})
		}
	}
}

func (c *compiler) returnStatement(n *node) {
	var result register
	if len(n.args) > 0 {
		result = c.operand(n.args[0])
	}
	c.dropLent(n.at, c.loops...)
	c.emit(n.at, instruction{op: opReturn, a: result})
}

// assign works out the place and the value first. Then it reads, combines and
// writes with no stop between, so that x += 1 never loses an update.
func (c *compiler) assign(n *node) {
	place, source, part := n.args[0], n.args[1], -1
	if place.form == formPart {
		place, part = place.args[0], place.index
	}
	plain := n.op == 0 && n.builtin == nil
	if place.form == formLocal && part < 0 && n.builtin == nil {
		if !plain {
			source = operation(n.at, place.typ, n.op, place, source)
		}
		c.into(place.local.register, source)
		return
	}
	place, source = c.evaluatePlace(place), c.evaluate(source)
	old := place
	if part >= 0 {
		old = partOf(place, part)
	}
	if n.builtin != nil {
		source = builtinCall(n.at, n.builtin, old, source)
	} else if !plain {
		source = operation(n.at, old.typ, n.op, old, source)
	}
	if part >= 0 {
		parts := []*node{partOf(place, 0), partOf(place, 1)}
		parts[part] = source
		source = operation(n.at, vecType, opVec, parts...)
	}
	if place.form == formLocal {
		c.into(place.local.register, source)
		return
	}
	store := c.access(place)
	store.op = map[opcode]opcode{opGet: opSet, opGetOf: opSetOf, opItem: opSetItem}[store.op]
	store.a, store.n = c.operand(source), uint8(shapeOf(place.typ))
	c.emit(n.at, store)
}

func partOf(vector *node, part int) *node {
	return &node{form: formPart, at: vector.at, typ: floatType, index: part, args: []*node{vector}}
}

// evaluate works n out now, and returns a node that stands for the result.
func (c *compiler) evaluate(n *node) *node {
	if n.form == formConstant {
		return n
	}
	return &node{form: formLocal, at: n.at, typ: n.typ, local: &local{register: c.operand(n)}}
}

// evaluatePlace works out a place's entity, list and index, so that using it twice repeats nothing.
func (c *compiler) evaluatePlace(place *node) *node {
	pinned := *place
	pinned.args = nil
	for _, arg := range place.args {
		pinned.args = append(pinned.args, c.evaluate(arg))
	}
	return &pinned
}
