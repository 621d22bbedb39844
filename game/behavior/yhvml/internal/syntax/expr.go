package syntax

import (
	"strconv"
	"strings"
)

// MaxInt is the largest int: beyond it a float64 skips whole numbers.
const MaxInt = 1<<53 - 1

func precedence(t token) int {
	if t.kind != markToken {
		return 0
	}
	switch t.text {
	case "||":
		return 1
	case "&&":
		return 2
	case "==", "!=":
		return 3
	case "<", "<=", ">", ">=":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "%":
		return 6
	}
	return 0
}

func (p *parser) expression() Expr {
	depth := p.depth
	p.deeper()
	x := p.binary(1)
	if at := p.peek(0).Pos; p.accept("?") {
		then := p.expression()
		p.expect(":")
		x = &Choice{at, x, then, p.expression()}
	}
	p.depth = depth
	return x
}

func (p *parser) binary(least int) Expr {
	depth := p.depth
	x := p.operand()
	for precedence(p.peek(0)) >= least {
		p.deeper()
		op := p.take()
		x = &Binary{op.Pos, op.text, x, p.binary(precedence(op) + 1)}
	}
	p.depth = depth
	return x
}

func (p *parser) operand() Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	if op := p.peek(0); p.accept("-") || p.accept("!") || p.accept("+") {
		p.deeper()
		return &Unary{op.Pos, op.text, p.operand()}
	}
	x := p.primary()
	for {
		switch at := p.peek(0).Pos; {
		case p.accept("."):
			x = &Field{p.name("a name after the dot"), x}
		case p.accept("["):
			x = &Index{at, x, p.expression()}
			p.expect("]")
		case p.accept("("):
			x = &Call{x.Position(), x, p.expressions(")")}
		default:
			return x
		}
		p.deeper()
	}
}

func (p *parser) primary() Expr {
	switch t := p.peek(0); {
	case t.kind == nameToken || t.is("true") || t.is("false") || t.is("none") || t.is("self"):
		return Name{t.Pos, p.take().text}
	case t.kind == numberToken:
		return p.number(p.take())
	case t.kind == stringToken:
		return String{t.Pos, p.take().text}
	case p.accept("["):
		return &List{t.Pos, p.expressions("]")}
	case !p.accept("("):
		p.fail("a value")
	}
	x := p.expression()
	p.expect(")")
	return x
}

func (p *parser) number(t token) Expr {
	value, err := strconv.ParseFloat(t.text, 64)
	whole := !strings.ContainsAny(t.text, ".eE")
	switch {
	case err != nil && strings.HasSuffix(t.text, "s"):
		p.report(t.Pos, "%.24q is not a number (times are in milliseconds, with no unit)", t.text)
	case err != nil:
		p.report(t.Pos, "%.24q is not a number, such as 12, 1.5 or 2e3", t.text)
	case whole && value > MaxInt:
		p.report(t.Pos, "this is too large for an int, which goes up to %d", int64(MaxInt))
	default:
		return Number{t.Pos, value, whole}
	}
	return Bad{t.Pos}
}

func (p *parser) expressions(closer string) (list []Expr) {
	for !p.accept(closer) {
		if list = append(list, p.expression()); !p.at(closer) && !p.accept(",") {
			p.fail(`"," or "` + closer + `"`)
		}
	}
	return list
}
