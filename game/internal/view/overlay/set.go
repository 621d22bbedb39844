package overlay

import (
	"fmt"
	"strconv"
	"strings"
)

// Number is an overlay's number, which is also its key.
type Number int

// table lists the overlays in the order of their numbers. There are keys for nine.
var table = [...]struct {
	name, note string
	new        func() overlay
}{
	{"Traces", "True paths against reckoned ones.", func() overlay { return new(traces) }},
	{"Rings", "The observer's thresholds by distance, and the level's regions.", func() overlay { return new(rings) }},
	{"Updates", "Where each update was sent, and why.", func() overlay { return new(markers) }},
	{"Network", "Errors, hits, the bill, round trip and loss.", func() overlay { return new(network) }},
	{"Scheduler", "The scripts' cost against their budget. Click an entity to inspect it.", func() overlay { return new(scheduler) }},
	{"Rivals", "One avatar under every algorithm at once. Click another to follow it.", func() overlay { return new(rivals) }},
}

// Last is the highest number.
const Last = Number(len(table))

// The overlays that other code refers to.
const (
	Traces Number = iota + 1
	Rings
	Updates
	Network
	Scheduler
	Rivals
)

// String returns the overlay's name.
func (n Number) String() string { return table[n-1].name }

// Note says in a sentence what the overlay shows.
func (n Number) Note() string { return table[n-1].note }

// Set is a choice of overlays.
type Set uint16

// The usual choices.
const (
	None    Set = 0
	Default Set = 1<<Traces | 1<<Rings
	All     Set = 1<<(Last+1) - 1<<Traces
)

// Of returns the set of the given overlays.
func Of(numbers ...Number) (s Set) {
	for _, n := range numbers {
		s |= 1 << n
	}
	return s
}

// Has reports whether an overlay is in s.
func (s Set) Has(n Number) bool { return s&Of(n) != 0 }

// Toggle adds an overlay or takes it away.
func (s *Set) Toggle(n Number) { *s ^= Of(n) }

// Parse reads "all", "none", or a list of numbers or names such as "1,2,network".
func Parse(text string) (s Set, err error) {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == ' ' }) {
		named, ok := parseWord(word)
		if !ok {
			return None, fmt.Errorf("unknown overlay %q; give all, none, or numbers from 1 to %d such as 1,2,4", word, Last)
		}
		s |= named
	}
	return s, nil
}

func parseWord(word string) (Set, bool) {
	for n := Traces; n <= Last; n++ {
		if word == strconv.Itoa(int(n)) || word == strings.ToLower(n.String()) {
			return Of(n), true
		}
	}
	if word == "all" {
		return All, true
	}
	return None, word == "none"
}

// String returns s as Parse reads it.
func (s Set) String() string {
	switch s {
	case None:
		return "none"
	case All:
		return "all"
	}
	var numbers []string
	for n := Traces; n <= Last; n++ {
		if s.Has(n) {
			numbers = append(numbers, strconv.Itoa(int(n)))
		}
	}
	return strings.Join(numbers, ",")
}
