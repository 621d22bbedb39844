package sweep

import (
	"io"
	"maps"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/cli"
)

// With returns a copy of the setting in which a flag has a value.
func (s Setting) With(name, value string) Setting {
	changed := maps.Clone(s)
	if changed[name] = value; value == Default {
		delete(changed, name)
	}
	return changed
}

// names returns the setting's flags: the algorithm, then the rest by name.
func (s Setting) names() []string {
	names := slices.Sorted(maps.Keys(s))
	if i := slices.Index(names, "algo"); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, "algo")
	}
	return names
}

// String returns the setting as flags of sim, fit to be printed.
func (s Setting) String() string {
	var words []string
	for _, name := range s.names() {
		if value := s[name]; value == "true" || value == "false" {
			words = append(words, "-"+name+"="+value) // the only way to give a switch a value
		} else {
			words = append(words, "-"+name, cli.Quote(value))
		}
	}
	return strings.Join(words, " ")
}

// isTuning reports whether a flag chooses how to replicate, as opposed to what match is played on what network.
func isTuning(name string) bool {
	return name == "algo" || name == "predict" || name == "rate" || name == "bands" || isParameter(name)
}

// Tuning returns the flags that choose how to replicate.
func (s Setting) Tuning() Setting { return s.only(isTuning) }

// Scenario returns the other flags. Only settings of one scenario can be compared.
func (s Setting) Scenario() Setting { return s.only(func(name string) bool { return !isTuning(name) }) }

func (s Setting) only(keep func(name string) bool) Setting {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(name, _ string) bool { return !keep(name) })
	return kept
}

// Simulation gives each value to the flag of sim that it is for.
func (s Setting) Simulation() (sim.Simulation, error) {
	flags := cli.New("sweep", "", io.Discard)
	read := sim.AddFlags(flags)
	for _, name := range s.names() {
		if err := flags.Assign(name, s[name]); err != nil {
			return sim.Simulation{}, err
		}
	}
	return read()
}

// varied returns the flags that do not have one value in all the settings.
func varied(settings []Setting) []string {
	all := Setting{}
	for _, s := range settings {
		maps.Copy(all, s)
	}
	return slices.DeleteFunc(all.names(), func(name string) bool {
		return !slices.ContainsFunc(settings, func(s Setting) bool { return s[name] != all[name] })
	})
}
