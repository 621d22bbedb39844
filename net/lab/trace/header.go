package trace

import (
	"errors"
	"slices"
	"strings"
)

// header says how to read the rows below it.
type header struct {
	line      int32
	delimiter rune
	headings  []string
	names     []string   // the headings, folded
	column    [roles]int // -1 where there is none
	rival     [roles]int // another column that fits as well, or -1
	wide      []thing    // if each row has several players
	numbered  bool       // there is no header line, and the headings are numbers
	added     bool       // the header has another delimiter than the rows, so someone added it
	unread    string     // then, the first row
	keyed     bool       // the headings are the keys of objects
	parts     int        // if the position is in one cell, how many numbers it has
	preview   [][]string // some of the first rows
}

func headerOf(headings []string, chosen [roles]string) header {
	h := header{headings: headings, names: make([]string, len(headings))}
	for i, heading := range h.headings {
		h.names[i], _ = fold(heading)
	}
	for r := range roles {
		h.column[r], h.rival[r] = -1, -1
		if chosen[r] == "" {
			continue
		}
		h.match(r, func(i int) bool { return strings.EqualFold(strings.TrimSpace(h.headings[i]), chosen[r]) })
		if n := columnNumber(chosen[r]); h.column[r] < 0 && n < len(h.headings) {
			h.column[r] = n
		}
	}
	taken := h.column
	for r := range roles {
		for _, group := range commonNames[r] {
			if chosen[r] == "" && h.column[r] < 0 {
				common := strings.Fields(group)
				h.match(r, func(i int) bool { return slices.Contains(common, h.names[i]) && !slices.Contains(taken[:], i) })
			}
		}
	}
	return h
}

func (h *header) match(r role, matches func(column int) bool) {
	for i := range h.headings {
		switch {
		case !matches(i):
		case h.column[r] < 0:
			h.column[r] = i
		default:
			h.rival[r] = i
		}
	}
}

// missing returns the first role that is needed and has no column, or roles.
func (h header) missing() role {
	switch {
	case h.column[timeRole] < 0:
		return timeRole
	case h.column[xRole] < 0:
		return xRole
	case h.column[yRole] < 0 && h.column[zRole] < 0:
		return yRole
	}
	return roles
}

func (h header) merit() (found int) {
	for _, column := range h.column {
		if column >= 0 {
			found++
		}
	}
	return found
}

func (h header) heading(r role) string { return quote(h.headings[h.column[r]]) }

func (h header) ambiguity() error {
	for r, rival := range h.rival {
		if r := role(r); rival >= 0 {
			return problemf([]hint{h.columnHint(r, h.column[r]), h.columnHint(r, rival)}, "line %d: columns %s and %s could both be %s",
				h.line, h.heading(r), quote(h.headings[rival]), roleKeys[r])
		}
	}
	return nil
}

// complaint says what the likeliest header lacks. Its guesses are about the columns of table.
func (h header) complaint(chosen [roles]string, table header) error {
	if h.line == 0 {
		return errors.New("the file is empty")
	}
	text := quote(strings.Join(h.headings, string(h.delimiter)))
	var lacking []role
	for _, r := range []role{timeRole, xRole, yRole} {
		if chosen[r] != "" && h.column[r] < 0 {
			return lineError(h.line, "no column is named %s in %s", quote(chosen[r]), text)
		} else if h.column[r] < 0 && (r != yRole || h.column[zRole] < 0) {
			lacking = append(lacking, r)
		}
	}
	switch {
	case len(lacking) == 0:
		return lineError(h.line, "no row has a number for x in the column that -columns gives")
	case h.column[timeRole] < 0 && h.column[xRole] < 0 && h.column[idRole] < 0 && len(table.wideThings()) > 1:
		return problemf(table.guesses(timeRole), "line %d: the header %s has no column for t", h.line, text) // a guess at x would keep one slot only
	case h.keyed:
		return problemf(table.guesses(lacking...), "the JSON keys %s have none for %s", text, roleKeys[lacking[0]])
	case h.merit() == 0:
		return problemf(table.guesses(timeRole, idRole, xRole, yRole), "line %d: %s is not a header that names a time, x and y, such as t,id,x,y", h.line, text)
	}
	return problemf(table.guesses(lacking...), "line %d: the header %s has no column for %s", h.line, text, roleKeys[lacking[0]])
}
