package trace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file finds what moves in a file besides the positions that are read.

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

// watchUnread finds the spare columns that may hold a position.
func (r *reader) watchUnread() {
	used := map[int]bool{}
	for _, t := range r.things {
		for _, column := range t.column {
			used[column] = true
		}
	}
	r.others = unread{first: map[string]string{}}
	for _, t := range r.wideThings() {
		if !used[t.column[xRole]] && !used[t.column[yRole]] && r.names[t.column[yRole]] != "" && mayBeThing(t.name) {
			r.others.pairs = append(r.others.pairs, t)
		}
	}
	for i, heading := range r.headings {
		if !used[i] && !r.numbered && mayBeThing(heading) && slices.ContainsFunc(r.sample, func(row []string) bool {
			return i < len(row) && !isNumber(row[i]) && vectorParts(row[i]) != nil
		}) {
			r.others.vectors = append(r.others.vectors, i)
		}
	}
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

// quoteSome lists the first few of some names.
func quoteSome(names []string) string {
	const most = 4
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(asUTF8(name)))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}
