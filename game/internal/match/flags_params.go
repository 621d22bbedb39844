package match

import (
	"fmt"
	"slices"

	"deadreckon/game/internal/cli"
	"deadreckon/net/reckon"
)

// AddParamFlags declares a flag for each parameter of each registered algorithm. The
// result takes the algorithms in use, and warns of a flag that all of them ignore.
func AddParamFlags(flags *cli.Flags) func(...reckon.Algorithm) (Params, error) {
	texts := map[string]*string{}
	for _, p := range reckon.Params() {
		form := map[reckon.Kind]string{reckon.Length: "cells", reckon.Time: "time", reckon.Number: "number", reckon.Count: "count"}[p.Kind]
		usage := fmt.Sprintf("%s (`%s`; for %s)", p.Summary, form, cli.Choices(having(p.Name)))
		texts[p.Name] = flags.String(p.Name, "", usage)
	}
	return func(inUse ...reckon.Algorithm) (params Params, err error) {
		for _, p := range reckon.Params() {
			if !flags.Given(p.Name) {
				continue
			}
			value, err := p.Parse(*texts[p.Name])
			if err != nil {
				return nil, cli.Usagef("-%v", err)
			}
			params = params.With(p.Name, value)
			if users := having(p.Name); !slices.ContainsFunc(inUse, func(a reckon.Algorithm) bool { return slices.Contains(users, a) }) {
				flags.Warnf("-%s is ignored by %s; it is for %s", p.Name, cli.Choices(inUse), cli.Choices(users))
			}
		}
		return params, nil
	}
}

// having returns the algorithms that have a parameter.
func having(name string) []reckon.Algorithm {
	return slices.DeleteFunc(reckon.Algorithms(), func(a reckon.Algorithm) bool {
		spec, _ := reckon.Lookup(a)
		return !spec.Has(name)
	})
}
