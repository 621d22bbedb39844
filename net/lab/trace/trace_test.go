package trace

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"deadreckon/net/reckon"
)

func TestFramesInterpolateAndDifference(t *testing.T) {
	all := frames(mustRead(t, "t,x,y\n0,0,0\n0.1,64,0\n0.2,64,128\n", Options{Body: 32}))
	if len(all) != 13 {
		t.Fatalf("got %d frames, want 13", len(all))
	}
	for frame, want := range map[int][2]reckon.Vec{0: {}, 3: {{X: 30}, {X: 600}}, 7: {{X: 60, Y: 20}, {Y: 1200}}, 12: {{X: 60, Y: 120}, {Y: 1200}}} {
		if got := all[frame][0]; got.Pos.Dist(want[0]) > 1e-9 || got.Vel.Dist(want[1]) > 1e-9 {
			t.Errorf("frame %d: got %+v, want %v", frame, got, want)
		}
	}
}

func TestAbsence(t *testing.T) {
	const dense = "t,x,y\n0,0,0\n0.05,0,0\n0.1,0,0\n"
	for _, c := range []struct {
		name, text    string
		frames, empty int
		life          uint8
	}{
		{"a gap of 0.25 s is bridged", dense + "0.35,0,0\n", 22, 0, 0},
		{"a longer one is not", dense + "0.4,0,0\n", 25, 17, 1},
		{"100 widths a second is running", dense + "0.2,300,0\n", 13, 0, 0},
		{"more is a teleport", dense + "0.2,301,0\n", 13, 5, 1},
		{"a sparse file bridges three steps", "t,x,y\n0,0,0\n0.5,0,0\n1,0,0\n2.5,0,0\n", 151, 0, 0},
		{"and no more", "t,x,y\n0,0,0\n0.5,0,0\n1,0,0\n2.6,0,0\n", 122, 60, 1},
		{"ten years shrink to a second", dense + "315360000,0,0\n315360000.1,9,0\n", 74, 60, 1},
	} {
		all := frames(mustRead(t, c.text, Options{}))
		empty := 0
		for _, things := range all {
			empty += 1 - len(things)
		}
		if life := all[len(all)-1][0].Life; len(all) != c.frames || empty != c.empty || life != c.life {
			t.Errorf("%s: got %d frames, %d empty, life %d", c.name, len(all), empty, life)
		}
	}
}

func TestSeekingGivesTheSameFrames(t *testing.T) {
	trace := mustRead(t, clean+"9,0,5,5\n9.1,0,9,9\n", Options{})
	all, cursor, random := frames(trace), trace.Cursor(), rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		frame := random.IntN(trace.Frames)
		if got := cursor.At(frame); !slices.Equal(got, all[frame]) {
			t.Fatalf("frame %d: got %v, want %v", frame, got, all[frame])
		}
	}
}

func TestNamesStayTextAndComeBack(t *testing.T) {
	names := []string{"=1+1", "+x", "-y", "@z", "'=q", "'tis", `a,"b"`, "Zoë", "#1", "a;=2+5;", "b, @c|'-d", `e;"=f`, "Ann - Ben"}
	var file strings.Builder
	w := NewWriter(&file)
	var rows []Row
	for tick := range 3 {
		for i, name := range names {
			rows = append(rows, Row{time.Duration(tick) * time.Second / 60, name, reckon.Vec{X: float64(100*i + tick), Y: -1.125}})
			w.Write(rows[len(rows)-1])
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	for _, start := range []string{",=", ",+", ",-y", ",@", ";=", ", @", `;""=`} {
		if strings.Contains(file.String(), start) {
			t.Errorf("a field begins with %s", start[1:])
		}
	}
	got := mustRead(t, file.String(), Options{})
	want, err := New(rows)
	if err != nil || !slices.Equal(got.Players, names) || got.Frames != 3 || !reflect.DeepEqual(frames(got), frames(want)) {
		t.Errorf("got %q in %d frames, error %v", got.Players, got.Frames, err)
	}
}

func ExampleRead() {
	const file = "Time;Player;X;Y\n0,0;Zoë;0;0\n0,1;Zoë;6;0\n"
	t, err := Read(strings.NewReader(file), Options{Body: 1.5})
	if err != nil {
		fmt.Println(err)
		return
	}
	thing := t.Cursor().At(3)[0]
	fmt.Println(t.Players[thing.ID], thing.Pos, thing.Vel)
	// Output: Zoë {60 0} {1200 0}
}
