//go:build unix

package release

import (
	"fmt"
	"testing"

	"deadreckon/game/internal/mod"
)

func TestAModOpensWhole(t *testing.T) {
	const file = "testdata/stored/duel.zip"
	m, err := mod.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	today := []string{fmt.Sprintf("declares %q, with the warnings %q", m.Scripts.Entities(), m.Warnings)}
	for _, mode := range m.Modes() {
		today = append(today, fmt.Sprintf("mode %s is %q, %q, to %d with %d bots, on %q", mode.Name, mode.Title, mode.Summary, mode.Goal, mode.Bots, mode.Levels))
	}
	for _, level := range m.Levels {
		for _, line := range levelContent(level) {
			today = append(today, level.Name+" "+line)
		}
	}
	holdList(t, "mod.txt", today)
	run(t, "check "+file)
	run(t, "sim -clients 1 -for 1s -mod "+file)
}
