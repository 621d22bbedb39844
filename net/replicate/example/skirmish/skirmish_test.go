package main

import (
	"io"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"deadreckon/net/lab"
)

func run(t *testing.T, flags string) result {
	t.Helper()
	o, err := parseOptions(strings.Fields("-sim -players 16 -net average -for 20s "+flags), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	r, err := simulate(o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestForesightBeatsItsRivalsAtEqualBytesAndHitsCount(t *testing.T) {
	ours := run(t, "-algo foresight -converge 0s")
	var rivals []result
	for _, algorithm := range []string{"exact", "sdr -threshold 0.04"} {
		for _, rate := range []string{"8", "10", "15"} {
			rivals = append(rivals, run(t, "-predict ahead -converge 0s -algo "+algorithm+" -rate "+rate))
		}
	}
	bytes, near := func(r result) float64 { return r.Total }, func(r result) float64 { return r.NearMeanError }
	if best, ok := lab.At(lab.Frontier(rivals, bytes, near), bytes, ours.Total, near); !ok || ours.NearMeanError > 0.7*best {
		t.Errorf("%.3f m against %.3f, at %.0f bytes a second", ours.NearMeanError, best, ours.Total)
	}
	for _, r := range append(rivals, ours) {
		if r.HitsShown < 200 || r.HitAgreement < 0.99 {
			t.Errorf("%.3f of %d hits counted", r.HitAgreement, r.HitsShown)
		}
	}
}

func TestBandsTakeFourNumbers(t *testing.T) {
	if o, err := parseOptions(strings.Fields("-algo bands -bands 0.1/0.2/3/4"), io.Discard); err != nil || o.config.Bands[2].Widths != 3 {
		t.Errorf("got %v and %v", o.config.Bands, err)
	}
	for _, bad := range []string{"1/2/3", "1/2/3/4/5", "1/2/3/0", "wide"} {
		if _, err := parseOptions([]string{"-bands", bad}, io.Discard); err == nil {
			t.Errorf("-bands %s was taken", bad)
		}
	}
}

func TestASeedRepeats(t *testing.T) {
	if a, again, b := run(t, "-players 3"), run(t, "-players 3"), run(t, "-players 3 -seed 2"); a.Summary != again.Summary || a.Total != again.Total || a.Summary == b.Summary {
		t.Errorf("%+v\n%+v\n%+v", a, again, b)
	}
}

func TestWrongFlagsSayWhatIsRight(t *testing.T) {
	for flags, want := range map[string]string{"-algo guess": "foresight", "-net awful": "average", "-players 65": "64", "-sim -players 0": "from 1",
		"-algo sdr -threshold wide": "number", "-predict magic": "ahead", "host:7777": "-join"} {
		if _, err := parseOptions(strings.Fields(flags), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", flags, err)
		}
	}
}

func TestAPillarStopsBodiesAndShots(t *testing.T) {
	from, beyond := pillars[0].Sub(vec{X: 3}), pillars[0].Add(vec{X: 3})
	if at := slide(from, vec{X: 6}, bodyWidth); math.Abs(at.Dist(pillars[0])-pillarRadius-bodyWidth/2) > 1e-9 || canHit(from, beyond) || !canHit(from, from.Add(vec{Y: 3})) {
		t.Errorf("a body gets to %v", at)
	}
}

func TestTheManualQuotesThisGame(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/library.md")
	if err != nil {
		t.Skip("this copy has no manual")
	}
	blocks := regexp.MustCompile("(?s)```go (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	for _, block := range blocks {
		if source, _ := os.ReadFile(block[1]); !strings.Contains(string(source), block[2]) {
			t.Errorf("%s does not have:\n%s", block[1], block[2])
		}
	}
	if len(blocks) < 5 {
		t.Errorf("it has %d quotations", len(blocks))
	}
}
