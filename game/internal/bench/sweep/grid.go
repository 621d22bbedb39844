// Package sweep measures a simulated match at every combination of some flags'
// values, and finds each algorithm's frontier: its settings that no other of its
// settings beats on both error and bytes.
package sweep

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/net/reckon"
)

// MaxRuns bounds a sweep. So many runs of sim's default match take about an hour on one core.
const MaxRuns = 20_000

// Default as a value leaves its flag out.
const Default = "default"

// Axis is one of sim's flags and the values to try.
type Axis struct {
	Flag   string
	Values []string
}

// Grid is every combination of its axes' values that applies: an algorithm is
// not run again for each value of a parameter that it does not have.
type Grid []Axis

// Setting is one combination, by flag. A flag that is left out has no entry.
type Setting map[string]string

// ParseAxis reads a list with commas.
func ParseAxis(name, list string) (Axis, error) {
	axis := Axis{Flag: name}
	for value := range strings.SplitSeq(list, ",") {
		values := []string{strings.TrimSpace(value)}
		switch {
		case values[0] == "":
			return axis, fmt.Errorf("the list has an empty value; write %s to leave the flag out", Default)
		case name == "algo" && strings.EqualFold(values[0], "all"):
			values = strings.Split(cli.Choices(reckon.Algorithms()), ", ")
		case name == "predict" && strings.EqualFold(values[0], "all"):
			values = strings.Split(cli.Choices(reckon.Predictors()), ", ")
		case name == "algo" || name == "predict":
			values[0] = strings.ToLower(values[0])
		}
		for _, value := range values {
			if !slices.Contains(axis.Values, value) {
				axis.Values = append(axis.Values, value)
			}
		}
	}
	return axis, nil
}

// Flags calls visit for each flag that can be an axis.
func Flags(visit func(*flag.Flag)) {
	flags := cli.New("sweep", "", io.Discard)
	sim.AddFlags(flags)
	flags.VisitAll(visit)
}

// isParameter reports whether a flag is a parameter of some algorithm.
func isParameter(name string) bool {
	return slices.ContainsFunc(reckon.Params(), func(p reckon.Param) bool { return p.Name == name })
}

// ignores reports whether a flag is only for other algorithms.
func ignores(spec reckon.Spec, name string) bool {
	return isParameter(name) && !spec.Has(name) || name == "predict" && spec.Predict == ""
}

// byAlgorithm splits the grid into one for each algorithm, less the flags that it ignores.
func (g Grid) byAlgorithm() (parts []Grid) {
	names := []string{Default}
	if i := slices.IndexFunc(g, func(a Axis) bool { return a.Flag == "algo" }); i >= 0 {
		names = g[i].Values
	}
	for _, name := range names {
		algorithm := reckon.Algorithm(name)
		if name == Default {
			algorithm = match.Default().Algorithm
		}
		spec, _ := reckon.Lookup(algorithm)
		part := slices.DeleteFunc(slices.Clone(g), func(a Axis) bool { return a.Flag == "algo" || ignores(spec, a.Flag) })
		parts = append(parts, slices.Insert(part, 0, Axis{"algo", []string{name}}))
	}
	return parts
}

// Unused returns the flags that no algorithm of the grid has.
func (g Grid) Unused() (names []string) {
	used := slices.Concat(g.byAlgorithm()...)
	for _, axis := range g {
		if !slices.ContainsFunc(used, func(a Axis) bool { return a.Flag == axis.Flag }) {
			names = append(names, axis.Flag)
		}
	}
	return names
}

// Size returns the number of settings, which may be far too many to list.
func (g Grid) Size() (size float64) {
	for _, part := range g.byAlgorithm() {
		product := 1.0
		for _, axis := range part {
			product *= float64(len(axis.Values))
		}
		size += product
	}
	return size
}

// Settings lists them, with the last axis changing fastest.
func (g Grid) Settings() (all []Setting) {
	for _, part := range g.byAlgorithm() {
		settings := []Setting{{}}
		for _, axis := range part {
			var longer []Setting
			for _, setting := range settings {
				for _, value := range axis.Values {
					longer = append(longer, setting.With(axis.Flag, value))
				}
			}
			settings = longer
		}
		all = append(all, settings...)
	}
	return all
}

// Overview returns the grid of a sweep that was given no list: each algorithm
// over the usual values of the one parameter that trades its error for bytes.
func (g Grid) Overview() (all []Setting) {
	for _, setting := range g.Settings() {
		all = append(all, setting)
		spec, _ := reckon.Lookup(reckon.Algorithm(setting["algo"]))
		if knob, has := spec.Knob(); has && setting[knob.Name] == "" {
			for _, stop := range knob.Stops {
				if stop > 0 {
					all = append(all, setting.With(knob.Name, knob.Format(stop)))
				}
			}
		}
	}
	return all
}
