package yhvml

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"deadreckon/game/behavior/yhvml/internal/syntax"
)

const maxErrors = 50

// Error is one mistake in a source, or one warning. The text of a mistake quotes its line.
type Error struct {
	File      string
	Line, Col int // from 1; columns count characters
	Message   string

	excerpt string // the source line, and a line with a caret under the place
}

func (e Error) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d:%d: %s\n%s", e.File, e.Line, e.Col, e.Message, e.excerpt), "\n")
}

// Errors are all the mistakes in a source, in order, up to 50.
type Errors []Error

func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	if len(list) == maxErrors {
		lines = append(lines, fmt.Sprintf("stopped after %d errors", maxErrors))
	}
	return strings.Join(lines, "\n")
}

type problems struct {
	file, text string
	list       Errors
}

func (p *problems) full() bool { return len(p.list) >= maxErrors }

func (p *problems) add(at syntax.Pos, format string, args ...any) {
	samePlace := func(e Error) bool { return e.Line == at.Line && e.Col == at.Col }
	if !p.full() && !slices.ContainsFunc(p.list, samePlace) {
		message := strings.ToValidUTF8(fmt.Sprintf(format, args...), "\uFFFD")
		p.list = append(p.list, Error{File: p.file, Line: at.Line, Col: at.Col, Message: message})
	}
}

func (p *problems) err() error {
	if len(p.list) == 0 {
		return nil
	}
	list, lines := p.sorted(), strings.Split(p.text, "\n")
	for i, e := range list {
		line := lines[e.Line-1]
		list[i].excerpt = excerpt([]rune(line), e.Col-1)
		if !utf8.ValidString(line) { // a curly quote, for one, is then taken for a letter
			list[i].Message += " (this line is not UTF-8: save the file as UTF-8)"
		}
	}
	return list
}

func (p *problems) sorted() Errors {
	slices.SortFunc(p.list, func(a, b Error) int { return cmp.Or(a.Line-b.Line, a.Col-b.Col) })
	return p.list
}

// excerpt shows the part of a line round a column. Tabs are kept, so that the caret lines up.
func excerpt(line []rune, column int) string {
	if len(line) == 0 {
		return ""
	}
	const reach = 100
	var shown, caret []rune
	for i := max(0, column-reach); i < min(len(line), column+reach); i++ {
		r, blank := line[i], ' '
		switch {
		case r == '\t':
			blank = r
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			blank = '\u3000' // as wide as the character
		}
		if shown = append(shown, r); i < column {
			caret = append(caret, blank)
		}
	}
	return "    " + string(shown) + "\n    " + string(caret) + "^"
}
