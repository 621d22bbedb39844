//go:build !js

package command

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// secretFlag is a flag that a variable can give, so that it stays out of the list of processes.
type secretFlag struct{ name, variable string }

var secretFlags = [...]secretFlag{{"password", "DEADRECKON_PASSWORD"}, {"admin-key", "DEADRECKON_ADMIN_KEY"}}

const (
	onCommandLine = "the command line"
	inEnvironment = "the environment"
)

// secret is where the password or the admin key came from.
type secret struct {
	source  string // "" if it is the configuration, or nothing
	emptied bool   // the file of secrets says that there is none
}

// applySecrets sets the secrets that the command line has not, from the file of secrets or else the environment.
func (c *configuration) applySecrets() (err error) {
	var filed map[string]string
	if c.secretsFile != "" {
		if filed, err = readVariables(c.secretsFile); err != nil {
			return fmt.Errorf("-secrets: %w", err)
		}
	}
	for i, f := range secretFlags {
		value, inFile := filed[f.variable]
		source := c.secretsFile
		if !inFile {
			value, source = os.Getenv(f.variable), inEnvironment
		}
		switch {
		case c.flags.Given(f.name):
			if c.secrets[i].source = onCommandLine; inFile {
				c.overridden = append(c.overridden, overridden{c.secretsFile, f.name, value})
			}
		case value != "":
			c.secrets[i].source = source
			_ = c.flags.Set(f.name, value) // any text is a string
		default:
			c.secrets[i].emptied = inFile
		}
	}
	return nil
}

// readVariables reads lines such as NAME=value, as env prints them or as a shell would take them.
func readVariables(path string) (map[string]string, error) {
	lines, err := readLines(path)
	variables := map[string]string{}
	for _, line := range lines {
		name, value, found := strings.Cut(strings.TrimPrefix(line.text, "export "), "=")
		name = strings.TrimSpace(name)
		if !found || !slices.ContainsFunc(secretFlags[:], func(f secretFlag) bool { return f.variable == name }) {
			// The line is not repeated, since it may hold a secret.
			return nil, fmt.Errorf("%s:%d: a line is DEADRECKON_PASSWORD= or DEADRECKON_ADMIN_KEY=, and then the secret", path, line.number)
		}
		if value = strings.TrimSpace(value); len(value) > 1 && value[0] == value[len(value)-1] && strings.Contains(`"'`, value[:1]) {
			value = value[1 : len(value)-1]
		}
		variables[name] = value
	}
	return variables, err
}

// overridden is a line of a file that has no effect, since something else gives its flag.
type overridden struct{ file, name, value string }

// ignoredSecrets returns the secrets that files give in vain, each with the reason. It repeats none.
func (c *configuration) ignoredSecrets() map[overridden]string {
	ignored := map[overridden]string{}
	for i, f := range secretFlags {
		for _, line := range c.overridden {
			if line.name == f.name && line.value != c.flags.Lookup(f.name).Value.String() {
				ignored[line] = fmt.Sprintf("the %s in %s has no effect, since %s gives another", f.name, line.file, c.secrets[i].source)
			}
		}
	}
	return ignored
}

// checkSecrets refuses a reload that would keep a secret which a file has just replaced, or drop one that a file has only lost.
func (c *configuration) checkSecrets(old *configuration) (err error) {
	known := old.ignoredSecrets()
	for line, why := range c.ignoredSecrets() {
		if known[line] == "" {
			err = errors.Join(err, errors.New(why+"; change that, which may take a restart"))
		}
	}
	for i, f := range secretFlags {
		if c.secrets[i].source == inEnvironment && old.secrets[i].source != inEnvironment {
			err = errors.Join(err, fmt.Errorf("%s has gone from %s, which would bring back the one that the host started with; give it a value, or an empty one", f.variable, c.secretsFile))
		} else if old.flags.Lookup(f.name).Value.String() != "" && !c.flags.Given(f.name) && !c.secrets[i].emptied {
			err = errors.Join(err, fmt.Errorf(`the %s has gone from the files; to do without one, write %[1]s = "" in the configuration, or restart`, f.name))
		}
	}
	return err
}

// describeSecrets says what a reload has done to each secret that there is or was.
func (c *configuration) describeSecrets(old *configuration) (notes []string) {
	for i, f := range secretFlags {
		was, is := old.flags.Lookup(f.name).Value.String(), c.flags.Lookup(f.name).Value.String()
		switch source := c.secrets[i].source; {
		case was != is && is == "":
			notes = append(notes, "there is no "+f.name+" now")
		case was != is:
			notes = append(notes, "the "+f.name+" is new")
		case is != "" && (source == onCommandLine || source == inEnvironment):
			notes = append(notes, "the "+f.name+" is from "+source+", so only a restart changes it")
		}
	}
	return notes
}
