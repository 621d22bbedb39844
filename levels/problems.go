package levels

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const maxCauses = 20

// report collects the causes that stop a level from being played, and warnings
// of what only has no effect. Each names an object, a layer or a place.
type report struct{ causes, warnings []string }

func (r *report) failf(format string, args ...any) { r.causes = note(r.causes, format, args) }

func (r *report) warnf(format string, args ...any) { r.warnings = note(r.warnings, format, args) }

// err returns an error with one line for each cause.
func (r *report) err(file string) error {
	prefix := printable(file) + ": "
	return errors.New(prefix + strings.Join(r.causes, "\n"+prefix))
}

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
