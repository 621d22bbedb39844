package trace

import (
	"fmt"
	"strings"
)

func lineError(line int32, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", line, fmt.Sprintf(format, args...))
}

// quote shows a piece of the user's file in a message, short and on one line.
func quote(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// quoteSome lists the first few of some names.
func quoteSome(names []string) string {
	const most = 4
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// problem is a refusal or a note that other options may answer.
type problem struct {
	error
	topic string // the same for every problem of one kind
	hints []hint
}

func (d problem) Unwrap() error { return d.error }

func problemf(hints []hint, format string, args ...any) problem {
	return problem{fmt.Errorf(format, args...), format, hints}
}
