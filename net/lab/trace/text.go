package trace

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	longestRow = 1 << 20 // bytes
	bufferSize = 1 << 16
)

var errLongRow = errors.New("a row is longer than 1 MiB, which is the limit; is a quote left open?")

// textReader gives a file as UTF-8 with \n for every kind of line end. It
// fails when a row grows too long, so that no input can fill the memory.
type textReader struct {
	source  io.Reader
	afterCR bool
	longest int // that a row may be
	inRow   int // bytes since the caller last zeroed it
}

func newTextReader(r io.Reader) (*textReader, error) {
	source := bufio.NewReader(r)
	head, err := source.Peek(512)
	if err != nil && err != io.EOF {
		return nil, err
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	var decoder transform.Transformer = transform.Nop
	switch {
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return nil, errors.New("this is a workbook or a zip archive; save the table as CSV")
	case starts("\x1f\x8b"):
		return nil, errors.New("this is a gzip archive; unpack it first")
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return nil, errors.New("this is UTF-32; save it as UTF-8")
	case starts("\xff\xfe"), starts("\xfe\xff"):
	case mostlyZero(head, 1):
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case mostlyZero(head, 0):
		decoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	case bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("this is not a text file; a trace is a CSV table with the columns t, id, x, y")
	}
	return &textReader{longest: longestRow, source: transform.NewReader(source, unicode.BOMOverride(decoder))}, nil
}

// mostlyZero reports whether every second byte is, as in UTF-16 without a BOM.
func mostlyZero(head []byte, parity int) bool {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	return zeros[parity] > len(head)/4 && zeros[1-parity] < len(head)/16
}

func (t *textReader) Read(p []byte) (int, error) {
	if t.inRow > t.longest+bufferSize {
		return 0, errLongRow
	}
	n, err := t.source.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		switch {
		case b == '\r':
			kept = append(kept, '\n')
		case b != '\n' || !t.afterCR:
			kept = append(kept, b)
		}
		t.afterCR = b == '\r'
	}
	t.inRow += len(kept) - bytes.Count(kept, []byte{'\n'})
	return len(kept), err
}

// asUTF8 takes text that is not UTF-8 to be Windows-1252, as Excel saves it.
func asUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = charmap.Windows1252.DecodeByte(text[i])
	}
	return string(runes)
}
