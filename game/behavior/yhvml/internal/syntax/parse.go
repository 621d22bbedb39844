package syntax

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// maxNesting bounds blocks, brackets, types and chained operators, together.
const maxNesting = 200

type parser struct {
	tokens  []token
	next    int
	depth   int
	report  reporter
	skipped map[string]bool
	roles   []string
}

// giveUp is the panic that leaves a statement or a declaration after a mistake.
type giveUp struct{}

// Parse returns the tree of text. Parts that could not be read are Bad or left out.
// Roles are the words that may stand for "entity".
func Parse(text string, roles []string, report reporter) *File {
	p := &parser{tokens: scan(text, report), report: report, roles: roles, skipped: map[string]bool{}}
	file := &File{Skipped: p.skipped, NotUTF8: notUTF8(p.tokens)}
	for p.peek(0).kind != endToken {
		if p.at("}") {
			p.report(p.take().Pos, `this "}" closes nothing`)
			continue
		}
		p.attempt(func() { p.topLevel(file) })
	}
	return file
}

// notUTF8 returns the first place of each string or name that is not UTF-8.
func notUTF8(tokens []token) (places []Pos) {
	seen := map[string]bool{}
	for _, t := range tokens {
		if !utf8.ValidString(t.text) && !seen[t.text] {
			places, seen[t.text] = append(places, t.Pos), true
		}
	}
	return places
}

func (p *parser) peek(ahead int) token { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek(0)
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

func (t token) is(text string) bool {
	return t.text == text && (t.kind == markToken || t.kind == nameToken)
}

func (p *parser) at(text string) bool { return p.peek(0).is(text) }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.take()
	}
	return found
}

func (p *parser) fail(wanted string) {
	switch t := p.peek(0); {
	case t.kind == nameToken && t.text == "and":
		p.report(t.Pos, `write "&&" for "and"`)
	case t.kind == nameToken && t.text == "or":
		p.report(t.Pos, `write "||" for "or"`)
	case t.kind != badToken:
		p.report(t.Pos, "expected %s, found %v", wanted, t)
	}
	panic(giveUp{})
}

func (p *parser) expect(text string) Pos {
	if !p.at(text) {
		p.fail(`"` + text + `"`)
	}
	return p.take().Pos
}

// semicolon forgives one that is missing at the end of a line or a block.
func (p *parser) semicolon() {
	last := p.tokens[max(p.next-1, 0)]
	if !p.at(";") && (p.peek(0).Line > last.Line || p.at("}")) {
		p.report(last.end, `expected ";" after %v`, last)
		return
	}
	p.expect(";")
}

func (p *parser) name(wanted string) Name {
	if p.peek(0).kind != nameToken {
		p.fail(wanted)
	}
	t := p.take()
	return Name{t.Pos, t.text}
}

func (p *parser) deeper() {
	if p.depth++; p.depth > maxNesting {
		p.report(p.peek(0).Pos, "nested too deeply: the limit is %d levels", maxNesting)
		panic(giveUp{})
	}
}

// attempt runs parse, and after a mistake skips the rest of what it was reading.
func (p *parser) attempt(parse func()) {
	start, depth := p.next, p.depth
	defer func() {
		p.depth = depth
		if problem := recover(); problem == (giveUp{}) {
			p.skipFrom(start)
		} else if problem != nil {
			panic(problem)
		}
	}()
	parse()
}

// skipFrom goes past the next ";" or whole block, or up to the "}" that closes this one.
func (p *parser) skipFrom(start int) {
	header := p.tokens[start].is("for")
	for open := 0; p.peek(0).kind != endToken; {
		if open == 0 && (p.at("}") || p.at("behavior")) && p.next > start {
			break
		}
		t := p.take()
		if t.is("{") {
			open++
		} else if t.is("}") {
			open--
		}
		if open <= 0 && (t.is(";") && !header || t.is("}")) && !p.at("else") {
			break
		}
	}
	for _, t := range p.tokens[start:p.next] {
		if t.kind == nameToken {
			p.skipped[t.text] = true
		}
	}
}

func (p *parser) atEntity() bool {
	return (p.at("entity") || p.peek(0).kind == nameToken && slices.Contains(p.roles, p.peek(0).text)) && p.peek(2).is("{")
}

func (p *parser) topLevel(file *File) {
	switch {
	case p.accept(";"):
	case p.atEntity():
		word := p.take()
		entity := &Entity{Name: p.name("the entity's name")}
		if !word.is("entity") {
			entity.Role = Name{word.Pos, word.text}
		}
		file.Entities = append(file.Entities, entity)
		open := p.expect("{")
		for !p.at("}") && p.peek(0).kind != endToken && !p.atEntity() {
			p.attempt(func() { p.member(entity) })
		}
		p.close(open)
	case p.at("const"):
		file.Consts = append(file.Consts, p.constants()...)
	case p.at("behavior"):
		p.report(p.peek(0).Pos, "a behavior belongs inside an entity")
		panic(giveUp{})
	case p.peek(0).kind == nameToken && p.peek(2).is("{"):
		wanted := `"entity"`
		for _, role := range p.roles {
			wanted += fmt.Sprintf(" or %q", role)
		}
		p.fail(wanted)
	default:
		result, name := p.typ("an entity, a function or a constant"), p.name("a name")
		if !p.at("(") {
			p.report(name.Pos, "%s is outside any entity: move it inside one, or make it a const", name.Text)
			panic(giveUp{})
		}
		file.Funcs = append(file.Funcs, &Func{name, result, p.params(), p.block()})
	}
}

func (p *parser) close(open Pos) {
	if !p.accept("}") {
		p.report(open, `this "{" is never closed`)
	}
}

func (p *parser) atBehavior() bool { return p.at("behavior") || p.at("external") || p.at("internal") }

func (p *parser) member(e *Entity) {
	switch {
	case p.accept(";"):
	case p.at("const"):
		e.Consts = append(e.Consts, p.constants()...)
	case p.peek(0).kind == nameToken && p.peek(1).is("="):
		setting := &Var{Name: p.name("a setting")}
		p.take()
		setting.Value = p.expression()
		e.Settings = append(e.Settings, setting)
		p.semicolon()
	case p.atBehavior():
		e.Behaviors = append(e.Behaviors, p.behavior())
	case p.peek(0).kind == nameToken && (p.peek(2).is("on") || p.peek(2).is("{") || p.peek(2).is("deadline")):
		p.fail(`"behavior"`)
	default:
		presentation := p.accept("presentation")
		typ := p.typ("an attribute, a function or a behavior")
		if !presentation && p.peek(1).is("(") {
			e.Funcs = append(e.Funcs, &Func{p.name("the function's name"), typ, p.params(), p.block()})
			return
		}
		for _, v := range p.variables(typ) {
			v.Presentation = presentation
			e.Attributes = append(e.Attributes, v)
		}
		p.semicolon()
	}
}

func (p *parser) behavior() *Behavior {
	b := &Behavior{External: p.accept("external")}
	if !b.External {
		p.accept("internal")
	}
	p.expect("behavior")
	b.Name = p.name("the behavior's name")
	if p.at("(") {
		b.Params = p.params()
	}
	if p.accept("on") {
		b.Trigger = p.name("a trigger")
		if p.accept("(") {
			b.TriggerArgs = p.expressions(")")
		}
	}
	if p.accept("deadline") {
		b.Deadline = p.expression()
	}
	if !p.at("{") {
		p.fail(`"on", "deadline" or "{"`)
	}
	b.Body = p.block()
	return b
}

func (p *parser) constants() []*Var {
	p.expect("const")
	vars := p.variables(p.typ("the constant's type"))
	p.semicolon()
	return vars
}

func (p *parser) variables(typ Type) (vars []*Var) {
	for {
		v := &Var{Name: p.name("a name"), Type: typ}
		if p.accept("=") {
			v.Value = p.expression()
		}
		if vars = append(vars, v); !p.accept(",") {
			return vars
		}
	}
}

func (p *parser) params() (params []*Var) {
	p.expect("(")
	for !p.accept(")") {
		if len(params) > 0 {
			p.expect(",")
		}
		typ := p.typ("a parameter's type")
		params = append(params, &Var{Name: p.name("the parameter's name"), Type: typ})
	}
	return params
}

func (p *parser) typ(wanted string) Type {
	switch t := p.peek(0); {
	case p.accept("entity"):
		return Type{Name: Name{t.Pos, t.text}}
	case p.accept("list"):
		p.deeper()
		p.expect("<")
		item := p.typ("the type of the list's items")
		p.expect(">")
		p.depth--
		return Type{Name{t.Pos, t.text}, &item}
	}
	return Type{Name: p.name(wanted)}
}
