package match_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

func save(t *testing.T, dir, name, source string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSavesReachThePlayer(t *testing.T) {
	m := match.Default()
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
	game, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	player := game.JoinAsLocal(client.Options{}, transport.Conditions{})
	watch := match.WatchScripts(m.Scripts, options.Scripts)

	for _, step := range []struct{ saved, says, problem string }{
		{talker("first"), "MyBot: first", ""},
		{strings.Replace(talker("broken"), "print", "pirnt", 1), "MyBot: first", "mine.yhv:1:46: unknown function pirnt; did you mean print?"},
		{talker("second"), "MyBot: second", ""},
	} {
		// An editor may empty the file before it writes, and that must not count as a save.
		for _, content := range []string{"", step.saved, step.saved} {
			save(t, m.Scripts, "mine.yhv", content)
			if scripts, changed, err := watch.Poll(); changed {
				game.Host.Reload(scripts, err)
			}
		}
		last := ""
		for range 120 {
			if game.Step(); len(player.Notices) > 0 {
				last = fmt.Sprint(player.Notices)
			}
		}
		if problem := player.ScriptError; !strings.Contains(last, step.says) ||
			!strings.Contains(problem, step.problem) || (problem == "") != (step.problem == "") {
			t.Errorf("after saving %s: last notice %s, error %q", step.saved, last, problem)
		}
	}
}

func modeMatch(t *testing.T, source string) (*sim.Match, string) {
	dir := t.TempDir()
	save(t, dir, "Mode.yhv", source)
	m := match.Default()
	m.Mode, m.Bots = world.Mode(filepath.Join(dir, "Mode.yhv")), 0
	options, err := m.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	game, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	return game, dir
}

// The script changes all that it shows on every tick, for three seconds.
func TestObjectivesReachEveryClientAtABoundedCost(t *testing.T) {
	game, _ := modeMatch(t, `mode Busy {
		title = "Busy bees";
		behavior Go on roundStart {
			for (int i = 0; i < 64; i++) mark("mark " + i, pos, 9, "green");
			spawn("Bee", pos);
			while (now() < 3000) {
				for (entity m in markers()) moveTo(m, randomPlace());
				counter("Now", int(now()), "");
				wait(0);
			}
			announce("Done", "red");
		}
	}
	drone Bee { speed = 0; health = 9999; }`)
	poor, _ := transport.Preset("poor")
	early := game.Join(client.Options{}, poor)
	game.Run(2 * time.Second)
	late := game.Join(client.Options{}, poor)
	game.Run(6 * time.Second)
	want := &game.Host.World().Objectives
	for _, p := range []*sim.Player{early, late} {
		if change := protocol.ObjectivesChange(&p.Objectives, want); change != nil || len(want.Marks) != 64 || p.Setup.Rules.Spec().Title != "Busy bees" {
			t.Errorf("a client lacks %+v", change)
		}
		// The script made 64 changes on each of 180 ticks.
		if breed, _ := p.Objectives.Breed(world.FirstDrone); breed.Name != "bee" || p.Objectives.Revision > 64*8 {
			t.Errorf("the drone is a %q, after %d changes", breed.Name, p.Objectives.Revision)
		}
	}
}

func TestSavingAModeReloadsItUnlessItGoes(t *testing.T) {
	const source = `mode %s { behavior Go on roundStart { counter(%q, 1, ""); } }`
	game, dir := modeMatch(t, fmt.Sprintf(source, "Tag", "first"))
	player := game.JoinAsLocal(client.Options{}, transport.Conditions{})
	watch := match.WatchScripts("", game.Host.Scheduler().Scripts())
	for _, step := range []struct{ mode, label, shown, problem string }{
		{"Tag", "second", "second", ""},
		{"Other", "third", "second", "no script declares the mode tag"},
	} {
		save(t, dir, "Mode.yhv", fmt.Sprintf(source, step.mode, step.label))
		watch.Poll()
		scripts, _, err := watch.Poll()
		game.Host.Reload(scripts, err)
		game.Run(time.Second)
		if got := player.Objectives.Counters; !slices.Equal(got, []world.Counter{{Label: step.shown, Value: 1}}) || !strings.Contains(player.ScriptError, step.problem) {
			t.Errorf("%+v: counters %v, error %q", step, got, player.ScriptError)
		}
	}
}
