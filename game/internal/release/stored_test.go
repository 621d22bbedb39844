//go:build unix

package release

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deadreckon/game/internal/settings"
	"deadreckon/net/lab/trace"
)

func TestSettingsOpenWholeAndSurviveASave(t *testing.T) {
	stored, err := os.ReadFile("testdata/stored/settings.json")
	t.Setenv("DEADRECKON_SETTINGS", filepath.Join(t.TempDir(), "settings.json"))
	if err == nil {
		err = settings.UserStore().Write(stored)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Zoë", "Ann"} {
		f, err := settings.Open(settings.UserStore())
		got := fmt.Sprintln(f.Name, f.Volume, f.Muted, f.Shake, f.Fullscreen, f.Overlays, f.Keys, f.Recent, f.Match)
		if want := name + " 0.25 true false true 1,3,5 map[fire:[Space]] [192.0.2.7:7777] map[algo:sdr bots:7 level:warren mode:teams]\n"; err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
		f.Name = "Ann"
		if err := f.Save(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestScriptsRunAlike(t *testing.T) {
	var today []string
	for line := range strings.Lines(string(run(t, "script testdata/stored/demo.yhv -steps 120"))) {
		today = append(today, fmt.Sprint(len(today)+1000, " ", strings.TrimSpace(line)))
	}
	holdList(t, "script.txt", today)

	run(t, "check testdata/stored/scripts")
	var result struct {
		Kills     int
		Scheduler struct{ Faults int }
	}
	decode(t, run(t, "sim -json -clients 1 -for 20s -mode horde -level citadel -scripts testdata/stored/scripts"), &result)
	if result.Kills == 0 || result.Scheduler.Faults > 0 {
		t.Errorf("with the released bots, drones and fixtures: %+v", result)
	}
}

func TestRecordedTraceOpensWhole(t *testing.T) {
	loaded, err := trace.Load("testdata/stored/recorded.csv", trace.Options{})
	if err != nil {
		t.Fatal(err)
	}
	holdList(t, "trace.txt", []string{fmt.Sprintf("%q: %d rows, %d frames, from %.2f to %.2f", loaded.Players, loaded.Rows, loaded.Frames, loaded.Min, loaded.Max)})
}

func TestADemoOpensWhole(t *testing.T) {
	const demo = "testdata/stored/match.demo"
	table := filepath.Join(t.TempDir(), "paths.csv")
	run(t, "replay "+demo+" -csv "+table)
	paths, err := os.ReadFile(table)
	if err != nil {
		t.Fatal(err)
	}
	var summary struct {
		Level, Mode, Algorithm string
		Seconds                float64
		Players                []struct{ Name string }
		Complete               bool
	}
	decode(t, run(t, "replay -json "+demo), &summary)
	holdList(t, "demo.txt", []string{fmt.Sprintf("%+v", summary), fmt.Sprintf("its paths have SHA-256 %x", sha256.Sum256(paths))})
}
