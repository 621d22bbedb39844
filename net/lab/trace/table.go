package trace

import (
	"bufio"
	"io"
	"strings"
)

// record is one row of a file, whatever its format.
type record struct {
	line    int32
	list    int32 // which of several lists of players it is from
	fields  []string
	skipped []pair // positions that have no column, by name
}

// nextRecord returns a file's rows one by one, and then io.EOF.
type nextRecord func() (record, error)

// openTable tells a file's format, and reads as far as its first row.
func openTable(source io.Reader, chosen [roles]string) (header, nextRecord, error) {
	text, err := newTextReader(source)
	if err != nil {
		return header{}, nil, err
	}
	lines := bufio.NewReaderSize(text, bufferSize)
	head := peekLines(lines)
	// A plain header anywhere wins, since a title above it can look like anything.
	_, err = findHeader(bufio.NewReaderSize(strings.NewReader(head), bufferSize), chosen, false)
	plain := err == nil
	switch {
	case !plain && startsJSON.MatchString(head):
		return objectTable(jsonObjects(text, lines, chosen), chosen)
	case !plain && startsXML.MatchString(head):
		return objectTable(fcdObjects(text, lines), chosen)
	}
	h, err := findHeader(lines, chosen, !plain)
	if err == errNoHeader {
		err = h.complaint(chosen, h.withPreview(head))
	}
	return h, h.csvRecords(text, io.MultiReader(strings.NewReader(h.unread), lines)), err
}

func (h header) csvRecords(text *textReader, lines io.Reader) nextRecord {
	table, line := newCSV(lines, h.delimiter), h.line
	table.ReuseRecord = true
	return func() (record, error) {
		text.inRow = 0
		fields, err := table.Read()
		if err == io.EOF {
			return record{}, err
		} else if err != nil {
			return record{}, lineError(line+1, "%v", err)
		}
		below, _ := table.FieldPos(0)
		line = h.line + int32(below)
		for _, field := range fields {
			if _, rest, found := strings.Cut(field, "\n"); found && strings.Count(rest, string(h.delimiter)) >= len(h.headings)-1 {
				return record{}, lineError(line, "a quote opens here and takes in the rows below it")
			}
		}
		if h.parts > 0 {
			fields = joinVectors(fields)
		}
		return record{line: line, fields: fields}, nil
	}
}

// peekLines returns the text ahead, without a last line that the buffer cuts short.
func peekLines(lines *bufio.Reader) string {
	ahead, err := lines.Peek(bufferSize)
	text := string(ahead)
	if end := strings.LastIndexByte(text, '\n'); err == nil && end >= 0 {
		return text[:end+1]
	}
	return text
}

const previewSize = 1000 // rows

// previewRows splits the first rows of some text, leaving out comments.
func previewRows(text string, delimiter rune) (rows [][]string) {
	table := newCSV(strings.NewReader(text), delimiter)
	table.Comment = '#'
	for len(rows) < previewSize {
		fields, err := table.Read()
		if err != nil {
			break
		}
		for i := range fields {
			fields[i] = strings.TrimSpace(fields[i])
		}
		rows = append(rows, joinVectors(fields))
	}
	return rows
}
