//go:build unix

package release

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/scripting"
	"deadreckon/levels"
)

func TestLevelsOpenWhole(t *testing.T) {
	var today []string
	paths, _ := filepath.Glob("testdata/stored/levels/*.tm[jx]")
	for _, path := range paths {
		level, err := levels.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range levelContent(level) {
			today = append(today, filepath.Base(path)+" "+line)
		}
		run(t, "sim -clients 1 -for 100ms -level "+path)
	}
	holdList(t, "levels.txt", today)
}

// levelContent gives a line for each part of a level. A row of walls is a number, with a bit for each column.
func levelContent(l *levels.Level) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	var rows [levels.Rows]uint64
	for row := range l.Walls {
		for col, wall := range l.Walls[row] {
			if wall {
				rows[row] |= 1 << col
			}
		}
	}
	add("walls %x", rows)
	add("is %q, titled %q, for the mode %q", l.Name, l.Title, l.Mode)
	add("look: floor %v, wall %v, accent %v, pattern %q", l.Look.Floor, l.Look.Wall, l.Look.Accent, l.Look.Pattern)
	add("nests %v", l.Nests)
	add("has %d spawns, %d fixtures and %d regions", len(l.Spawns), len(l.Fixtures), len(l.Regions))
	for i, s := range l.Spawns {
		add("spawn %d at %v, team %d", i, s.At, s.Team)
	}
	for i, f := range l.Fixtures {
		add("fixture %d %q at %v, kind %d, script %q, item %q, group %q", i, f.Name, f.Box, f.Kind, f.Script, f.Item, f.Group)
	}
	for i, r := range l.Regions {
		add("region %d %q at %v, epfactor %d", i, r.Name, r.Box, r.EPFactor)
	}
	return lines
}

func TestAModeOpensWholeAndPlays(t *testing.T) {
	const path = "testdata/stored/ctf.yhv"
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	scripts, err := scripting.Compile(map[string][]byte{path: source})
	if err != nil {
		t.Fatal(err)
	}
	modes := scripts.Modes()
	m := modes[len(modes)-1]
	today := []string{fmt.Sprintf("mode %s, %q, %q: %s, %d %s in %v, with %d bots on %v",
		m.Name, m.Title, m.Summary, m.Sides, m.Goal, m.Unit, m.Length, m.Bots, m.Levels)}
	for line := range strings.Lines(string(run(t, "script -describe "+path))) {
		today = append(today, strings.Join(strings.Fields(line), " "))
	}
	holdList(t, "mode.txt", today)

	// When it happens is up to the game's bots, which may change.
	if said := string(run(t, "script -bots 1 -steps 1800 "+path)); !strings.Contains(said, "has the orange flag") || !strings.Contains(said, "scores") {
		t.Errorf("a lone bot did not take the flag and score:\n%s", said)
	}
}

// The release kept a level's look inside its name.
func TestADemoKeepsItsLevelsLook(t *testing.T) {
	recorded, err := demo.Load("testdata/stored/match.demo")
	if err != nil {
		t.Fatal(err)
	}
	want, err := levels.Load("testdata/stored/levels/harbor.tmj")
	if err != nil {
		t.Fatal(err)
	}
	if got := recorded.Level(0); got.Name != "harbor" || got.Look != want.Look || got.Look == (levels.Look{}) {
		t.Errorf("the level %q has the look %v, want %v", got.Name, got.Look, want.Look)
	}
}
