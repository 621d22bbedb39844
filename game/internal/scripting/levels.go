package scripting

import (
	"fmt"
	"slices"
	"strings"

	"deadreckon/levels"
)

func levelNames(v value) []string { return strings.Fields(strings.ReplaceAll(v.Text(), ",", " ")) }

func checkLevelNames(v value) error {
	names := levelNames(v)
	for _, name := range names {
		if !slices.Contains(levels.All(), name) {
			return fmt.Errorf("cannot have %.32q: the built-in levels are %s, and -level takes a file", name, strings.Join(levels.All(), ", "))
		}
	}
	if len(names) > 32 {
		return fmt.Errorf("may name 32 levels, not %d", len(names))
	}
	return nil
}
