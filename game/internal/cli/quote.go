package cli

import (
	"strconv"
	"strings"
	"unicode"
)

// Quote spells out the characters of a name that a terminal would act on.
func Quote(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }) {
		return name
	}
	return strconv.Quote(name)
}
