package trace

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file guesses the roles of columns, from their headings and their first cells.

var (
	plainHeading = regexp.MustCompile(`^[\pL_][\pL\d_.-]{0,59}$`)
	roleWords    = [roles]string{"the time", "x", "y", "z", "the player"}
	likelyNames  = [roles]*regexp.Regexp{
		timeRole: regexp.MustCompile(`time|stamp|frame|tick|step|clock`),
		xRole:    regexp.MustCompile(`x$|^x|left|east|col`),
		yRole:    regexp.MustCompile(`y$|^y|top|north|row`),
		zRole:    regexp.MustCompile(`z$|^z|up|height`),
		idRole:   regexp.MustCompile(`id$|track|traj|name|player|label|who`),
	}
)

// handle returns what -columns takes for a column: its heading if that needs no quoting, or its number.
func (h header) handle(column int) string {
	heading := strings.TrimSpace(h.headings[column])
	same := func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), heading) }
	if plainHeading.MatchString(heading) && !slices.ContainsFunc(h.headings[:column], same) && !slices.ContainsFunc(h.headings[column+1:], same) {
		return heading
	}
	return fmt.Sprint(column + 1)
}

func (h header) columnHint(r role, column int) hint {
	name := quote(strings.TrimSpace(h.headings[column]))
	if h.numbered || slices.Index(h.headings, h.headings[column]) != column {
		name = fmt.Sprint(column + 1)
	}
	return hintOf(fmt.Sprintf("column %s is %s", name, roleWords[r]), roleKeys[r], h.handle(column))
}

// traits is what a column's first cells have in common.
type traits struct {
	numbers, clocks, vectors bool // most of them are
	fractions, varies, rises bool
	names                    bool // text or whole numbers, which come again
}

func (h header) traitsOf(column int) traits {
	var cells, numbers, clocks, vectors, fractions, falls int
	distinct, before := map[string]bool{}, math.Inf(-1)
	for _, row := range h.preview {
		if column >= len(row) || noValue(row[column]) {
			continue
		}
		cells, distinct[row[column]] = cells+1, true
		if value, _, ok := new(marks).number(0, row[column]); ok {
			numbers, fractions, falls, before = numbers+1, fractions+count(value != math.Round(value)), falls+count(value < before), value
		} else if _, ok := clockSeconds(row[column]); ok {
			clocks++
		} else if vectorParts(row[column]) != nil {
			vectors++
		}
	}
	return traits{
		numbers: 2*numbers > cells, clocks: 2*clocks > cells, vectors: 2*vectors > cells,
		fractions: fractions > 0, varies: len(distinct) > 1, rises: len(distinct) > 1 && 4*falls <= cells,
		names: len(distinct) < cells && 3*len(distinct) <= 2*cells+2 && fractions+clocks+vectors == 0,
	}
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// candidates returns the two likeliest spare columns for a role.
func (h header) candidates(r role, all []traits) (columns []int) {
	merit := make([]int, len(all))
	for i, t := range all {
		likely, fits := likelyNames[r].MatchString(h.names[i]), t.numbers
		switch r {
		case timeRole:
			fits, merit[i] = t.numbers || t.clocks, count(t.rises)
		case idRole:
			// With no header, a number that names a player comes early; a later one is a count or a state.
			fits = t.names && !(h.numbered && t.numbers && i > 2) || likely && !t.numbers
			merit[i] = count(t.varies)
		case xRole:
			fits, merit[i] = t.numbers || t.vectors && h.column[yRole] < 0, 2*count(t.vectors)+count(t.varies)+count(!t.names)
		default:
			merit[i] = 2*count(i == h.column[r-1]+1) + count(t.varies)
		}
		if merit[i] += 5 * count(likely); fits && h.names[i] != "" && !slices.Contains(h.column[:], i) {
			columns = append(columns, i)
		}
	}
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(merit[b], merit[a]) })
	return columns[:min(len(columns), 2)]
}

// guesses returns hints to give each of some roles a spare column, the likeliest first.
func (h header) guesses(wanted ...role) (hints []hint) {
	all := make([]traits, len(h.headings))
	for i := range all {
		all[i] = h.traitsOf(i)
	}
	var fill func(h header, w hint, rest []role)
	fill = func(h header, w hint, rest []role) {
		if len(rest) == 0 {
			hints = append(hints, w.lastResort())
			return
		}
		r := rest[0]
		optional := r == idRole && len(wanted) > 1
		for _, column := range h.candidates(r, all) {
			next := h
			next.column[r] = column
			more, _ := w.then(h.columnHint(r, column))
			if all[column].vectors {
				more.given[len(more.given)-1] += " and y"
				more.flags["y"] = more.flags["x"]
				fill(next, more, nil)
			} else if !optional || all[column].varies {
				fill(next, more, rest[1:])
			}
		}
		if optional {
			fill(h, w, rest[1:])
		}
	}
	fill(h, hint{}, wanted)
	return hints
}

// withPreview gives the likeliest line for a header the rows below it. If it
// names nothing and does not fit them, it returns a header of numbers instead.
func (h header) withPreview(head string) header {
	lines := strings.SplitAfterN(head, "\n", int(h.line)+1)
	h.preview = previewRows(lines[len(lines)-1], h.delimiter)
	if h.merit() > 0 {
		return h
	}
	table, most := h, 0
	for _, delimiter := range delimiters {
		rows := previewRows(head, delimiter)
		numbers := func(row []string) (n int) {
			for _, cell := range row {
				n += count(isNumber(cell)) + 2*count(vectorParts(cell) != nil)
			}
			return n
		}
		rows = slices.DeleteFunc(rows, func(row []string) bool { return len(row) < 2 || numbers(row) < 2 })
		if len(rows) > 0 && len(rows)*len(rows[0]) > most {
			table.delimiter, table.preview, most = delimiter, rows, len(rows)*len(rows[0])
		}
	}
	if most == 0 || table.delimiter == h.delimiter && len(table.preview[0]) == len(h.headings) && !slices.ContainsFunc(h.headings, isNumber) {
		return h
	}
	table.numbered, table.headings = true, nil
	for i := range table.preview[0] {
		table.headings = append(table.headings, strconv.Itoa(i+1))
	}
	table.names = table.headings
	return table
}
