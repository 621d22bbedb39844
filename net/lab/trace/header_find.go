package trace

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file finds the line and the delimiter of a CSV file's header.

const deepestHeader = 100 // lines

var errNoHeader = errors.New("no header")

// findHeader reads up to and including the header, past any title. With errNoHeader
// it returns the likeliest line. loose is as for findPlayers.
func findHeader(lines *bufio.Reader, chosen [roles]string, loose bool) (header, error) {
	var best header
	for line := int32(1); line <= deepestHeader; line++ {
		text, err := lines.ReadString('\n')
		if err != nil && err != io.EOF {
			return best, lineError(line, "%v", err)
		}
		for _, delimiter := range delimiters {
			if h, ok := numberedRow(text, delimiter, chosen); ok {
				h.line, h.unread, h.preview = line-1, text, previewRows(text+peekLines(lines), delimiter)
				h.findVector()
				return h, nil
			}
			h := parseHeader(text, delimiter, chosen)
			if strings.HasPrefix(text, `"`) && rowNamesFollow(lines, h) {
				h = parseHeader(`""`+string(delimiter)+text, delimiter, chosen)
			}
			// Prose has spaces too, and a title may well mention time, x and y.
			if delimiter == ' ' && !spacedRowFollows(lines, len(h.headings)) {
				continue
			}
			h.line = line
			if loose && len(h.headings) > 1 && h.timeColumn(chosen) >= 0 {
				h.preview = previewRows(peekLines(lines), delimiter)
			}
			if h.findPlayers(chosen, loose) && (h.wide != nil || !byNumber(chosen)) {
				h.followRows(lines)
				h.preview = previewRows(peekLines(lines), h.delimiter)
				h.findVector()
				return h, h.ambiguity()
			}
			if len(h.headings) > 0 && (best.line == 0 || h.merit() > best.merit() || best.line == line && best.merit() == 0 && len(h.headings) > len(best.headings)) {
				best = h
			}
		}
		if err == io.EOF {
			break
		}
	}
	return best, errNoHeader
}

// peekRow returns the next row that is not blank, as text and as fields.
func peekRow(lines *bufio.Reader, delimiter rune) (text string, fields []string) {
	ahead, _ := lines.Peek(4096)
	text, _, _ = strings.Cut(strings.TrimSpace(string(ahead)), "\n")
	fields, _ = newCSV(strings.NewReader(text), delimiter).Read()
	return text, fields
}

var quotedCount = regexp.MustCompile(`^"\d+"`)

// rowNamesFollow recognises R's write.table, which numbers the rows in a first column that has no heading.
func rowNamesFollow(lines *bufio.Reader, h header) bool {
	text, fields := peekRow(lines, h.delimiter)
	return h.missing() == roles && len(fields) == len(h.headings)+1 && quotedCount.MatchString(text) && fields[len(fields)-1] != ""
}

func spacedRowFollows(lines *bufio.Reader, columns int) bool {
	_, fields := peekRow(lines, ' ')
	numbers := 0
	for _, field := range fields {
		if _, _, ok := new(marks).number(0, field); ok {
			numbers++
		}
	}
	return len(fields) == columns && numbers >= 2
}

func newCSV(r io.Reader, delimiter rune) *csv.Reader {
	table := csv.NewReader(r)
	table.Comma, table.FieldsPerRecord, table.LazyQuotes = delimiter, -1, true
	table.TrimLeadingSpace = delimiter != '\t'
	return table
}

func parseHeader(text string, delimiter rune, chosen [roles]string) header {
	var headings []string
	if strings.TrimSpace(text) != "" {
		headings, _ = newCSV(strings.NewReader(strings.TrimPrefix(text, "# ")), delimiter).Read()
	}
	h := headerOf(headings, chosen)
	h.delimiter = delimiter
	return h
}

const delimiters = ",;\t| "

// columnNumber reads a column that Options.Columns gives by its place, from 1. It returns -1 for a name.
func columnNumber(name string) int {
	if n, err := strconv.Atoi(name); err == nil && n >= 1 {
		return n - 1
	}
	return -1
}

// byNumber reports whether the chosen columns need no header. Lines above the first row are then passed over.
func byNumber(chosen [roles]string) bool {
	return chosen[timeRole] != "" && chosen[xRole] != "" && chosen[yRole]+chosen[zRole] != "" &&
		!slices.ContainsFunc(chosen[:], func(name string) bool { return name != "" && name != noColumn && columnNumber(name) < 0 })
}

// numberedRow returns a header for a line of data, if every column was chosen by number and the line has them.
func numberedRow(text string, delimiter rune, chosen [roles]string) (header, bool) {
	h := header{delimiter: delimiter, numbered: true}
	if !byNumber(chosen) {
		return h, false
	}
	fields, _ := newCSV(strings.NewReader(text), delimiter).Read()
	if chosen[xRole] == chosen[yRole] {
		fields = joinVectors(fields)
	}
	for r, name := range chosen {
		h.column[r], h.rival[r] = columnNumber(name), -1
		if h.column[r] >= len(fields) {
			return h, false
		}
	}
	for i := range fields {
		h.headings = append(h.headings, fmt.Sprint(i+1))
	}
	h.names = h.headings
	if h.missing() != roles || strings.HasPrefix(text, "#") {
		return h, false
	}
	x := strings.TrimSpace(fields[h.column[xRole]])
	return h, isNumber(x) || chosen[xRole] == chosen[yRole] && vectorParts(x) != nil
}

func isNumber(field string) bool {
	_, _, ok := new(marks).number(0, strings.TrimSpace(field))
	return ok
}

// followRows takes the rows' delimiter, where a header was added with another.
func (h *header) followRows(lines *bufio.Reader) {
	if _, fields := peekRow(lines, h.delimiter); len(fields) != 1 {
		return
	}
	for _, delimiter := range delimiters {
		if _, fields := peekRow(lines, delimiter); len(fields) == len(h.headings) && slices.ContainsFunc(fields, isNumber) {
			h.delimiter, h.added = delimiter, true
			return
		}
	}
}
