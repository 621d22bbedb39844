package trace

import (
	"regexp"
	"slices"
	"strings"
)

// This file finds the column that says who is in each slot of a wide row.

var headingWord = regexp.MustCompile(`\d+|\p{Lu}+[\p{Ll}\p{Lo}]*|[\p{Ll}\p{Lo}]+`)

// wordsOf splits a heading such as "car0_trackId" into car, 0, track and id.
func wordsOf(heading string) []string {
	return strings.Fields(strings.ToLower(strings.Join(headingWord.FindAllString(heading, -1), " ")))
}

// slots sorts the columns that hold no position by the thing that their headings name.
type slots struct {
	things  []thing
	columns [][]slotColumn // by thing
	idName  string         // what -columns chose as one slot's id, which then holds for all
}

type slotColumn struct {
	column int
	name   string // the heading without the slot's part, folded
	shared bool   // that part fits other things as well, as "p1" fits "p1_head" and "p1_hand"
}

func (h header) slotsOf(things []thing) slots {
	type owner struct {
		thing int
		whole bool
	}
	// A thing goes by its name without words such as "pos", and by each start of that.
	owners, used := map[string][]owner{}, map[int]bool{}
	for i, t := range things {
		words := wordsOf(t.name)
		if own := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(positionNames, w) }); len(own) > 0 {
			words = own
		}
		for n := range words {
			stem := strings.Join(words[:n+1], "")
			owners[stem] = append(owners[stem], owner{i, n+1 == len(words)})
		}
		for _, column := range t.column[:idRole] {
			used[column] = true
		}
	}
	s := slots{things: things, columns: make([][]slotColumn, len(things))}
	for column, heading := range h.headings {
		if used[column] || len(things) == 0 {
			continue
		}
		stem, name := splitStem(heading, func(stem string) bool { return owners[stem] != nil })
		for _, o := range owners[stem] {
			shared := !o.whole && len(owners[stem]) > 1
			s.columns[o.thing] = append(s.columns[o.thing], slotColumn{column, name, shared})
			if column == h.column[idRole] && !shared {
				s.idName = name
			}
		}
	}
	return s
}

// splitStem parts a heading into its longest run of words that is a stem, and the rest.
func splitStem(heading string, isStem func(string) bool) (stem, rest string) {
	const mostWords = 12 // a longer heading is prose, and trying its runs is slow
	words := wordsOf(heading)
	if len(words) > mostWords {
		return "", ""
	}
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			if run := strings.Join(words[from:to], ""); len(run) > len(stem) && isStem(run) {
				stem, rest = run, strings.Join(slices.Concat(words[:from], words[to:]), "")
			}
		}
	}
	// In "carid" and "idcar", nothing parts the words.
	for _, id := range []string{"id", "name"} {
		if run := strings.TrimPrefix(strings.TrimSuffix(strings.Join(words, ""), id), id); len(run) > len(stem) && isStem(run) {
			stem, rest = run, id
		}
	}
	return stem, rest
}

// id returns the column, such as "car0_id" or "name2", that says who is in a thing's place, or -1.
func (s slots) id(thing int) int {
	groups := []string{"id", "name", "trackid"}
	switch {
	case s.idName != "":
		groups = []string{s.idName}
	case strings.ContainsAny(s.things[thing].name, "0123456789"): // "car0_player" is an id, but "ball_player" is who has the ball
		groups = append(groups, commonNames[idRole]...)
	}
	for _, group := range groups {
		for _, c := range s.columns[thing] {
			if !c.shared && slices.Contains(strings.Fields(group), c.name) {
				return c.column
			}
		}
	}
	return -1
}

func (h header) slotsHaveIDs() bool {
	return slices.ContainsFunc(h.wide, func(t thing) bool { return t.column[idRole] >= 0 })
}
