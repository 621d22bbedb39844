package trace

import (
	"fmt"
	"math"
	"regexp"
	"slices"
)

// This file watches the columns that are not read, for other positions that move and for ids.

// notAThing names vectors that belong to a player, besides those of notAPlace.
var notAThing = regexp.MustCompile(`(?i)heading|orient|facing|forward|view|angle|angular|euler|quat|gyro|force|input|colou?r`)

func mayBeThing(name string) bool {
	return !notAPlace.MatchString(name) && !notAThing.MatchString(name)
}

// unread watches the positions that no player is made of.
type unread struct {
	pairs   []thing           // that have columns of their own
	vectors []int             // columns that may hold one in each cell
	first   map[string]string // where each was first seen, by name; "" once it has moved
	moving  []string
}

// findUnread finds the spare columns that may hold a position.
func (l *layout) findUnread() unread {
	used := map[int]bool{}
	for _, t := range l.things {
		for _, column := range t.column {
			used[column] = true
		}
	}
	u := unread{first: map[string]string{}}
	for _, t := range l.wideThings() {
		if !used[t.column[xRole]] && !used[t.column[yRole]] && l.names[t.column[yRole]] != "" && mayBeThing(t.name) {
			u.pairs = append(u.pairs, t)
		}
	}
	for i, heading := range l.headings {
		if !used[i] && !l.numbered && mayBeThing(heading) && slices.ContainsFunc(l.preview, func(row []string) bool {
			return i < len(row) && !isNumber(row[i]) && vectorParts(row[i]) != nil
		}) {
			u.vectors = append(u.vectors, i)
		}
	}
	return u
}

func (u *unread) seeRow(row record, headings []string) {
	for _, t := range u.pairs {
		if x := t.field(row.fields, xRole); !noValue(x) {
			u.see(t.name, x+" "+t.field(row.fields, yRole))
		}
	}
	for _, column := range u.vectors {
		if column < len(row.fields) && !noValue(row.fields[column]) {
			u.see(headings[column], row.fields[column])
		}
	}
	for _, p := range row.skipped {
		u.see(p.key, p.value)
	}
}

func (u *unread) see(name, position string) {
	switch first, seen := u.first[name]; {
	case !seen && len(u.first) < MaxPlayers:
		u.first[name] = position
	case first != "" && first != position:
		u.first[name], u.moving = "", append(u.moving, name)
	}
}

// spareID is an unused column of a slot.
type spareID struct {
	column         int
	last           string
	cells, changes int
	measures       bool // it has a fraction or a vector, which no id is
}

// findSpareIDs returns the other columns of each slot that has no id.
func (l *layout) findSpareIDs() (spare []spareID) {
	if !l.wantsSlotIDs() {
		return nil
	}
	watched := map[int]bool{}
	for i, columns := range l.slotsOf(l.wide).columns {
		for _, c := range columns {
			if l.wide[i].column[idRole] < 0 && !watched[c.column] && !notAPlace.MatchString(c.name) {
				watched[c.column] = true
				spare = append(spare, spareID{column: c.column})
			}
		}
	}
	return spare
}

func (s *spareID) see(fields []string) {
	if s.measures || s.column >= len(fields) || noValue(fields[s.column]) {
		return
	}
	if s.cells++; fields[s.column] != s.last {
		s.changes, s.last = s.changes+count(s.last != ""), fields[s.column]
		value, _, isNumber := new(marks).number(0, s.last)
		s.measures = isNumber && value != math.Round(value) || !isNumber && vectorParts(s.last) != nil
	}
}

// slotIDProblems notes the unused columns that change as an id does: at times, but not on every row.
func (r *rows) slotIDProblems() []problem {
	var names []string
	var hints []hint
	for _, s := range r.spareIDs {
		if s.measures || s.changes == 0 || s.changes == s.cells-1 {
			continue
		}
		if names = append(names, r.headings[s.column]); len(hints) < 2 {
			hints = append(hints, hintOf(fmt.Sprintf("column %s and its like say who is in each slot", quote(r.headings[s.column])), "id", r.handle(s.column)).lastResort())
		}
	}
	if names == nil {
		return nil
	}
	return []problem{problemf(hints, "a slot is taken as one player throughout, though a column that could be its id changes: %s", quoteSome(names))}
}
