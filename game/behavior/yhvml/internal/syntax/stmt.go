package syntax

import "slices"

func (p *parser) block() *Block {
	block := &Block{Pos: p.expect("{")}
	for !p.at("}") && p.peek(0).kind != endToken && !p.atBehavior() && !p.atEntity() {
		var s Stmt = Bad{p.peek(0).Pos}
		p.attempt(func() { s = p.statement() })
		block.Stmts = append(block.Stmts, s)
	}
	p.close(block.Pos)
	return block
}

func (p *parser) statement() Stmt {
	p.deeper()
	defer func() { p.depth-- }()
	switch t := p.peek(0); {
	case t.is("{"):
		return p.block()
	case p.accept(";"):
		return &Block{Pos: t.Pos}
	case p.accept("if"):
		s := &If{Pos: t.Pos, Cond: p.condition(), Then: p.statement()}
		if p.accept("else") {
			s.Else = p.statement()
		}
		return s
	case p.accept("while"):
		return &Loop{Pos: t.Pos, Cond: p.condition(), Body: p.statement()}
	case p.accept("do"):
		s := &Loop{Pos: t.Pos, Body: p.statement(), TestLast: true}
		p.expect("while")
		s.Cond = p.condition()
		p.semicolon()
		return s
	case p.accept("for"):
		return p.forLoop(t.Pos)
	case p.accept("return"):
		s := &Return{Pos: t.Pos}
		if !p.at(";") && !p.at("}") {
			s.Value = p.expression()
		}
		p.semicolon()
		return s
	case p.accept("break") || p.accept("continue"):
		p.semicolon()
		return Jump{Name{t.Pos, t.text}}
	}
	s := p.simple()
	p.semicolon()
	return s
}

func (p *parser) condition() Expr {
	p.expect("(")
	cond := p.expression()
	if p.at("=") {
		p.report(p.take().Pos, `"=" assigns: to compare, use "=="`)
		cond = Bad{p.expression().Position()}
	}
	p.expect(")")
	return cond
}

func (p *parser) forLoop(at Pos) Stmt {
	p.expect("(")
	s := &Loop{Pos: at}
	if !p.at(";") {
		s.Init = p.simple()
	}
	if d, ok := s.Init.(*Declare); ok && len(d.Vars) == 1 && d.Vars[0].Value == nil && (p.accept("in") || p.accept(":")) {
		each := &Each{Pos: at, Item: d.Vars[0], In: p.expression()}
		p.expect(")")
		each.Body = p.statement()
		return each
	}
	p.expect(";")
	if !p.at(";") {
		s.Cond = p.expression()
	}
	p.expect(";")
	if !p.at(")") {
		s.Post = p.simple()
	}
	p.expect(")")
	s.Body = p.statement()
	return s
}

// simple reads a declaration, an assignment or a call.
func (p *parser) simple() Stmt {
	first := p.peek(0)
	if first.is("list") || first.is("entity") || first.kind == nameToken && p.peek(1).kind == nameToken {
		return &Declare{first.Pos, p.variables(p.typ("a type"))}
	}
	one := Number{first.Pos, 1, true}
	if p.accept("++") || p.accept("--") {
		return &Assign{first.Pos, first.text[:1], p.operand(), one}
	}
	x := p.expression()
	switch op := p.peek(0); {
	case p.accept("++") || p.accept("--"):
		return &Assign{op.Pos, op.text[:1], x, one}
	case slices.ContainsFunc([]string{"=", "+=", "-=", "*=", "/=", "%="}, p.accept):
		return &Assign{op.Pos, op.text[:len(op.text)-1], x, p.expression()}
	}
	if _, isCall := x.(*Call); !isCall {
		if !p.at(";") {
			p.fail(`"=" or "("`)
		}
		p.report(first.Pos, "this does nothing: a statement must assign or call")
		return Bad{first.Pos}
	}
	return x
}
