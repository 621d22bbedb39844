package trace

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestOtherLayoutsGiveTheCleanFilesFrames(t *testing.T) {
	_, rows, _ := strings.Cut(clean, "\n")
	wide := func(header string) string {
		return strings.ReplaceAll(table(header, func(r testRow) string {
			return []string{fmt.Sprintf("%g,%g,%g<", r.t(), r.x, r.y), fmt.Sprintf(",%g,%g", r.x, r.y)}[r.id]
		}), "<\n", "")
	}
	numbers := Options{Columns: "t=1,id=2,x=3,y=4"}
	want := frames(mustRead(t, clean, Options{}))
	for text, options := range map[string]Options{
		rows: numbers, clean: numbers, "# 1,2,3,4\nA title\n" + strings.ReplaceAll(rows, ",", "  "): numbers,
		table("t,id,a,b", plainRow):                        {Columns: "x=3,y=b"},
		"t,id,x,y\n" + strings.ReplaceAll(rows, ",", "\t"): {},
		wide(",Home,,Away,\nTime [s],7,,7,"):               {},
		wide("t,ann_x,ann_y,ben.x,ben.y"):                  {},
		wide("t,x1,y1,x2,y2"):                              {},
	} {
		if got := mustRead(t, text, options); !reflect.DeepEqual(frames(got), want) || len(got.Notes) > 0 {
			t.Errorf("%.40q: the frames differ, or there are notes: %q", text, got.Notes)
		}
	}
}

func TestAnEmptyCellIsAGap(t *testing.T) {
	got := mustRead(t, clean+"1,0,NaN,5\n1,1,5,\n,0,1,1\n1,,,\n", Options{})
	if !reflect.DeepEqual(frames(got), frames(mustRead(t, clean, Options{}))) || len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "no position: 3, the first on line 118") {
		t.Errorf("the frames differ, or the notes are %q", got.Notes)
	}
}

func TestFootballTrackingHasTwoColumnsAPlayer(t *testing.T) {
	got, err := Load("testdata/wide.csv", Options{Body: 0.005})
	if err != nil || !slices.Equal(got.Players, []string{"Player7", "Ball", "Player9"}) || got.Rows != 15 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestADividingTrackBecomesTwoPlayers(t *testing.T) {
	got, err := Load("testdata/split_track.csv", Options{Rate: 1, Split: true})
	if err != nil || !slices.Equal(got.Players, []string{"0", "0#2"}) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if last := got.Cursor().At(got.Frames - 1); last[0].Pos.Y != 90 || last[1].Pos.Y != 118 {
		t.Errorf("the branches end at %+v", last)
	}
}

func TestDegreesBecomeMetres(t *testing.T) {
	got := mustRead(t, "t,lat,lon\n0,60,179.99999\n1,60.00001,-179.99999\n", Options{Body: 1})
	if size := got.Max.Sub(got.Min).Scale(1.0 / Body); math.Abs(size.X-1.112) > 0.001 || math.Abs(size.Y-1.112) > 0.001 {
		t.Errorf("it covers %v metres", size)
	}
}

func TestHeightsAreKeptOnRequest(t *testing.T) {
	const jump = "t,x,y,z\n0,0,0,0\n0.2,200,80,100\n"
	if notes := mustRead(t, jump, Options{}).Notes; len(notes) != 1 || !strings.Contains(notes[0], "give -height") {
		t.Errorf("got %q", notes)
	}
	for yUp, want := range map[bool]float64{false: 50, true: 40} {
		got := mustRead(t, jump, Options{Height: true, YUp: yUp})
		if thing := got.Cursor().At(6)[0]; !got.Height || thing.Height != want || math.Abs(thing.Climb-10*want) > 1e-9 {
			t.Errorf("y up %v: %+v", yUp, thing)
		}
	}
}

func TestOtherTickRatesSeeTheSamePath(t *testing.T) {
	got := mustRead(t, "t,x,y\n0,0,0\n1,300,0\n", Options{})
	for _, rate := range []int{20, 64, 128} {
		cursor := got.CursorAt(rate)
		for frame := 1; frame < got.FramesAt(rate); frame++ {
			if thing := cursor.At(frame)[0]; math.Abs(thing.Pos.X-300*float64(frame)/float64(rate)) > 1e-9 || math.Abs(thing.Vel.X-300) > 1e-6 {
				t.Fatalf("at %d Hz, frame %d is %+v", rate, frame, thing)
			}
		}
	}
}
