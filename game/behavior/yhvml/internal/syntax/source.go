// Package syntax turns YHVML source into a tree. The scanner makes tokens, and a
// recursive-descent parser reads them. Both go on after a mistake, so that one
// run reports as many as it can: the parser skips to the end of the statement
// or declaration, and notes the names that it skipped.
package syntax

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Pos is a line and a column, both from 1. Columns count characters.
type Pos struct{ Line, Col int }

// Position returns p, and so lets every node that embeds a Pos tell its place.
func (p Pos) Position() Pos { return p }

// Reporter takes a mistake.
type Reporter func(at Pos, format string, args ...any)

// Decode returns a file as UTF-8 with \n for line ends, however an editor saved it.
func Decode(source []byte) string {
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(source, []byte{0xFE, 0xFF}) || len(source) > 1 && source[0] == 0 && source[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(source, []byte{0xFF, 0xFE}) || len(source) > 1 && source[0] != 0 && source[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case !utf8.Valid(source):
		from = charmap.Windows1252
	}
	if from != nil {
		if decoded, err := from.NewDecoder().Bytes(source); err == nil {
			source = decoded
		}
	}
	const endOfFileMark = "\x1a"
	text := strings.TrimSuffix(strings.TrimPrefix(string(source), "\uFEFF"), endOfFileMark)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}
