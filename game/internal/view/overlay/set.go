package overlay

import (
	"fmt"
	"strconv"
	"strings"
)

// Number is an overlay's number, which is also its key.
type Number int

// The overlays.
const (
	Traces Number = iota + 1
	Rings
	Updates
	Network
	Scheduler
	Rivals

	Last = Rivals
)

// String returns the overlay's name.
func (n Number) String() string {
	return [...]string{Traces: "Traces", Rings: "Rings", Updates: "Updates", Network: "Network", Scheduler: "Scheduler", Rivals: "Rivals"}[n]
}

// Set is a choice of overlays.
type Set uint8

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
