package yhvml

// operand returns a register that holds n: its own if it is a variable, or else a new one.
func (c *compiler) operand(n *node) register {
	switch {
	case n.form == formLocal:
		return n.local.register
	case n.form == formPart && n.index == 0:
		return c.operand(n.args[0]) // a number is the X of its register
	}
	r := c.reserve()
	c.into(r, n)
	return r
}

// into puts the value of n in a register, which it writes only after reading all else.
func (c *compiler) into(to register, n *node) {
	defer c.release(c.top)
	switch n.form {
	case formConstant:
		c.constant(to, n)
	case formLocal:
		c.move(to, n.local.register, n)
	case formOperation:
		c.operation(to, n)
	case formAttribute, formItem:
		load := c.access(n)
		load.a = to
		c.emit(n.at, load)
	case formPart:
		c.emit(n.at, instruction{op: [...]opcode{opMove, opY}[n.index], a: to, b: c.operand(n.args[0])})
	case formChoice:
		c.choose(n, func(arm *node) { c.into(to, arm) })
	case formList:
		c.list(to, n)
	case formCall:
		link := to
		if !c.isScratch(to) {
			link = c.reserve()
		}
		c.pushArgs(n.args)
		c.calls[c.emit(n.at, instruction{op: opCall, b: link})] = n.function
		c.move(to, link, n)
	case formBuiltin:
		c.builtin(to, n, opNewList)
	default:
		isFalse := c.jumpIf(false, n)
		c.emit(n.at, instruction{op: opLoadK, a: to, k: 1})
		done := c.emit(n.at, instruction{op: opJump})
		c.patchJumps(isFalse...)
		c.emit(n.at, instruction{op: opLoadK, a: to})
		c.patchJumps(done)
	}
}

// isScratch reports whether r is the last register in use. A call may then take
// it for its link, which is written only once the arguments are in place.
func (c *compiler) isScratch(r register) bool { return int(r) == c.top-1 }

func (c *compiler) constant(to register, n *node) {
	if shapeOf(n.typ) == scalar {
		c.emit(n.at, instruction{op: opLoadK, a: to, k: n.value.X})
		return
	}
	c.constants = append(c.constants, n.value)
	c.emit(n.at, instruction{op: opLoad, a: to, c: int32(len(c.constants) - 1)})
}

func (c *compiler) move(to, from register, n *node) {
	switch {
	case to == from || n.typ == voidType:
	case shapeOf(n.typ) == reference:
		c.emit(n.at, instruction{op: opMoveRef, a: to, b: from})
	default:
		c.emit(n.at, instruction{op: opMove, a: to, b: from})
	}
}

// withConstant gives the form of an operation that takes its second operand from k.
var withConstant = map[opcode]opcode{
	opAddInt: opAddIntK, opSubInt: opAddIntK, opAdd: opAddK, opSub: opAddK, opMul: opMulK, opScale: opScaleK,
	opLess: opLessK, opLessEqual: opLessEqualK, opGreater: opGreaterK, opGreaterEqual: opGreaterEqualK, opEqual: opEqualK,
}

// operands compiles n's operands, and returns its instruction with them in b, and in c or k.
func (c *compiler) operands(n *node) instruction {
	in := instruction{op: n.op}
	if len(n.args) > 0 {
		in.b = c.operand(n.args[0])
	}
	switch {
	case len(n.args) < 2:
	case n.args[1].form == formConstant && withConstant[n.op] != 0:
		in.op, in.k = withConstant[n.op], n.args[1].value.X
		if n.op == opSub || n.op == opSubInt {
			in.k = -in.k
		}
	default:
		in.c = int32(c.operand(n.args[1]))
	}
	return in
}

func (c *compiler) operation(to register, n *node) {
	in := c.operands(n)
	in.a = to
	c.emit(n.at, in)
}

// access returns the instruction that reads an attribute or an item.
func (c *compiler) access(n *node) instruction {
	switch {
	case n.form == formItem:
		return instruction{op: opItem, b: c.operand(n.args[0]), c: int32(c.operand(n.args[1]))}
	case len(n.args) > 0:
		return instruction{op: opGetOf, b: c.operand(n.args[0]), c: int32(n.index)}
	}
	return instruction{op: opGet, c: int32(n.index)}
}

func (c *compiler) list(to register, n *node) {
	list := &node{form: formLocal, at: n.at, typ: n.typ, local: &local{register: c.reserve()}}
	c.emit(n.at, instruction{op: opNewList, a: list.local.register})
	for _, item := range n.args {
		c.statement(builtinCall(item.at, n.builtin, list, item))
	}
	c.into(to, list)
}

// pushArgs puts args in consecutive registers at the top.
func (c *compiler) pushArgs(args []*node) {
	for _, arg := range args {
		c.into(c.reserve(), arg)
	}
}

// fillsList reports whether b is a game's, and is given the list that it returns.
func fillsList(b *Builtin) bool {
	_, isList := b.Result.Item()
	return isList && b.Name != ""
}

func (c *compiler) builtin(to register, n *node, makeList opcode) {
	defer c.release(c.top)
	site := native{Builtin: *n.builtin}
	for i, t := range site.Params {
		if t == floatType || t == vecType {
			site.numbers = append(site.numbers, numberArg{i, shapeOf(t)})
		}
	}
	in := instruction{op: opNative, a: to, b: register(c.top), n: uint8(len(n.args))}
	if site.Property && !fillsList(n.builtin) {
		in.b = c.operand(n.args[0])
	} else {
		c.pushArgs(n.args)
	}
	if fillsList(n.builtin) {
		in.n++
		site.keepsList = makeList == opNewList
		c.emit(n.at, instruction{op: makeList, a: c.reserve()})
	}
	in.c, c.natives = int32(len(c.natives)), append(c.natives, site)
	c.emit(n.at, in)
}

// jumpIf compiles a condition, and returns the jumps that are taken when it equals sense.
func (c *compiler) jumpIf(sense bool, n *node) []int {
	defer c.release(c.top)
	in := instruction{op: opTrue}
	switch n.form {
	case formNot:
		return c.jumpIf(!sense, n.args[0])
	case formAnd, formOr:
		decisive := n.form == formOr
		early := c.jumpIf(decisive, n.args[0])
		late := c.jumpIf(sense, n.args[1])
		if sense == decisive {
			return append(early, late...)
		}
		c.patchJumps(early...)
		return late
	case formConstant:
		if n.value.Bool() != sense {
			return nil
		}
		in.op = opJump
	case formTest:
		in = c.operands(n)
		in.a, in.b, sense = in.b, register(in.c), sense == n.sense
	default:
		in.a = c.operand(n)
	}
	if sense {
		in.n = 1
	}
	return []int{c.emit(n.at, in)}
}
