package room

import (
	"strings"
	"unicode"
)

// The limits on text.
const (
	MaxName     = 16   // characters
	MaxModName  = 32   // characters
	MaxChat     = 120  // characters in a line of chat
	MaxText     = 2000 // characters in a message from the host
	MaxPassword = 128  // bytes
	MaxCommand  = 1000 // bytes in an admin's command

	maxWord  = 64     // characters in the name of a level, a mode or an algorithm
	maxReply = 40_000 // characters in the reply to a command
)

// CleanText cuts text to a number of characters, and drops what is not safe on a screen or a terminal:
// bytes that are not UTF-8, and control and direction characters other than newline and tab.
func CleanText(text string, limit int) string {
	const zeroWidthNonJoiner, zeroWidthJoiner = '\u200c', '\u200d' // part of Persian words and of emoji
	return strings.Map(func(r rune) rune {
		keep := unicode.IsGraphic(r) || r == zeroWidthJoiner || r == zeroWidthNonJoiner || r == '\n' || r == '\t'
		if !keep || limit == 0 {
			return -1
		}
		limit--
		return r
	}, strings.ToValidUTF8(text, ""))
}

var oneLine = strings.NewReplacer("\n", "", "\t", "")

// CleanLabel is CleanText without newlines and tabs.
func CleanLabel(text string, limit int) string {
	return CleanText(oneLine.Replace(text), limit)
}

// CleanLine is CleanText for what a person types: it also makes each run of white space one space, and trims the ends.
func CleanLine(text string, limit int) string {
	return strings.TrimSpace(CleanText(strings.Join(strings.Fields(text), " "), limit))
}

// CleanWord is CleanLine for the name of a level, a mode or an algorithm.
func CleanWord(name string) string { return CleanLine(name, maxWord) }

// CleanName is CleanLine for a player's name, which is never empty.
func CleanName(name string) string {
	name = CleanLine(name, MaxName)
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }) {
		return "Player"
	}
	return name
}
