//go:build !js

package demo

import (
	"fmt"
	"math"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/lab/trace"
)

func ofRows(t *testing.T, rows []trace.Row) *Demo {
	made, err := trace.New(rows)
	if err != nil {
		t.Fatal(err)
	}
	start := firstNote(t)
	d, err := OfTrace(made, start.Round.Level, world.ArenaPace, *start.Settings)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADemosTraceShowsAsTheSameDemo(t *testing.T) {
	d, _ := Open(write(t, walk(3)...))
	made, err := d.Trace()
	if err != nil {
		t.Fatal(err)
	}
	again, err := OfTrace(made, d.Level(0), world.ArenaPace, *d.Settings(0))
	if err != nil || again.Frames != d.Frames || again.Scale != 1 || again.Player(0, 5).Name != "Ann" {
		t.Fatalf("got %v", err)
	}
	for _, frame := range []int{179, 0, 61} {
		if got, want := again.Frame(frame).Bodies[0].Pos, d.Frame(frame).Bodies[0].Pos; got.Dist(want) > 0.001 {
			t.Errorf("frame %d: at %v, want %v", frame, got, want)
		}
	}
}

func TestALargeTraceIsCentredAndShrunk(t *testing.T) {
	var rows []trace.Row
	for i := range 101 {
		rows = append(rows, trace.Row{At: time.Duration(i) * time.Second / 10, Player: "a", Pos: world.Vec{X: float64(i)*92 - 7000, Y: 9000}})
	}
	d := ofRows(t, rows)
	for frame, x := range map[int]float64{-9: margin, 1: margin + 92.0/60, 300: 500, 1e6: 1000 - margin} {
		if at := d.Frame(frame).Bodies[0].Pos; at.Dist(world.Vec{X: x, Y: 375}) > 1e-6 || math.Abs(d.Scale-0.1) > 1e-9 {
			t.Errorf("frame %d: at %v, scale %v", frame, at, d.Scale)
		}
	}
}

func TestMorePlayersThanAvatarsComeAndGo(t *testing.T) {
	const players = 2 * world.MaxAvatars
	var rows []trace.Row
	for i := range 2 * players {
		rows = append(rows, trace.Row{At: world.Duration(i), Player: fmt.Sprint(i / 2), Pos: world.Vec{X: float64(i), Y: 99}})
	}
	d := ofRows(t, rows)
	for frame, row := range rows {
		if bodies := d.Frame(frame).Bodies; len(bodies) != 1 || d.Player(bodies[0].ID, frame).Name != row.Player {
			t.Fatalf("want %s alone, got %+v", row.Player, bodies)
		}
	}
}
