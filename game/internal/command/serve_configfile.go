//go:build !js

package command

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"
)

const configVersion = "1"

// A line of a configuration is a flag's name, with or without its dash, then =, a colon or a space, and its value.
var (
	setting = regexp.MustCompile(`^-{0,2}([A-Za-z][\w-]*)(\s*=\s*|:\s*|\s+|$)(.*)$`)
	quoted  = regexp.MustCompile(`^(?:"(.*?)"|'(.*?)')\s*(?:\s#.*)?$`)
)

// applyConfig sets the flags that a file gives and that are not set yet. It reports every line that is wrong.
func (c *configuration) applyConfig() error {
	lines, err := readLines(c.file)
	if err != nil {
		return fmt.Errorf("-config: %w", err)
	}
	given := map[string]bool{}
	c.flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	var problems []error
	for _, line := range lines {
		if err := c.applySetting(given, line.text); err != nil {
			if problems = append(problems, fmt.Errorf("%s:%d: %w", c.file, line.number, err)); len(problems) == 10 {
				break
			}
		}
	}
	return errors.Join(problems...)
}

func (c *configuration) applySetting(given map[string]bool, text string) error {
	flags, path := c.flags, c.file
	parts := setting.FindStringSubmatch(text)
	if parts == nil { // the line is not repeated, since it may hold a secret
		return errors.New("a line is a flag's name and its value, such as: level = foundry")
	}
	name, value := strings.ReplaceAll(strings.ToLower(parts[1]), "_", "-"), withoutComment(parts[3])
	if strings.HasPrefix(value, "# ") {
		value = ""
	}
	if inside := quoted.FindStringSubmatch(parts[3]); inside != nil {
		value = inside[1] + inside[2]
	} else if isSwitch(flags.Lookup(name)) {
		value = switchValue(value)
	} else if value == "" && strings.TrimSpace(parts[2]) == "" && flags.Lookup(name) != nil {
		return fmt.Errorf("%s needs a value", name)
	}
	switch name {
	case "version":
		if value != configVersion {
			return fmt.Errorf("this release reads version %s, not %q", configVersion, value)
		}
		return nil
	case "config":
		return errors.New("one configuration cannot name another")
	case "secrets":
		return errors.New("give -secrets on the command line")
	case "level", "mode":
		value = besideIfFile(path, value)
	case "scripts", "mod", "state", "results", "demo", "demos":
		value = beside(path, value)
	case "playlist":
		value = playlistBeside(path, value)
	}
	if flags.Lookup(name) == nil {
		return fmt.Errorf("serve has no flag %.40q (see deadreckon serve -h)", name)
	}
	if given[name] {
		c.overridden = append(c.overridden, overridden{path, name, value})
		return nil
	}
	_, err := flags.Files([]string{"-" + name + "=" + value})
	if err != nil {
		return errors.New(err.Error()) // bad input, not wrong usage
	}
	return nil
}

func isSwitch(f *flag.Flag) bool {
	if f == nil {
		return false
	}
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func switchValue(text string) string {
	switch lower := strings.ToLower(text); {
	case lower == "" || lower[0] == '#' || lower == "yes" || lower == "on":
		return "true"
	case lower == "no" || lower == "off":
		return "false"
	}
	return text
}
