package yhvml

import (
	"math"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

func (c *checker) isEntity(t typ) bool { return t == entityType || t == noneType || c.byName[t] != nil }

// fits reports whether a value of one type can stand for another. That never needs a conversion at run time.
func (c *checker) fits(have, want typ) bool {
	return have == want || have == badType || want == badType || have == intType && want == floatType ||
		have == noneType && c.isEntity(want) || want == entityType && c.isEntity(have)
}

func (c *checker) want(x syntax.Expr, t typ) *node { return c.coerce(c.expr(x, t), t) }

func (c *checker) coerce(n *node, want typ) *node {
	switch {
	case n.typ == badType:
		return n
	case c.fits(n.typ, want):
		widened := *n
		widened.typ = want
		return &widened
	case n.typ == floatType && want == intType || n.typ == entityType && c.byName[want] != nil || want == stringType:
		return c.bad(n.at, "expected %s, found %s; convert it with %[1]s(…)", want, n.typ)
	}
	return c.bad(n.at, "expected %s, found %s", want, n.typ)
}

// common returns the type that can stand for both a and b, or else a.
func (c *checker) common(a, b typ) typ {
	switch {
	case c.fits(a, b):
		return b
	case !c.fits(b, a) && c.isEntity(a) && c.isEntity(b):
		return entityType
	}
	return a
}

// expr checks something that has a value. The hint gives a list literal its type.
func (c *checker) expr(x syntax.Expr, hint typ) *node {
	switch x := x.(type) {
	case syntax.Number:
		if x.Whole {
			return constant(x.Pos, intType, behavior.Number(x.Value))
		}
		return constant(x.Pos, floatType, behavior.Number(x.Value))
	case syntax.String:
		return constant(x.Pos, stringType, behavior.Text(x.Value))
	case syntax.Name:
		return c.name(x)
	case *syntax.List:
		return c.list(x, hint)
	case *syntax.Unary:
		return c.unary(x)
	case *syntax.Binary:
		return c.binary(x)
	case *syntax.Choice:
		cond, a, b := c.want(x.If, boolType), c.expr(x.Then, hint), c.expr(x.Else, hint)
		t := c.common(a.typ, b.typ)
		return &node{form: formChoice, at: x.Pos, typ: t, args: []*node{cond, c.coerce(a, t), c.coerce(b, t)}}
	case *syntax.Field:
		return c.field(x)
	case *syntax.Index:
		list, item := c.listOperand(x.Of)
		return &node{form: formItem, at: x.Pos, typ: item, args: []*node{list, c.want(x.At, intType)}}
	case *syntax.Call:
		n := c.call(x)
		if n.typ == voidType {
			return c.bad(x.Pos, "this call gives no value")
		}
		return n
	}
	return constant(x.Position(), badType, behavior.Value{})
}

func (c *checker) self(at syntax.Pos) *node {
	if c.kind == nil {
		return operation(at, entityType, opSelf)
	}
	return operation(at, typ(c.kind.name), opSelf)
}

func (c *checker) name(x syntax.Name) *node {
	found, ok := c.scope.find(x.Text, symbol.isValue)
	switch {
	case x.Text == "self":
		return c.self(x.Pos)
	case found.isProperty():
		return builtinCall(x.Pos, found.builtin, c.self(x.Pos))
	case ok:
		use := *found.value
		use.at = x.Pos
		return &use
	}
	if _, callable := c.scope.find(x.Text, symbol.isCallable); callable {
		return c.bad(x.Pos, "%s is not a value; to call it, write %[1]s(…)", x.Text)
	}
	return c.unknown("name", x, c.scope.all(symbol.isValue))
}

func (c *checker) field(x *syntax.Field) *node {
	of := c.expr(x.Of, "")
	if part := slices.Index([]string{"x", "y"}, x.Text); of.typ == vecType && part >= 0 {
		return &node{form: formPart, at: x.Pos, typ: floatType, index: part, args: []*node{of}}
	}
	if !c.isEntity(of.typ) {
		return c.bad(x.Pos, "%s has no part called %s", of.typ, x.Text)
	}
	members := c.predeclared
	if k := c.byName[of.typ]; k != nil {
		members = &scope{c.predeclared, k.scope.names}
	}
	isField := func(s symbol) bool { return s.isProperty() || s.value != nil && s.value.form == formAttribute }
	found, ok := members.find(x.Text, isField)
	switch {
	case !ok:
		return c.unknown(string(of.typ)+" attribute", x.Name, members.all(isField))
	case found.isProperty():
		return builtinCall(x.Pos, found.builtin, of)
	}
	use := *found.value
	use.at, use.args = x.Pos, []*node{of}
	return &use
}

func (c *checker) listOperand(x syntax.Expr) (list *node, item typ) {
	list = c.expr(x, "")
	item, isList := list.typ.Item()
	if !isList {
		return c.bad(list.at, "expected a list, found %s", list.typ), badType
	}
	return list, item
}

func (c *checker) list(x *syntax.List, hint typ) *node {
	item, hinted := hint.Item()
	if !hinted {
		item = badType
	}
	n := &node{form: formList, at: x.Pos}
	for _, each := range x.Items {
		n.args = append(n.args, c.expr(each, item))
	}
	if !hinted {
		if len(n.args) == 0 {
			return c.bad(x.Pos, "nothing says what this empty list holds%.0s", hint)
		}
		item = n.args[0].typ
		for _, each := range n.args {
			item = c.common(item, each.typ)
		}
	}
	if item == badType || item == lockType {
		return c.bad(x.Pos, "a list cannot hold a %s", item)
	}
	for i, each := range n.args {
		n.args[i] = c.coerce(each, item)
	}
	n.typ, n.builtin = behavior.ListOf(item), appendBuiltin(item)
	return n
}

func (c *checker) unary(x *syntax.Unary) *node {
	if x.Op == "!" {
		return &node{form: formNot, at: x.Pos, typ: boolType, args: []*node{c.want(x.X, boolType)}}
	}
	n := c.expr(x.X, "")
	if !isNumber(n.typ) && n.typ != vecType {
		return c.bad(x.Pos, "%s needs a number or a vec, not %s", x.Op, n.typ)
	}
	sign := 1.0
	if x.Op == "-" {
		sign = -1
	}
	return c.arithmetic(x.Pos, "*", n, constant(x.Pos, intType, behavior.Number(sign)))
}

func (c *checker) binary(x *syntax.Binary) *node {
	if x.Op == "&&" || x.Op == "||" {
		n := &node{form: formAnd, at: x.Pos, typ: boolType, args: []*node{c.want(x.X, boolType), c.want(x.Y, boolType)}}
		if x.Op == "||" {
			n.form = formOr
		}
		return n
	}
	a, b := c.expr(x.X, ""), c.expr(x.Y, "")
	if _, isArithmetic := floatOps[x.Op]; !isArithmetic {
		return c.comparison(x.Pos, x.Op, a, b)
	}
	return c.arithmetic(x.Pos, x.Op, a, b)
}

var (
	intOps   = map[string]opcode{"+": opAddInt, "-": opSubInt, "*": opMulInt, "/": opDivInt, "%": opModInt}
	floatOps = map[string]opcode{"+": opAdd, "-": opSub, "*": opMul, "/": opDiv, "%": opMod}
	vecOps   = map[string]opcode{"+": opAddVec, "-": opSubVec}
	scaleOps = map[string]opcode{"*": opScale, "/": opDivVec}
	orderOps = map[string]opcode{"<": opLess, "<=": opLessEqual, ">": opGreater, ">=": opGreaterEqual}
)

func (c *checker) arithmetic(at syntax.Pos, op string, a, b *node) *node {
	switch {
	case a.typ == intType && b.typ == intType:
		return fold(operation(at, intType, intOps[op], a, b), op)
	case isNumber(a.typ) && isNumber(b.typ):
		return fold(operation(at, floatType, floatOps[op], a, b), op)
	case a.typ == vecType && b.typ == vecType && vecOps[op] != 0:
		return operation(at, vecType, vecOps[op], a, b)
	case a.typ == vecType && isNumber(b.typ) && scaleOps[op] != 0:
		return operation(at, vecType, scaleOps[op], a, b)
	case isNumber(a.typ) && b.typ == vecType && op == "*":
		return operation(at, vecType, opScaleLeft, a, b)
	case op == "+" && (a.typ == stringType || b.typ == stringType):
		return builtinCall(at, joinBuiltin("", a.typ, b.typ), a, b)
	}
	return c.bad(at, "cannot work out %s %s %s", a.typ, op, b.typ)
}

// fold works out arithmetic on constants. What would be a fault is left to the machine.
func fold(n *node, op string) *node {
	if n.args[0].form != formConstant || n.args[1].form != formConstant {
		return n
	}
	x, y := n.args[0].value.X, n.args[1].value.X
	result := map[string]float64{"+": x + y, "-": x - y, "*": x * y, "/": x / y, "%": math.Mod(x, y)}[op]
	if n.op == opDivInt {
		result = (x - math.Mod(x, y)) / y
	}
	if result-result != 0 || n.typ == intType && !fitsInt(result) {
		return n
	}
	return constant(n.args[0].at, n.typ, behavior.Number(result))
}

func (c *checker) comparison(at syntax.Pos, op string, a, b *node) *node {
	n := &node{form: formTest, at: at, typ: boolType, op: orderOps[op], sense: op != "!=", args: []*node{a, b}}
	equality := n.op == 0
	switch {
	case !equality && isNumber(a.typ) && isNumber(b.typ):
	case equality && c.equality(a.typ, b.typ) != 0:
		n.op = c.equality(a.typ, b.typ)
	default:
		return c.bad(at, "cannot compare %s %s %s", a.typ, op, b.typ)
	}
	return n
}

// equality returns the test for ==, or 0 if the types cannot be compared.
func (c *checker) equality(a, b typ) opcode {
	switch {
	case isNumber(a) && isNumber(b), a == b && shapeOf(a) == scalar:
		return opEqual
	case a == b && a == vecType:
		return opEqualVec
	case a == b && a == stringType:
		return opEqualText
	case c.isEntity(a) && c.isEntity(b):
		return opEqualEntity
	}
	return 0
}
