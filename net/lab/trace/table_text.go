package trace

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	longestRow = 1 << 20 // bytes
	bufferSize = 1 << 16
)

var errLongRow = errors.New("a row is longer than 1 MiB, which is the limit; is a quote left open?")

// textReader gives a file's text with \n for every kind of line end. It
// fails when a row grows too long, so that no input can fill the memory.
type textReader struct {
	source  io.Reader
	afterCR bool
	longest int // that a row may be
	inRow   int // bytes since the caller last zeroed it
}

func newTextReader(r io.Reader) (*textReader, error) {
	source := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	head, err := source.Peek(512)
	if err != nil && err != io.EOF {
		return nil, err
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case starts("PK\x03\x04"), starts("\xd0\xcf\x11\xe0"):
		return nil, errors.New("this is a workbook or a zip archive; save the table as CSV")
	case starts("\x1f\x8b"):
		return nil, errors.New("this is a gzip archive; unpack it first")
	case bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("this is not a text file in UTF-8, or in UTF-16 with a byte order mark; a trace is a CSV table with the columns t, id, x, y")
	}
	return &textReader{longest: longestRow, source: source}, nil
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
