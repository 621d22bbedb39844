package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/sim"
	"deadreckon/net/transport"
)

func save(t *testing.T, dir, name, source string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSavesReachThePlayer(t *testing.T) {
	m := DefaultMatch()
	m.Scripts = t.TempDir()
	talker := func(word string) string {
		return fmt.Sprintf(`entity MyBot { behavior Talk on clock(300) { print(%q); } }`, word)
	}
	save(t, m.Scripts, "mine.yhv", talker("first"))
	save(t, m.Scripts, ".#mine.yhv", "an editor's lock")
	options, err := m.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	match, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	player := match.JoinAsOwner(client.Options{}, transport.Conditions{})
	watch := &scriptWatch{dir: m.Scripts}
	watch.loaded = watch.read()

	for _, step := range []struct{ saved, says, problem string }{
		{talker("first"), "MyBot: first", ""},
		{strings.Replace(talker("broken"), "print", "pirnt", 1), "MyBot: first", "mine.yhv:1:46: unknown function pirnt; did you mean print?"},
		{talker("second"), "MyBot: second", ""},
	} {
		// An editor may empty the file before it writes, and that must not count as a save.
		for _, content := range []string{"", step.saved, step.saved} {
			save(t, m.Scripts, "mine.yhv", content)
			if scripts, changed, err := watch.poll(); changed {
				match.Host.Reload(scripts, err)
			}
		}
		last := ""
		for range 120 {
			if match.Step(); len(player.Notices()) > 0 {
				last = fmt.Sprint(player.Notices())
			}
		}
		if problem := player.ScriptError(); !strings.Contains(last, step.says) ||
			!strings.Contains(problem, step.problem) || (problem == "") != (step.problem == "") {
			t.Errorf("after saving %s: last notice %s, error %q", step.saved, last, problem)
		}
	}
}

func TestSkillIsALevelOrAnEntity(t *testing.T) {
	m := DefaultMatch()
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
	watch := &scriptWatch{dir: dir}
	// saveAndWait gives every version the same size, and returns the entities that were then loaded.
	saveAndWait := func(name string, date int64, polls int) (loaded string) {
		save(t, dir, "a.yhv", "entity "+name+" {}")
		if err := os.Chtimes(filepath.Join(dir, "a.yhv"), time.Time{}, time.Unix(date, 0)); err != nil {
			t.Fatal(err)
		}
		for range polls {
			if scripts, changed, err := watch.poll(); changed {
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
