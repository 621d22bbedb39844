package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/sim"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

func modeMatch(t *testing.T, source string) (*sim.Match, string) {
	dir := t.TempDir()
	save(t, dir, "Mode.yhv", source)
	m := DefaultMatch()
	m.Mode, m.Bots = world.Mode(filepath.Join(dir, "Mode.yhv")), 0
	options, err := m.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	match, err := sim.NewMatch(options)
	if err != nil {
		t.Fatal(err)
	}
	return match, dir
}

// The script changes all that it shows on every tick, for three seconds.
func TestObjectivesReachEveryClientAtABoundedCost(t *testing.T) {
	match, _ := modeMatch(t, `mode Busy {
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
	early := match.Join(client.Options{}, poor)
	match.Run(2 * time.Second)
	late := match.Join(client.Options{}, poor)
	match.Run(6 * time.Second)
	want := &match.Host.World().Objectives
	for _, p := range []*sim.Player{early, late} {
		if change := protocol.ObjectivesChange(p.Objectives(), want); change != nil || len(want.Marks) != 64 || p.Setup().Rules.Spec().Title != "Busy bees" {
			t.Errorf("a client lacks %+v", change)
		}
		// The script made 64 changes on each of 180 ticks.
		if breed, _ := p.Objectives().Breed(world.FirstDrone); breed.Name != "bee" || p.Objectives().Revision > 64*8 {
			t.Errorf("the drone is a %q, after %d changes", breed.Name, p.Objectives().Revision)
		}
	}
}

func TestSavingAModeReloadsItUnlessItGoes(t *testing.T) {
	const source = `mode %s { behavior Go on roundStart { counter(%q, 1, ""); } }`
	match, dir := modeMatch(t, fmt.Sprintf(source, "Tag", "first"))
	player := match.JoinAsOwner(client.Options{}, transport.Conditions{})
	watch := &scriptWatch{files: match.Host.Scheduler().Scripts().Files()}
	for _, step := range []struct{ mode, label, shown, problem string }{
		{"Tag", "second", "second", ""},
		{"Other", "third", "second", "no script declares the mode tag"},
	} {
		save(t, dir, "Mode.yhv", fmt.Sprintf(source, step.mode, step.label))
		watch.poll()
		scripts, _, err := watch.poll()
		match.Host.Reload(scripts, err)
		match.Run(time.Second)
		if got := player.Objectives().Counters; !slices.Equal(got, []world.Counter{{Label: step.shown, Value: 1}}) || !strings.Contains(player.ScriptError(), step.problem) {
			t.Errorf("%+v: counters %v, error %q", step, got, player.ScriptError())
		}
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
		if got := BroughtMode(test.level, test.dir); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
	byFile, byName, again := file, world.Mode("TAG"), world.Mode(dir+"/./tag.yhv")
	if _, err := LoadScripts(dir, &byFile, &byName, &again); err != nil || byFile != "tag" || byName != "tag" || again != "tag" || DescribeMode(file, "").Bots != 3 {
		t.Errorf("%s, %s and %s: %v", byFile, byName, again, err)
	}
	for mode, want := range map[world.Mode]string{"polo": "choose from deathmatch, teams, horde, ctf, hill", "gone.yhv": "gone.yhv",
		world.Mode(filepath.Join(dir, "bot.yhv")): "declares no mode"} {
		if _, err := LoadScripts("", &mode); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
