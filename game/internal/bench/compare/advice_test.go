package compare

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// The drawbacks follow sentences about other algorithms, so they must say whose they are.
func TestDrawbacksNameTheChoice(t *testing.T) {
	costing := func(algorithm reckon.Algorithm, cost float64) candidate {
		c := candidate{setting: Setting{Algorithm: algorithm}}
		c.payload.Add(cost)
		c.jump.Add(cost)
		return c
	}
	text := decision{goal: goal{reference: costing(reckon.EPADR, 1)}, best: crossing{candidate: costing(reckon.Foresight, 2)}}.reasons()
	for _, want := range []string{"With foresight the positions alone take more", "With foresight, copies jump further"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
}

// curve takes points of bytes, near error and mean error; a near error of 0 was never measured.
func curve(a reckon.Algorithm, points ...[3]float64) (c Curve) {
	for _, p := range points {
		c.Points = append(c.Points, Point{Setting{Algorithm: a, Threshold: p[0]}, lab.Score{Rates: measure.Rates{Total: p[0]}, NearMeanError: p[1], NearSeen: p[1] > 0, MeanError: p[2]}})
	}
	return c
}

func TestACostlierChoiceSaysWhatItBuys(t *testing.T) {
	usual := curve(reckon.EPADR, [3]float64{500, 20, 30})
	got := Recommend([]Comparison{{Curves: []Curve{usual, curve(reckon.SDR, [3]float64{400, 12, 34}, [3]float64{540, 8, 24})}}}, 0)
	if want := "for 8% more bytes than the default it has 60% less near error and 20% less mean error"; !strings.Contains(got.Sentence, want) {
		t.Errorf("%q lacks %q", got.Sentence, want)
	}
	random, claim := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`fewest bytes|fewer bytes|cheapest`)
	for range 2000 {
		curves, limit, least := []Curve{usual}, float64(20*random.IntN(2)), 500.0
		for _, a := range []reckon.Algorithm{reckon.SDR, reckon.Foresight} {
			var points [][3]float64
			for range 3 {
				p := [3]float64{400 + 200*random.Float64(), 10 + 20*random.Float64(), 20 + 20*random.Float64()}
				if points = append(points, p); p[1] <= 20 && (p[2] <= 30 || limit > 0) {
					least = min(least, p[0])
				}
			}
			curves = append(curves, curve(a, points...))
		}
		got := Recommend([]Comparison{{Curves: curves}}, limit)
		if costlier := got.WireBytes > least; costlier == claim.MatchString(got.Sentence) || costlier != strings.Contains(got.Sentence, "more bytes than") {
			t.Fatalf("%.0f bytes would do, but: %s", least, got.Sentence)
		}
	}
}

func TestAdviceIsReadOffTheFrontier(t *testing.T) {
	for name, c := range map[string]struct {
		rival Curve
		limit float64
		want  string
		close bool
	}{
		"a step that only just misses":   {curve(reckon.SDR, [3]float64{440, 10, 30.1}, [3]float64{503, 8, 24}), 0, "sdr 440", false},
		"steps on both sides":            {curve(reckon.SDR, [3]float64{400, 12, 34}, [3]float64{540, 8, 20}), 0, "sdr 540", false},
		"far better for a few bytes":     {curve(reckon.SDR, [3]float64{503, 8, 24}), 0, "sdr 503", false},
		"the same under a limit":         {curve(reckon.SDR, [3]float64{503, 8, 24}), 25, "sdr 503", false},
		"better for many bytes":          {curve(reckon.SDR, [3]float64{600, 8, 24}), 0, "epadr 500", false},
		"alike":                          {curve(reckon.SDR, [3]float64{505, 19, 30}), 0, "epadr 500", true},
		"a limit that is just missed":    {curve(reckon.SDR, [3]float64{400, 20.6, 30}), 20.5, "epadr 500", true},
		"a limit is not read in between": {curve(reckon.SDR, [3]float64{300, 24, 30}, [3]float64{700, 2, 5}), 21, "epadr 500", false},
		"nobody was shown near":          {curve(reckon.SDR, [3]float64{100, 0, 25}), 0, "epadr 500", false},
		"nor under a limit":              {curve(reckon.SDR, [3]float64{100, 0, 25}), 1, "epadr 500", false},
	} {
		got := Recommend([]Comparison{{Curves: []Curve{curve(reckon.EPADR, [3]float64{500, 20, 30}), c.rival}}}, c.limit)
		if got.Setting.String() != c.want || got.CloseCall != c.close {
			t.Errorf("%s: %s %s", name, got.Sentence, got.Reasons)
		}
	}
}
