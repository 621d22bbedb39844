package levels

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const maxMessages = 20

// report collects the errors that stop a level from being played, and warnings
// of what only has no effect. Each names an object, a layer or a place.
type report struct{ errors, warnings []string }

func (r *report) failf(format string, args ...any) { r.errors = appendMessage(r.errors, format, args) }

func (r *report) warnf(format string, args ...any) {
	r.warnings = appendMessage(r.warnings, format, args)
}

// err returns an error with one line for each of r.errors.
func (r *report) err(file string) error {
	prefix := printable(file) + ": "
	return errors.New(prefix + strings.Join(r.errors, "\n"+prefix))
}

// appendMessage adds each line once, up to a screenful.
func appendMessage(lines []string, format string, args []any) []string {
	switch {
	case len(lines) < maxMessages:
		if line := printable(fmt.Sprintf(format, args...)); !slices.Contains(lines, line) {
			return append(lines, line)
		}
	case len(lines) == maxMessages:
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
