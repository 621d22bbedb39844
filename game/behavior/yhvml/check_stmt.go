package yhvml

import (
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

func (c *checker) statements(b *syntax.Block) *node {
	n := block(b.Pos)
	reached := true
	for i, s := range b.Stmts {
		checked := c.statement(s)
		if n.args = append(n.args, checked...); reached && i+1 < len(b.Stmts) && len(checked) == 1 && !completes(checked[0]) {
			reached, c.unreached = false, append(c.unreached, b.Stmts[i+1].Position())
		}
	}
	return n
}

// scoped checks a statement, which may be nil, as a block of its own.
func (c *checker) scoped(s syntax.Stmt) *node {
	if s == nil {
		return block(syntax.Pos{})
	}
	c.scope = c.scope.inner()
	defer func() { c.scope = c.scope.outer }()
	if b, isBlock := s.(*syntax.Block); isBlock {
		return c.statements(b)
	}
	return block(s.Position(), c.statement(s)...)
}

// statement returns several nodes for a declaration of several variables.
func (c *checker) statement(s syntax.Stmt) []*node {
	n := &node{at: s.Position(), typ: voidType}
	switch s := s.(type) {
	case *syntax.Declare:
		return c.locals(s)
	case *syntax.Block:
		n = c.scoped(s)
	case *syntax.Assign:
		n = c.assign(s)
	case *syntax.If:
		c.branches++
		n.form, n.args = formIf, []*node{c.want(s.Cond, boolType), c.scoped(s.Then), c.scoped(s.Else)}
		c.branches--
	case *syntax.Loop:
		n = c.inLoop(func() *node { return c.loop(s) })
	case *syntax.Each:
		n = c.inLoop(func() *node { return c.each(s) })
	case *syntax.Return:
		n = c.returnStatement(s)
	case syntax.Jump:
		if n.form = formBreak; s.Text == "continue" {
			n.form = formContinue
		}
		if c.loops == 0 {
			c.add(s.Pos, "%s is outside any loop", s.Text)
		}
	case *syntax.Call:
		if n = c.call(s); c.isPureCall(s, n) {
			c.unusedResults = append(c.unusedResults, n)
		}
	default:
		n.form = formReturn // it may have been one, so a missing return is not reported too
	}
	return []*node{n}
}

func (c *checker) locals(s *syntax.Declare) (nodes []*node) {
	t := c.resolveType(s.Vars[0].Type, "")
	for _, v := range s.Vars {
		n := &node{form: formDeclare, at: v.Pos, local: &local{typ: t}, args: []*node{c.initial(v, t)}}
		c.declareLocal(v.Name, n.local)
		nodes = append(nodes, n)
	}
	return nodes
}

func (c *checker) inLoop(check func() *node) *node {
	c.scope, c.branches, c.loops = c.scope.inner(), c.branches+1, c.loops+1
	n := check()
	c.scope, c.branches, c.loops = c.scope.outer, c.branches-1, c.loops-1
	return n
}

func (c *checker) loop(s *syntax.Loop) *node {
	n := block(s.Pos)
	if s.Init != nil {
		n.args = c.statement(s.Init)
	}
	cond := constant(s.Pos, boolType, behavior.Bool(true))
	if s.Cond != nil {
		cond = c.want(s.Cond, boolType)
	}
	loop := &node{form: formLoop, at: s.Pos, sense: !s.TestLast, args: []*node{cond, c.scoped(s.Body), c.scoped(s.Post)}}
	n.args = append(n.args, loop)
	return n
}

func (c *checker) each(s *syntax.Each) *node {
	variable := &local{typ: c.resolveType(s.Item.Type, "")}
	list := c.expr(s.In, behavior.ListOf(variable.typ))
	if item, isList := list.typ.Item(); !isList {
		c.bad(list.at, "for … in needs a list, not %s", list.typ)
	} else if !c.fits(item, variable.typ) {
		c.bad(s.Item.Type.Pos, "the list's items are %s, not %s", item, variable.typ)
	}
	c.declareLocal(s.Item.Name, variable)
	return &node{form: formEach, at: s.Pos, local: variable, args: []*node{list, c.scoped(s.Body)}}
}

func (c *checker) returnStatement(s *syntax.Return) *node {
	f, n := c.function, &node{form: formReturn, at: s.Pos}
	f.returns = true
	switch {
	case s.Value != nil && f.result == voidType:
		c.add(s.Value.Position(), "%s returns no value", f.name)
	case s.Value != nil:
		n.args = []*node{c.want(s.Value, f.result)}
	case f.result != voidType:
		c.bad(s.Pos, "%s must return %s", f.name, f.result)
	}
	return n
}

func (c *checker) assign(s *syntax.Assign) *node {
	place := c.expr(s.To, "")
	root := place
	if root.form == formPart {
		root = root.args[0]
	}
	switch {
	case place.typ == badType:
	case root.form == formBuiltin && root.builtin.Property:
		c.add(s.To.Position(), "%s belongs to the game, and a script can only read it", root.builtin.Name)
	case root.form != formLocal && root.form != formAttribute && root.form != formItem || root.typ == lockType:
		c.add(s.To.Position(), "only a variable, an attribute or a list's item can be assigned to")
	}
	c.noteWrite(root)
	n := &node{form: formAssign, at: s.Pos}
	if s.Op == "" {
		n.args = []*node{place, c.want(s.Value, place.typ)}
		return n
	}
	combined := c.coerce(c.arithmetic(s.Pos, s.Op, place, c.expr(s.Value, "")), place.typ)
	if len(combined.args) < 2 {
		return combined // it has been reported
	}
	n.op, n.builtin, n.args = combined.op, combined.builtin, []*node{place, combined.args[1]}
	return n
}

// noteWrite records a write to a place, or to the contents of a list.
func (c *checker) noteWrite(n *node) {
	for n.form == formItem {
		n = n.args[0]
	}
	if n.form == formAttribute {
		c.function.effects |= n.attribute.Class()
	}
}

// completes reports whether control can run past the end of a statement.
func completes(n *node) bool {
	switch n.form {
	case formReturn:
		return false
	case formBlock:
		return !slices.ContainsFunc(n.args, func(s *node) bool { return !completes(s) })
	case formIf:
		return completes(n.args[1]) || completes(n.args[2])
	case formLoop:
		endless := n.args[0].form == formConstant && n.args[0].value.Bool()
		return !endless || breaks(n.args[1])
	}
	return true
}

func breaks(n *node) bool {
	return n.form == formBreak || (n.form == formBlock || n.form == formIf) && slices.ContainsFunc(n.args, breaks)
}
