// Package choice names the overlays, and says what a choice of them asks of the host.
// It draws nothing, so that a client with no window can ask for the same.
package choice

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// Number is an overlay's number, which is also its key.
type Number int

// need is what an overlay needs of the host's debug stream.
type need uint8

const (
	truth need = 1 << iota
	marks
	motions
	reports
)

// table lists the overlays in the order of their numbers. There are keys for nine.
var table = [...]struct {
	name, note string
	needs      need
}{
	{"Traces", "True paths against reckoned ones.", truth},
	{"Rings", "The observer's thresholds by distance, and the level's regions.", 0},
	{"Updates", "Where each update was sent, and why.", truth | marks},
	{"Network", "Errors, hits, the bill, round trip and loss.", truth | marks},
	{"Scheduler", "The scripts' cost against their budget. Click an entity to inspect it.", reports},
	{"Rivals", "One avatar under every algorithm at once. Click another to follow it.", truth | motions},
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

// Flip turns off all of s, and returns them as hidden. If s is empty, it brings back those that were hidden, or else the default.
func (s Set) Flip(wasHidden Set) (shown, hidden Set) {
	if s != None {
		return None, s
	}
	return cmp.Or(wasHidden, Default), None
}

// Ask returns an interest that asks for what s needs and no more, given the avatar that Rivals follows and the body that Scheduler inspects.
func (s Set) Ask(interest protocol.Interest, compared, inspected world.ID) protocol.Interest {
	var needs need
	for n := Traces; n <= Last; n++ {
		if s.Has(n) {
			needs |= table[n-1].needs
		}
	}
	interest.Truth, interest.Marks, interest.Scheduler = needs&truth != 0, needs&marks != 0, needs&reports != 0
	interest.Rivals, interest.Inspect = world.Nobody, world.Nobody
	if needs&motions != 0 {
		interest.Rivals = compared
	}
	if interest.Scheduler {
		interest.Inspect = inspected
	}
	return interest
}

// Parse reads "all", "none", or a list of numbers or names such as "1,2,network". A plus may stand for a comma.
func Parse(text string) (s Set, err error) {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ',' || r == '+' || r == ' ' }) {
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
