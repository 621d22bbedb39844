package yhvml

import (
	"iter"
	"maps"
	"slices"

	"deadreckon/game/behavior"
	"deadreckon/game/behavior/yhvml/internal/syntax"
)

// symbol is what a name stands for. Exactly one meaning is set.
type symbol struct {
	value       *node // a constant, a local or an attribute
	function    *function
	behaviorDef *behaviorDef
	kind        *kind
	builtin     *Builtin
	otherForms  []*Builtin // with builtin
	special     special
}

type scope struct {
	outer *scope
	names map[string]symbol
}

func (s *scope) inner() *scope { return &scope{s, map[string]symbol{}} }

// find returns the innermost meaning of name that suits.
func (s *scope) find(name string, suits func(symbol) bool) (symbol, bool) {
	for ; s != nil; s = s.outer {
		if found, ok := s.names[name]; ok && suits(found) {
			return found, true
		}
	}
	return symbol{}, false
}

func (s *scope) all(suits func(symbol) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for each := s; each != nil; each = each.outer {
			for name, found := range each.names {
				if suits(found) && !yield(name) {
					return
				}
			}
		}
	}
}

func (s symbol) isProperty() bool { return s.builtin != nil && s.builtin.Property }
func (s symbol) isValue() bool    { return s.value != nil || s.isProperty() }
func (s symbol) isBehavior() bool { return s.behaviorDef != nil }
func (s symbol) isCallable() bool { return !s.isValue() }

type checker struct {
	*problems
	unit
	env         Environment
	skipped     map[string]bool
	byName      map[typ]*kind
	predeclared *scope // the language's and the game's names

	scope       *scope
	kind        *kind        // nil outside entities
	behaviorDef *behaviorDef // nil outside behaviours
	function    *function
	branches    int // ifs and loops round the present statement
	loops       int
}

func check(file *syntax.File, env Environment, problems *problems) unit {
	c := &checker{problems: problems, env: env, skipped: file.Skipped, byName: map[typ]*kind{}}
	c.predeclared = universe(env)
	top := c.predeclared.inner()
	c.scope, c.function = top, &function{}
	for _, e := range file.Entities {
		c.declareKind(e)
	}
	// Everything is declared before any body is checked, so order does not matter.
	bodies := c.declareMembers(file.Members)
	for _, k := range c.kinds {
		c.scope, c.kind = k.scope, k
		bodies = append(bodies, c.declareMembers(k.syntax.Members)...)
		c.settings(k)
		bodies = append(bodies, c.declareEntity(k)...)
	}
	for _, b := range bodies {
		c.scope, c.kind, c.behaviorDef, c.function = b.scope.inner(), b.kind, nil, b.function
		c.functions = append(c.functions, b.function)
		b.check()
	}
	c.derive()
	return c.unit
}

// pending is a body that waits to be checked.
type pending struct {
	scope    *scope
	kind     *kind
	function *function
	check    func()
}

func (c *checker) declare(name syntax.Name, s symbol) {
	if _, taken := c.scope.names[name.Text]; taken {
		c.add(name.Pos, "%s is declared twice", name.Text)
		return
	}
	c.scope.names[name.Text] = s
}

var basicTypes = []typ{boolType, intType, floatType, vecType, stringType, entityType, stateType, lockType, voidType}

func (c *checker) declareKind(e *syntax.Entity) {
	name := e.Name.Text
	switch {
	case len(c.kinds) == maxEntities:
		c.add(e.Name.Pos, "too many entities: a file may have %d", maxEntities)
	case slices.Contains(basicTypes, typ(name)):
		c.add(e.Name.Pos, "%s is a type already: choose another name", name)
	case len(e.Attributes) > maxMembers || len(e.Behaviors) > maxMembers:
		c.add(e.Name.Pos, "%s is too large: an entity may have %d attributes and as many behaviors", name, maxMembers)
	default:
		k := &kind{name: name, syntax: e, scope: c.scope.inner()}
		c.declare(e.Name, symbol{kind: k})
		c.kinds, c.byName[typ(name)] = append(c.kinds, k), k
	}
}

// resolveType returns the type that t names. It refuses void and lock, except the one given as allowed.
func (c *checker) resolveType(t syntax.Type, allowed typ) typ {
	named := typ(t.Text)
	switch {
	case t.Item != nil:
		if item := c.resolveType(*t.Item, ""); item != badType {
			return behavior.ListOf(item)
		}
	case named == voidType && allowed != voidType:
		c.add(t.Pos, "only a function can be void")
	case named == lockType && allowed != lockType:
		c.add(t.Pos, "only an attribute can be a lock")
	case slices.Contains(basicTypes, named) || c.byName[named] != nil:
		return named
	default:
		c.unknown("type", t.Name, func(yield func(string) bool) {
			for _, known := range slices.AppendSeq(slices.Clone(basicTypes), maps.Keys(c.byName)) {
				if !yield(string(known)) {
					return
				}
			}
		})
	}
	return badType
}

// unknown reports a name, unless its declaration may have been lost to a syntax error.
func (c *checker) unknown(what string, name syntax.Name, known iter.Seq[string]) *node {
	if c.skipped[name.Text] || c.full() {
		return constant(name.Pos, badType, behavior.Value{})
	}
	return c.bad(name.Pos, "unknown %s %s%s", what, name.Text, suggest(name.Text, known))
}

func (c *checker) bad(at syntax.Pos, format string, args ...any) *node {
	if !slices.ContainsFunc(args, func(arg any) bool { return arg == badType }) {
		c.add(at, format, args...)
	}
	return constant(at, badType, behavior.Value{})
}

func (c *checker) declareMembers(m syntax.Members) (bodies []pending) {
	for _, v := range m.Consts {
		t := c.resolveType(v.Type, "")
		value := constant(v.Pos, badType, behavior.Value{})
		if v.Value == nil {
			c.add(v.Pos, "the constant %s needs a value", v.Text)
		} else {
			value = c.constant(v.Value, t, "a const")
		}
		c.declare(v.Name, symbol{value: value})
	}
	for _, decl := range m.Funcs {
		f := &function{result: c.resolveType(decl.Result, voidType)}
		c.signature(f, decl)
		c.declared = append(c.declared, f)
		c.declare(decl.Name, symbol{function: f})
		bodies = append(bodies, pending{c.scope, c.kind, f, func() { c.body(decl) }})
	}
	return bodies
}

func (c *checker) constant(x syntax.Expr, want typ, what string) *node {
	n := c.want(x, want)
	if n.form != formConstant {
		return c.bad(x.Position(), "%s must be made of numbers, strings and earlier constants", what)
	}
	return n
}

func (c *checker) signature(f *function, decl *syntax.Func) {
	f.name, f.at = decl.Name.Text, decl.Name.Pos
	for _, p := range decl.Params {
		f.params = append(f.params, &local{typ: c.resolveType(p.Type, "")})
	}
}

func (c *checker) declareLocal(name syntax.Name, l *local) {
	c.declare(name, symbol{value: &node{form: formLocal, typ: l.typ, local: l}})
}

func (c *checker) body(decl *syntax.Func) {
	f := c.function
	for i, p := range decl.Params {
		c.declareLocal(p.Name, f.params[i])
	}
	f.body = c.statements(decl.Body)
	if f.result != voidType && completes(f.body) {
		c.bad(f.at, "%s can reach its end without returning %s", f.name, f.result)
	}
}

func (c *checker) declareEntity(k *kind) (bodies []pending) {
	var places []*node
	for i, v := range k.syntax.Attributes {
		a := &behavior.Attribute{Name: v.Text, Type: c.resolveType(v.Type, lockType), Presentation: v.Presentation}
		k.attributes = append(k.attributes, a)
		places = append(places, &node{form: formAttribute, at: v.Pos, typ: a.Type, attribute: a, index: i})
		c.declare(v.Name, symbol{value: places[i]})
	}
	k.init = &function{name: "an initial value", at: k.syntax.Name.Pos, result: voidType}
	bodies = append(bodies, pending{c.scope, k, k.init, func() { c.initialValues(k, places) }})
	for _, decl := range k.syntax.Behaviors {
		b := &behaviorDef{syntax: decl, behavior: &behavior.Behavior{Name: decl.Name.Text, External: decl.External, Params: len(decl.Params)}}
		b.result = voidType
		c.signature(&b.function, &decl.Func)
		c.declare(decl.Name, symbol{behaviorDef: b})
		k.behaviorDefs = append(k.behaviorDefs, b)
		bodies = append(bodies, pending{c.scope, k, &b.function, func() {
			c.behaviorDef = b
			c.header(b)
			c.body(&decl.Func)
		}})
	}
	return bodies
}

func (c *checker) initialValues(k *kind, places []*node) {
	k.init.body = block(k.init.at)
	for i, v := range k.syntax.Attributes {
		if places[i].typ != lockType {
			set := &node{form: formAssign, at: v.Pos, args: []*node{places[i], c.initial(v, places[i].typ)}}
			k.init.body.args = append(k.init.body.args, set)
		} else if v.Value != nil {
			c.add(v.Value.Position(), "a lock takes no value: it starts free")
		}
	}
}

func (c *checker) initial(v *syntax.Var, t typ) *node {
	if v.Value != nil {
		return c.want(v.Value, t)
	}
	if _, isList := t.Item(); isList {
		return &node{form: formList, at: v.Pos, typ: t}
	}
	return constant(v.Pos, t, behavior.Value{})
}
