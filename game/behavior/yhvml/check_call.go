package yhvml

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// special checks a call that no one signature describes.
type special func(*checker, *syntax.Call) *node

func (c *checker) call(x *syntax.Call) *node {
	name, isName := x.Callee.(syntax.Name)
	if !isName {
		return c.bad(x.Pos, "only a function can be called like this; for a behavior, write PBehCall(other.Name(…))")
	}
	found, ok := c.scope.find(name.Text, symbol.isCallable)
	switch {
	case found.special != nil:
		return found.special(c, x)
	case found.builtin != nil:
		builtin, args := c.chooseForm(x, found)
		if builtin == nil {
			return constant(x.Pos, badType, behavior.Value{})
		}
		c.function.effects |= builtin.Effects
		c.function.uses = append(c.function.uses, useOf(name, builtin, args))
		return builtinCall(x.Pos, builtin, args...)
	case found.function != nil:
		f := found.function
		c.function.functions = append(c.function.functions, f)
		return &node{form: formCall, at: x.Pos, typ: f.result, function: f, args: c.arguments(x, f.paramTypes()...)}
	case found.kind != nil:
		return builtinCall(x.Pos, castBuiltin(found.kind), c.arguments(x, entityType)...)
	case ok:
		return c.bad(x.Pos, "%s is a behavior: write PBehCall(%[1]s)", name.Text)
	}
	for _, arg := range x.Args {
		if _, mayBeBehavior := arg.(syntax.Name); !mayBeBehavior {
			c.expr(arg, badType)
		}
	}
	if _, isValue := c.scope.find(name.Text, symbol.isValue); isValue {
		return c.bad(x.Pos, "%s is a value, not a function: leave out the brackets", name.Text)
	}
	return c.unknown("function", name, c.scope.all(symbol.isCallable))
}

// chooseForm returns the built-in of a name that the arguments fit, or nil after an error.
func (c *checker) chooseForm(x *syntax.Call, found symbol) (*Builtin, []*node) {
	if found.otherForms == nil {
		return found.builtin, c.arguments(x, found.builtin.Params...)
	}
	var args []*node
	var have []typ
	for _, arg := range x.Args {
		n := c.expr(arg, "")
		args, have = append(args, n), append(have, n.typ)
	}
	var usages []string
	for _, form := range append([]*Builtin{found.builtin}, found.otherForms...) {
		if usages = append(usages, typeList(form.Params)); slices.EqualFunc(have, form.Params, c.fits) {
			for i, t := range form.Params {
				args[i] = c.coerce(args[i], t)
			}
			return form, args
		}
	}
	if !slices.Contains(have, badType) {
		c.add(x.Pos, "%s takes (%s), but has (%s)", found.builtin.Name, strings.Join(usages, ") or ("), typeList(have))
	}
	return nil, nil
}

func typeList(types []typ) string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = string(t)
	}
	return strings.Join(names, ", ")
}

func (f *function) paramTypes() (types []typ) {
	for _, p := range f.params {
		types = append(types, p.typ)
	}
	return types
}

// arguments always returns one node for each parameter.
func (c *checker) arguments(x *syntax.Call, params ...typ) (args []*node) {
	counted := c.checkArgCount(x, len(params), typeList(params))
	for i, t := range params {
		if counted {
			args = append(args, c.want(x.Args[i], t))
		} else {
			args = append(args, constant(x.Pos, badType, behavior.Value{}))
		}
	}
	return args
}

func (c *checker) checkArgCount(x *syntax.Call, count int, usage string) bool {
	if len(x.Args) != count {
		given := fmt.Sprintf("%d arguments", len(x.Args))
		if len(x.Args) == 1 {
			given = "1 argument"
		}
		c.add(x.Pos, "%s takes (%s), but has %s", calleeName(x.Callee), usage, given)
	}
	return len(x.Args) == count
}

func calleeName(x syntax.Expr) string {
	if field, ok := x.(*syntax.Field); ok {
		return field.Text
	}
	name, _ := x.(syntax.Name)
	return name.Text
}

// withArgs makes a special that is sure of its number of arguments.
func withArgs(usage string, check special) special {
	return func(c *checker, x *syntax.Call) *node {
		if !c.checkArgCount(x, strings.Count(usage, ",")+1, usage) {
			return constant(x.Pos, badType, behavior.Value{})
		}
		return check(c, x)
	}
}

// intrinsic is a function that is one instruction.
func intrinsic(op opcode, result typ, params ...typ) special {
	return func(c *checker, x *syntax.Call) *node {
		return operation(x.Pos, result, op, c.arguments(x, params...)...)
	}
}

// numeric is an intrinsic whose result is an int if all its arguments are. With
// several ops, each takes the result so far and the next argument.
func numeric(usage string, ops ...opcode) special {
	return withArgs(usage, func(c *checker, x *syntax.Call) *node {
		result, args := intType, make([]*node, len(x.Args))
		for i, arg := range x.Args {
			n := c.expr(arg, "")
			if n.typ != intType && n.typ != badType {
				result = floatType
			}
			args[i] = c.coerce(n, floatType)
		}
		n := args[0]
		for i, op := range ops {
			n = operation(x.Pos, result, op, append([]*node{n}, args[i+1:min(i+2, len(args))]...)...)
		}
		return n
	})
}

func checkVec(c *checker, x *syntax.Call) *node {
	args := c.arguments(x, floatType, floatType)
	if args[0].form == formConstant && args[1].form == formConstant {
		return constant(x.Pos, vecType, behavior.Value{X: args[0].value.X, Y: args[1].value.X})
	}
	return operation(x.Pos, vecType, opVec, args...)
}

func checkFloat(c *checker, x *syntax.Call) *node {
	n := c.arguments(x, floatType)[0]
	if n.form == formConstant {
		return n
	}
	return operation(x.Pos, floatType, opMove, n) // so that float(i) is not a place to assign to
}

func checkString(c *checker, x *syntax.Call) *node {
	n := c.expr(x.Args[0], "")
	return builtinCall(x.Pos, joinBuiltin("", n.typ), n)
}

func checkPrint(c *checker, x *syntax.Call) *node {
	var types []typ
	var args []*node
	for _, arg := range x.Args {
		n := c.expr(arg, "")
		types, args = append(types, n.typ), append(args, n)
	}
	text := builtinCall(x.Pos, joinBuiltin(" ", types...), args...)
	if len(args) == 1 && types[0] == stringType {
		text = args[0]
	}
	return builtinCall(x.Pos, printBuiltin(c.env.Print), text)
}

func checkLen(c *checker, x *syntax.Call) *node {
	n := c.expr(x.Args[0], "")
	if n.typ == stringType {
		return builtinCall(x.Pos, textLength, n)
	}
	if _, isList := n.typ.Item(); !isList {
		return c.bad(n.at, "len needs a list or a string, not %s", n.typ)
	}
	return operation(x.Pos, intType, opLen, n)
}

// listEdit checks a call that changes a list. Its other arguments are those of the builtin made for the item type.
func listEdit(usage string, forItem func(typ) *Builtin) special {
	return withArgs(usage, func(c *checker, x *syntax.Call) *node {
		list, item := c.listOperand(x.Args[0])
		c.noteWrite(list)
		n := builtinCall(x.Pos, forItem(item), list)
		for i, t := range n.builtin.Params[1:] {
			n.args = append(n.args, c.want(x.Args[i+1], t))
		}
		return n
	})
}

func checkContains(c *checker, x *syntax.Call) *node {
	list, item := c.listOperand(x.Args[0])
	if c.equality(item, item) == 0 {
		return c.bad(list.at, "contains cannot compare items of %s", item)
	}
	return builtinCall(x.Pos, containsBuiltin(item), list, c.want(x.Args[1], item))
}
