//go:build !js

package demo

import (
	"io"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/lab/trace"
)

func worldWith(t *testing.T, name string) (*world.World, *world.Body) {
	level, err := levels.Builtin("open")
	if err != nil {
		t.Fatal(err)
	}
	w := world.New(level, world.Rules{Endless: true}, 0, 1)
	return w, w.AddAvatar(name, world.Person)
}

func readTrace(t *testing.T, r *TraceRecorder) (*trace.Trace, string) {
	t.Helper()
	if err := r.Finish(io.Discard); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(r.file.output.Name)
	read, err := trace.Read(strings.NewReader(string(text)), trace.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return read, string(text)
}

func TestATraceHoldsThePathAndKeepsNamesText(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"=Zoë, \"Z\"", "a;=2+5;"} {
		w, runner := worldWith(t, name)
		recorder, _ := StartTrace("run.csv")
		var path []world.Vec
		for tick := range 100 {
			runner.Steer = world.Heading(float64(tick) / 20)
			w.Step()
			recorder.Record(w)
			path = append(path, runner.Pos)
		}
		read, text := readTrace(t, recorder)
		if read.Frames != len(path) || read.Players[0] != name || read.Cursor().At(70)[0].Pos.Dist(path[70]) > 0.001 {
			t.Errorf("got %+v", read)
		}
		for _, separator := range []string{",", ";"} {
			if strings.Contains(text, separator+"=") || strings.Contains(text, separator+`"=`) {
				t.Errorf("split at %q, this holds a formula: %.60s", separator, text)
			}
		}
	}
}

func TestAGuestRecordsOnlyItselfAndOnceATick(t *testing.T) {
	t.Chdir(t.TempDir())
	recorder, _ := StartTrace("own.csv")
	for now := time.Duration(0); now <= time.Second; now += time.Second / 250 {
		recorder.Follow(now, []display.Thing{{Name: "other"}, {Name: "me", Own: true, Pos: world.Vec{X: 180 * now.Seconds()}}})
	}
	if got, _ := readTrace(t, recorder); len(got.Players) != 1 || got.Rows != 61 || math.Abs(got.Cursor().At(30)[0].Vel.X-180) > 0.1 {
		t.Errorf("got %+v", got)
	}
}

func TestRecordingDestroysNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("duel.csv", []byte("t,id,x,y\n"+strings.Repeat("0,0,1,1\n", 200)), 0o666)
	w, _ := worldWith(t, "Zoë")
	record := func(path string, ticks int, inputs ...string) (string, error) {
		recorder, err := StartTrace(path, inputs...)
		if err == nil {
			for range ticks {
				recorder.Record(w)
			}
			err = recorder.Finish(io.Discard)
		}
		text, _ := os.ReadFile(path)
		return string(text), err
	}
	if text, err := record("duel.csv", 0); err != nil || strings.Count(text, "\n") != 201 {
		t.Errorf("a match that never began changed the file: %v", err)
	}
	if text, err := record("duel.csv", 3); err != nil || strings.Count(text, "\n") != 4 || !strings.Contains(text, "\n0.033333,Zoë,") {
		t.Errorf("got %q, %v", text, err)
	}
	through := "link.csv"
	if os.Symlink("duel.csv", through) != nil {
		through = "duel.csv"
	}
	if _, err := record(through, 5, "duel.csv"); err == nil {
		t.Error("an input was taken as the output")
	}
	record(through, 2)
	for path, lines := range map[string]int{"duel.1.csv": 201, "duel.2.csv": 4, "duel.csv": 3} {
		if text, _ := os.ReadFile(path); strings.Count(string(text), "\n") != lines {
			t.Errorf("%s does not have its %d lines", path, lines)
		}
	}
	os.WriteFile("notes.txt", []byte("mine"), 0o666)
	if text, err := record("notes.txt", 3); err == nil || text != "mine" {
		t.Errorf("got %q, %v", text, err)
	}
	record("new.csv", 0)
	if _, err := os.Stat("new.csv"); err == nil {
		t.Error("an empty recording was left behind")
	}
}
