package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName bounds the characters in a name.
const maxName = 64

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	markToken // a keyword or punctuation
	badToken  // already reported
)

type token struct {
	Pos
	kind tokenKind
	text string
	end  Pos
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the file"
	case stringToken:
		return "a string"
	}
	return strconv.Quote(t.text)
}

var keywords = []string{
	"behavior", "break", "const", "continue", "do", "else", "entity", "external", "false", "for",
	"if", "internal", "list", "none", "presentation", "return", "self", "true", "while",
}

var pairs = []string{"==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%="}

type scanner struct {
	rest   string
	at     Pos
	report reporter
}

func scan(text string, report reporter) []token {
	s := scanner{text, Pos{1, 1}, report}
	var tokens []token
	for {
		s.skipSpace()
		t := token{Pos: s.at}
		t.kind, t.text = s.token()
		t.end = s.at
		if tokens = append(tokens, t); t.kind == endToken {
			return tokens
		}
	}
}

// first returns a text's first character, or -1 at its end. A byte that is not
// UTF-8 counts as one character, and stays as it is in its string or name.
func first(text string) (r rune, size int) {
	switch {
	case text == "":
		return -1, 0
	case text[0] == 0xA0: // starts no UTF-8 character, and is the no-break space of 8-bit text
		return ' ', 1
	}
	return utf8.DecodeRuneInString(text)
}

func (s *scanner) peek(ahead int) rune {
	r, size := first(s.rest)
	for range ahead {
		next, more := first(s.rest[size:])
		r, size = next, size+more
	}
	return r
}

func (s *scanner) next() rune {
	r, size := first(s.rest)
	s.rest = s.rest[size:]
	if s.at.Col++; r == '\n' {
		s.at = Pos{s.at.Line + 1, 1}
	}
	return r
}

func (s *scanner) take(belongs func(rune) bool) string {
	start := s.rest
	for len(s.rest) > 0 && belongs(s.peek(0)) {
		s.next()
	}
	return start[:len(start)-len(s.rest)]
}

func (s *scanner) skipSpace() {
	for {
		// Text pasted from a web page brings invisible format characters.
		s.take(func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		switch {
		case s.peek(0) == '/' && s.peek(1) == '/':
			s.take(func(r rune) bool { return r != '\n' })
		case s.peek(0) == '/' && s.peek(1) == '*':
			s.skipComment()
		case s.peek(0) == '#':
			s.report(s.at, "a comment starts with //, not #")
			s.take(func(r rune) bool { return r != '\n' })
		default:
			return
		}
	}
}

func (s *scanner) skipComment() {
	start := s.at
	s.next()
	s.next()
	for len(s.rest) > 0 {
		if s.next() == '*' && s.peek(0) == '/' {
			s.next()
			return
		}
	}
	s.report(start, "this comment never ends: add */")
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsMark(r) || isDigit(r) || r == utf8.RuneError
}

func (s *scanner) token() (tokenKind, string) {
	start, r := s.at, s.peek(0)
	switch {
	case r < 0:
		return endToken, ""
	case isDigit(r) || r == '.' && isDigit(s.peek(1)):
		return numberToken, s.number()
	case isNamePart(r):
		return s.word()
	case r == '"':
		return stringToken, s.text()
	case strings.ContainsRune("'“”‘’„", r):
		s.report(start, `a string goes between straight double quotes ("), not %c`, s.next())
		s.take(func(r rune) bool { return !strings.ContainsRune("'\"“”‘’\n", r) })
		if s.peek(0) >= 0 {
			s.next()
		}
		return stringToken, ""
	}
	if pair := string([]rune{r, s.peek(1)}); slices.Contains(pairs, pair) {
		s.next()
		s.next()
		return markToken, pair
	}
	if s.next(); strings.ContainsRune("(){}[],;.:?+-*/%<>=!", r) {
		return markToken, string(r)
	}
	s.report(start, "unexpected character %q", r)
	return badToken, string(r)
}

func (s *scanner) word() (tokenKind, string) {
	start := s.at
	word := s.take(isNamePart)
	if word == "behaviour" {
		word = "behavior"
	}
	if s.at.Col-start.Col > maxName {
		s.report(start, "a name may have at most %d characters", maxName)
		return badToken, "name"
	}
	if slices.Contains(keywords, word) {
		return markToken, word
	}
	return nameToken, word
}

// number takes trailing letters too, so that 100ms is one mistake and not two.
func (s *scanner) number() string {
	var last rune
	return s.take(func(r rune) bool {
		belongs := isNamePart(r) || r == '.' || (r == '-' || r == '+') && (last == 'e' || last == 'E')
		last = r
		return belongs
	})
}

func (s *scanner) text() string {
	start := s.at
	s.next()
	var text strings.Builder
	for {
		text.WriteString(s.take(func(r rune) bool { return r != '"' && r != '\\' && r != '\n' }))
		if s.peek(0) < 0 || s.peek(0) == '\n' {
			s.report(start, `this string never ends: add "`)
			return text.String()
		}
		at := s.at
		if s.next() == '"' {
			return text.String()
		}
		if i := strings.IndexRune(`nt"\`, s.peek(0)); i >= 0 {
			s.next()
			text.WriteByte("\n\t\"\\"[i])
		} else {
			s.report(at, `unknown escape: use \n, \t, \" or \\`)
		}
	}
}
