package tape

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/lab/trace"
)

func emptyWorld(t *testing.T) *world.World {
	level, err := levels.Builtin("open")
	if err != nil {
		t.Fatal(err)
	}
	return world.New(level, world.Rules{Endless: true}, 0, 1)
}

func play(t *testing.T, rows []trace.Row) (*Player, *world.World, func()) {
	made, err := trace.New(rows)
	if err != nil {
		t.Fatal(err)
	}
	p, err := NewPlayer(made)
	if err != nil {
		t.Fatal(err)
	}
	w := emptyWorld(t)
	return p, w, func() { p.Direct(w); w.Step(); w.Flush() }
}

func TestARecordingPlaysBackWhereItHappened(t *testing.T) {
	var file bytes.Buffer
	w, recorder := emptyWorld(t), NewRecorder(&file)
	runner := w.AddAvatar("=Zoë, \"Z\"", world.Person)
	var path []world.Vec
	for tick := range 10 * flushTicks {
		runner.Steer = world.Heading(float64(tick) / 20)
		w.Step()
		recorder.Witness(w)
		path = append(path, runner.Pos)
	}
	recorded, err := trace.Read(&file, trace.Options{}) // with no Flush, as after a crash
	if err != nil || recorded.Frames != len(path) {
		t.Fatalf("got %+v, error %v", recorded, err)
	}
	p, _ := NewPlayer(recorded)
	again := emptyWorld(t)
	for tick, want := range path {
		p.Direct(again)
		again.Step()
		if got := again.Avatars()[0]; got.Pos.Dist(want) > 0.001 || got.Name != runner.Name {
			t.Fatalf("tick %d: %s is at %v, want %v", tick, got.Name, got.Pos, want)
		}
	}
}

func TestAGuestRecordsOnlyItselfAndOnceATick(t *testing.T) {
	var file bytes.Buffer
	recorder := NewRecorder(&file)
	for now := time.Duration(0); now <= time.Second; now += time.Second / 250 {
		recorder.Follow(now, []client.Thing{{Name: "other"}, {Name: "me", Own: true, Pos: world.Vec{X: 180 * now.Seconds()}}})
	}
	recorder.Flush()
	got, err := trace.Read(&file, trace.Options{})
	if err != nil || len(got.Players) != 1 || got.Rows != 61 || math.Abs(got.Cursor().At(30)[0].Vel.X-180) > 0.1 {
		t.Errorf("got %+v, error %v", got, err)
	}
}

type fullDisk struct{ writes int }

var errFull = errors.New("full")

func (d *fullDisk) Write([]byte) (int, error) { d.writes++; return 0, errFull }

func TestAFailedWriteEndsTheRecording(t *testing.T) {
	var disk fullDisk
	w, recorder := emptyWorld(t), NewRecorder(&disk)
	w.AddAvatar("a", world.Person)
	for range 3 * flushTicks {
		recorder.Witness(w)
	}
	if err := recorder.Flush(); !errors.Is(err, errFull) || disk.writes != 1 {
		t.Errorf("got %v after %d writes", err, disk.writes)
	}
}

func TestFitSeekAndLoop(t *testing.T) {
	var rows []trace.Row
	for i := range 101 {
		rows = append(rows, trace.Row{At: time.Duration(i) * time.Second / 10, Player: "a", Pos: world.Vec{X: float64(i)*92 - 7000, Y: 9000}})
	}
	p, w, step := play(t, rows)
	step()
	body := w.Avatars()[0]
	for _, c := range []struct {
		what string
		do   func()
		x    float64
		anew bool
	}{
		{"a step", func() {}, margin + 92.0/60, false},
		{"a seek", func() { p.Seek(5 * time.Second) }, 500, true},
		{"a seek before the start", func() { p.Seek(-time.Hour) }, margin, true},
		{"a seek past the end", func() { p.Seek(time.Hour) }, 1000 - margin, true},
		{"the loop", func() {}, margin, true},
	} {
		life := body.Life
		c.do()
		if step(); body.Pos.Dist(world.Vec{X: c.x, Y: 375}) > 1e-6 || (body.Life != life) != c.anew {
			t.Errorf("after %s: at %v, life %d to %d", c.what, body.Pos, life, body.Life)
		}
	}
	if math.Abs(p.Scale()-0.1) > 1e-9 || p.Position() != 0 {
		t.Errorf("scale %v, position %v", p.Scale(), p.Position())
	}
}

func TestMorePlayersThanAvatarsComeAndGo(t *testing.T) {
	const players = 2 * world.MaxAvatars
	var rows []trace.Row
	for i := range 2 * players {
		rows = append(rows, trace.Row{At: world.Duration(i), Player: fmt.Sprint(i / 2), Pos: world.Vec{X: float64(i), Y: 99}})
	}
	_, w, step := play(t, rows)
	for _, row := range rows {
		step()
		if things := w.Things(nil); len(things) != 1 || w.Body(things[0].ID).Name != row.Player {
			t.Fatalf("want %s alone, got %+v", row.Player, things)
		}
	}
}
