package levels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const maxCauses = 20

// Problems is the error for a map that cannot be played.
type Problems struct {
	File   string
	Causes []string // each names an object, a layer or a place, and what is wrong with it

	playable *builder // the map read without some features, if it can be played so
}

// Error gives one line for each cause.
func (p *Problems) Error() string {
	file := printable(p.File)
	return file + ": " + strings.Join(p.Causes, "\n"+file+": ")
}

// report collects what stops a level from being played, and what only has no effect.
type report struct{ causes, warnings []string }

func (r *report) failf(format string, args ...any) { r.causes = note(r.causes, format, args) }

func (r *report) warnf(format string, args ...any) { r.warnings = note(r.warnings, format, args) }

// note adds each line once, up to a screenful.
func note(lines []string, format string, args []any) []string {
	switch {
	case len(lines) < maxCauses:
		if line := printable(fmt.Sprintf(format, args...)); !slices.Contains(lines, line) {
			return append(lines, line)
		}
	case len(lines) == maxCauses:
		return append(lines, "and more")
	}
	return lines
}

// printable spells out the characters that a terminal would act on.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
