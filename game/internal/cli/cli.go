// Package cli parses a command's flags, which may stand before or after its
// file names, and tells wrong usage from other failures.
package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

// UsageError is a mistake in the command line, as opposed to bad input.
type UsageError struct{ message string }

func (e *UsageError) Error() string { return e.message }

// Usagef returns a UsageError.
func Usagef(format string, args ...any) error {
	return &UsageError{fmt.Sprintf(format, args...)}
}

// AsUsage makes an error, which may be nil, a UsageError.
func AsUsage(err error) error {
	if err == nil {
		return nil
	}
	return &UsageError{err.Error()}
}

// ExitCode returns the process status for a command's result: 0 for success,
// 2 for wrong usage, and 1 for bad input or a failure.
func ExitCode(err error) int {
	var usage *UsageError
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
		return 0
	case errors.As(err, &usage):
		return 2
	}
	return 1
}

// Flags is the flag set of one command.
type Flags struct {
	*flag.FlagSet
	synopsis string
	help     io.Writer
	warnings []string
}

// New returns the flags of a command. With -h, the synopsis and the flags go to help.
func New(command, synopsis string, help io.Writer) *Flags {
	set := flag.NewFlagSet(command, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return &Flags{FlagSet: set, synopsis: synopsis, help: help}
}

// Files parses args and returns those that are not flags. After -h it returns flag.ErrHelp.
func (f *Flags) Files(args []string) ([]string, error) {
	var files []string
	for {
		err := f.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			fmt.Fprintf(f.help, "usage: deadreckon %s %s\n\n", f.Name(), f.synopsis)
			f.SetOutput(f.help)
			f.PrintDefaults()
			return nil, err
		}
		if err != nil {
			return nil, f.refuse(err)
		}
		rest := f.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(files, rest...), nil
		}
		files, args = append(files, rest[0]), rest[1:]
	}
}

// Assign gives a flag a value, as the command line would.
func (f *Flags) Assign(name, value string) error {
	if err := f.Set(name, value); err != nil {
		return f.refuse(fmt.Errorf("invalid value %q for flag -%s: %w", value, name, err))
	}
	return nil
}

func (f *Flags) refuse(err error) error {
	return Usagef("%s (see deadreckon %s -h)", f.explain(err), f.Name())
}

var parseError = regexp.MustCompile(`^(.* -([\w-]+): )parse error$`)

// explain says what a flag takes, where package flag says only "parse error".
func (f *Flags) explain(err error) string {
	parts := parseError.FindStringSubmatch(err.Error())
	if parts == nil || f.Lookup(parts[2]) == nil {
		return err.Error()
	}
	value, ok := f.Lookup(parts[2]).Value.(flag.Getter)
	if !ok {
		return err.Error()
	}
	form := "a whole number"
	switch value.Get().(type) {
	case time.Duration:
		form = "a time with its unit, such as 100ms, 20s or 5m"
	case float64:
		form = "a plain number, such as 0.5"
	case uint, uint64:
		form = "a whole number, 0 or more"
	case bool:
		form = "true or false"
	}
	return parts[1] + "it takes " + form
}

// NoFiles parses args for a command that takes only flags.
func (f *Flags) NoFiles(args []string) error {
	files, err := f.Files(args)
	if err == nil && len(files) > 0 {
		return Usagef("%s takes only flags, not %q (see deadreckon %[1]s -h)", f.Name(), files[0])
	}
	return err
}

// WordVar declares a flag that takes one of a set of lower-case names, in any letter case.
func (f *Flags) WordVar(into *string, name, value, usage string) {
	*into = value
	if value != "" {
		usage += " (default " + value + ")"
	}
	f.Func(name, usage, func(text string) error {
		*into = strings.ToLower(text)
		return nil
	})
}

// Given reports whether the command line set the named flag.
func (f *Flags) Given(name string) (given bool) {
	f.Visit(func(each *flag.Flag) { given = given || each.Name == name })
	return given
}

// Warnf notes a flag that will have no effect.
func (f *Flags) Warnf(format string, args ...any) {
	f.warnings = append(f.warnings, fmt.Sprintf(format, args...))
}

// PrintWarnings writes those notes. Call it once the flags are found to be right.
func (f *Flags) PrintWarnings(stderr io.Writer) {
	for _, warning := range f.warnings {
		fmt.Fprintln(stderr, "warning:", Quote(warning))
	}
}

// PrintJSON writes one indented object.
func PrintJSON[T any](w io.Writer, object T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object)
}

// Choices lists the values that a flag takes.
func Choices[T ~string](names []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(names), "[]"), " ", ", ")
}
