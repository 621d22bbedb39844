package match

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/world"
)

func save(t *testing.T, dir, name, source string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestWhereAModeComesFrom(t *testing.T) {
	dir := t.TempDir()
	level, err := os.ReadFile("../../../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	save(t, dir, "own.tmj", strings.Replace(string(level), `{"name":"title"`, `{"name":"mode","value":"tag.yhv"},{"name":"title"`, 1))
	save(t, dir, "tag.yhv", "mode Tag { bots = 3; }")
	save(t, dir, "bot.yhv", "entity MyBot {}")
	file := world.Mode(filepath.Join(dir, "tag.yhv"))
	for _, test := range []struct {
		level, dir string
		want       world.Mode
	}{{"", "", world.Deathmatch}, {"harbor", dir, "ctf"}, {"open", dir, "tag"}, {filepath.Join(dir, "own.tmj"), "", file}} {
		if got := ImpliedMode(test.level, test.dir); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
	byFile, byName, again := file, world.Mode("TAG"), world.Mode(dir+"/./tag.yhv")
	if _, err := LoadScripts(dir, &byFile, &byName, &again); err != nil || byFile != "tag" || byName != "tag" || again != "tag" || DescribeMode(file, "").Bots != 3 {
		t.Errorf("%s, %s and %s: %v", byFile, byName, again, err)
	}
	for mode, want := range map[world.Mode]string{"polo": "choose from deathmatch, teams, horde, ctf, gungame, hill", "gone.yhv": "gone.yhv",
		world.Mode(filepath.Join(dir, "bot.yhv")): "declares no mode"} {
		if _, err := LoadScripts("", &mode); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSkillIsALevelOrAnEntity(t *testing.T) {
	m := Default()
	m.Skill = "Mine"
	if err := m.Validate(); !strings.Contains(fmt.Sprint(err), `unknown skill "Mine"`) {
		t.Errorf("with no scripts: %v", err)
	}
	m.Scripts = t.TempDir()
	if _, err := m.HostOptions(); !strings.Contains(fmt.Sprint(err), `unknown skill "Mine"`) {
		t.Errorf("with an empty folder: %v", err)
	}
	save(t, m.Scripts, "mine.YHV", "entity Mine {}")
	if _, err := m.HostOptions(); err != nil {
		t.Error(err)
	}
}

func TestStillScriptsAreNotReadAndNoSaveIsMissed(t *testing.T) {
	dir := t.TempDir()
	watch := &ScriptWatch{dir: dir}
	// saveAndWait gives every version the same size, and returns the entities that were then loaded.
	saveAndWait := func(name string, date int64, polls int) (loaded string) {
		save(t, dir, "a.yhv", "entity "+name+" {}")
		if err := os.Chtimes(filepath.Join(dir, "a.yhv"), time.Time{}, time.Unix(date, 0)); err != nil {
			t.Fatal(err)
		}
		for range polls {
			if scripts, changed, err := watch.Poll(); changed {
				loaded += fmt.Sprint(scripts.Entities(), err)
			}
		}
		return loaded
	}
	for _, step := range []struct {
		name  string
		date  int64
		polls int
		want  string
	}{
		{"A", 1000, 8, "[A] <nil>"},
		{"B", 1000, 40, "[B] <nil>"}, // within the two seconds that a disk may not tell apart
		{"C", 1000, 40, ""},          // only reading would show this one
		{"D", 900, 2, "[D] <nil>"},
	} {
		if got := saveAndWait(step.name, step.date, step.polls); got != step.want {
			t.Errorf("%+v: loaded %q", step, got)
		}
	}
}

func TestLevelsRotateFromTheOneNamed(t *testing.T) {
	m := Default()
	m.Level = "warren"
	if options, err := m.HostOptions(); err != nil || len(options.Levels) < 4 || options.Levels[0].Name != "warren" {
		t.Errorf("%d levels, %v", len(options.Levels), err)
	}
	m.Level = "../../../levels/warren.tmj"
	if options, err := m.HostOptions(); err != nil || len(options.Levels) != 1 {
		t.Errorf("from a file: %d levels, %v", len(options.Levels), err)
	}
}
