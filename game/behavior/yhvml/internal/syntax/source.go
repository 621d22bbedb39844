// Package syntax turns YHVML source into a tree. The scanner makes tokens, and a
// recursive-descent parser reads them. Both go on after a mistake, so that one
// run reports as many as it can: the parser skips to the end of the statement
// or declaration, and notes the names that it skipped.
package syntax

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Pos is a line and a column, both from 1. Columns count characters.
type Pos struct{ Line, Col int }

// Position returns p, and so lets every node that embeds a Pos tell its place.
func (p Pos) Position() Pos { return p }

// reporter takes a mistake.
type reporter func(at Pos, format string, args ...any)

// Decode returns a file's text with \n for line ends. It follows a byte order
// mark, and with none passes the bytes through, whether or not they are UTF-8.
func Decode(source []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), source) // bad UTF-16 is replaced, not refused
	const endOfFileMark = "\x1a"
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimSuffix(string(text), endOfFileMark))
}
