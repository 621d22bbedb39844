package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/game/internal/bench/paper"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

const hostile = `<script>alert("x")</script>`

// circling makes a subject of players on circles of some radius, some way apart.
func circling(players int, radius, apart float64) (Subject, error) {
	var rows []trace.Row
	for step := range 100 {
		for p := range players {
			sin, cos := math.Sincos(float64(step) / 8)
			rows = append(rows, trace.Row{At: time.Duration(step) * 50 * time.Millisecond, Player: fmt.Sprint(hostile, p), Pos: reckon.Vec{X: radius*cos + apart*float64(p), Y: radius * sin}})
		}
	}
	t, err := trace.New(rows)
	if err != nil {
		return Subject{}, err
	}
	comparison, err := compare.Run(t, compare.Setting{}, lab.Setup{})
	return Subject{hostile, t, comparison}, err
}

// checked returns a document's page, once it has found it sound and its plots well formed.
func checked(t *testing.T, d Document) string {
	t.Helper()
	var page strings.Builder
	if err := d.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if bad := regexp.MustCompile(`<script|NaN|Inf\b|ZgotmplZ|%!|src=|url\(|href="[^#d]`).FindString(page.String()); bad != "" {
		t.Errorf("the page has %q", bad)
	}
	for _, plot := range d.Plots {
		var err error
		for decoder := xml.NewDecoder(strings.NewReader(string(plot.SVG()))); err == nil; {
			_, err = decoder.Token()
		}
		if err != io.EOF {
			t.Errorf("%s: %v", plot.Name, err)
		}
	}
	return page.String()
}

func TestTracesOfEveryShape(t *testing.T) {
	var study Study
	for _, shape := range [][3]float64{{2, 100, 50}, {2, 100, 5000}, {1, 100, 0}, {2, 0, 0}} {
		subject, err := circling(int(shape[0]), shape[1], shape[2])
		if err != nil {
			t.Fatal(err)
		}
		study.Subjects = append(study.Subjects, subject)
	}
	page := checked(t, Traces(study))
	usual := study.Subjects[0].Curves[0].Usual()
	for text, want := range map[string]int{
		`aria-label="Mean error against bytes"`: 4, `aria-label="Near error against updates"`: 3, "Nobody comes within": 1, `aria-label="snapshot 50ms: `: 4,
		fmt.Sprintf("</svg>\nepadr"+`<td data-label="Wire B/s">%.0f<td data-label="Near error">%.2f`, usual.Total, usual.NearMeanError): 1,
		`aria-label="Mean error against the whole bill"`: 4,
	} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("%q stands %d times, want %d", text, got, want)
		}
	}
}

func TestPaperShowsEveryClaim(t *testing.T) {
	experiments, err := paper.Run(1, 2, nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := WritePaper(&text, experiments); err != nil {
		t.Fatal(err)
	}
	page := checked(t, Paper(experiments))
	for _, e := range experiments {
		for _, f := range e.Findings {
			if !strings.Contains(page, f.Claim) || !strings.Contains(text.String(), f.Claim) {
				t.Errorf("%q is missing", f.Claim)
			}
		}
	}
	if drawn := strings.Count(page, "<figure"); drawn != 8 {
		t.Errorf("%d paths are drawn, want 8", drawn)
	}
}

func init() {
	for _, name := range []reckon.Algorithm{"mine", "yours"} {
		reckon.Register(reckon.Spec{Name: name})
	}
}

func TestNoTwoCurvesDifferByColourAlone(t *testing.T) {
	subject, err := circling(1, 50, 0)
	if err != nil {
		t.Fatal(err)
	}
	markers := map[string]string{}
	for _, curve := range subject.Curves {
		shape := fmt.Sprint(styleOf(curve.Name).marker)
		if other, taken := markers[shape]; taken {
			t.Errorf("%s has the marker of %s", curve.Name, other)
		}
		markers[shape] = curve.Name
	}
}

func ExamplePaper() {
	experiments, err := paper.Run(1, 2, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, plot := range Paper(experiments).Plots {
		fmt.Println(plot.Name, string(plot.SVG()[:4]))
	}
	// Output:
	// experiment1 <svg
	// experiment2 <svg
	// experiment3 <svg
}

func TestAMeasuredErrorOfZeroIsShown(t *testing.T) {
	var page strings.Builder
	perfect := sim.Result{Algorithm: "epadr"}
	perfect.Total, perfect.Sightings, perfect.NearSightings = 100, 1, 1
	d := Matches("", []sim.Result{perfect})
	if err := d.WriteHTML(&page); err != nil || strings.Count(page.String(), `error">0.00`) != 4 || len(d.Plots) != 1 {
		t.Errorf("the page lacks an error, or its plot: %v", err)
	}
}
