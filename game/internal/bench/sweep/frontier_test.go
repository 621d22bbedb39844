package sweep

import (
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/net/lab"
)

func point(bytes float64, nearErrors ...float64) (p Point) {
	for _, near := range nearErrors {
		var r sim.Result
		r.Total, r.NearMeanError = bytes, near
		p.Results = append(p.Results, r)
	}
	return p
}

func TestAFrontierLeavesOutWhatIsBeaten(t *testing.T) {
	frontier := Frontier([]Point{point(400, 1), point(100, 5), point(100, 4), point(200, 4), point(800, 2)}, NearError)
	var got []float64
	for _, p := range frontier {
		got = append(got, p.Mean(Bytes), p.Mean(NearError))
	}
	if !slices.Equal(got, []float64{100, 4, 400, 1}) {
		t.Fatalf("got %v", got)
	}
	if near, ok := lab.At(frontier, Measure(Bytes).Of, 200, Measure(NearError).Of); !ok || math.Abs(near-2) > 1e-9 {
		t.Errorf("at 200 bytes: %v, %v", near, ok)
	}
	if bytes, ok := lab.At(frontier, Measure(NearError).Of, 2, Measure(Bytes).Of); !ok || math.Abs(bytes-200) > 1e-9 {
		t.Errorf("at an error of 2: %v, %v", bytes, ok)
	}
	if _, ok := lab.At(frontier, Measure(Bytes).Of, 99, Measure(NearError).Of); ok {
		t.Error("a frontier reaches beyond its cheapest point")
	}
}

func TestTheIntervalIsStudents(t *testing.T) {
	// The standard error is √0.5, and t for 4 degrees of freedom is 2.776.
	if e := point(1, 1, 2, 3, 4, 5).Estimate(NearError); e.Mean != 3 || math.Abs(e.Margin-1.963) > 0.001 {
		t.Errorf("got %+v", e)
	}
	if e := point(1, 3).Estimate(NearError); e.Mean != 3 || e.Margin != 0 {
		t.Errorf("one seed: %+v", e)
	}
}

func TestSeedsAndSettingsWithNobodyNearAreNotScoredAsPerfect(t *testing.T) {
	named := func(algorithm string, mean float64, p Point) Point {
		for i := range p.Results {
			p.Results[i].MeanError = mean
		}
		p.Setting = Setting{"algo": algorithm}
		return p
	}
	lucky, steady, far := named("sdr", 9, point(100, 0, 0, 6)), named("exact", 2, point(100, 3, 4, 5)), named("pvb", 20, point(100, 0, 0, 0))
	if e := lucky.Estimate(NearError); e.Mean != 6 || e.Margin != 0 {
		t.Errorf("one seed of three gives %+v", e)
	}
	for want, points := range map[string][]Point{
		"both near error and bytes is -algo exact": {lucky, steady},
		"both mean error and bytes is -algo exact": {far, lucky, steady},
		"close call: next is -algo bands":          {steady, named("bands", 2, point(200, 4, 5, 6))},
	} {
		if said := strings.Join(decide(points).lines, " "); !strings.Contains(said, want) {
			t.Errorf("got %q, want %q", said, want)
		}
	}
}

func TestASeedWithNoNearEffectHasNoEffectDelay(t *testing.T) {
	some, none := point(100, 1, 1), point(200, 1, 1)
	some.Setting, none.Setting = Setting{"algo": "sdr"}, Setting{"algo": "exact"}
	for _, p := range []Point{some, none} {
		p.Results[0].InputDelayMS, p.Results[1].InputDelayMS = 77, 77
	}
	some.Results[1].NearEffectDelayMS = 90
	var page, text strings.Builder
	if err := Report([]Point{some, none}).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<td>90<td>77", "<td>-<td>77"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page has no delays %q", want)
		}
	}
	table := NewTable(&text, Sweep{})
	for _, result := range some.Results {
		if err := table.Add(Run{Result: result}); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if at := slices.Index(rows[0], "near_effect_delay_ms"); rows[1][at] != "" || rows[2][at] != "90" {
		t.Errorf("the table has the delays %q and %q", rows[1][at], rows[2][at])
	}
}
