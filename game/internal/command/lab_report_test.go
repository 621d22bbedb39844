//go:build !js

package command

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"deadreckon/net/reckon"
)

type scored struct {
	Setting string
	Bytes   float64 `json:"total_wire_bytes_per_s"`
	Near    float64 `json:"near_mean_error"`
	Mean    float64 `json:"mean_error"`
	Seen    bool    `json:"near_seen"`
}

type reported struct {
	Recommendation struct {
		scored
		Close             bool `json:"close_call"`
		Sentence, Reasons string
	}
	Traces []struct {
		Curves []struct{ Points, Capped []scored }
	}
	page string
}

func reportOn(t *testing.T, text, flags string) (r reported) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r.html")
	if err := json.Unmarshal([]byte(labOutput(t, "report -json -o "+path+" "+fileOf(t, text)+" "+flags)), &r); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r.page = string(page)
	return r
}

// dodging is two players who run and turn at random, round homes some way apart.
func dodging(apart float64) string {
	random, text := rand.New(rand.NewPCG(1, 2)), "t,id,x,y\n"
	for id := range 2 {
		x, y, heading := 0.0, 0.0, 0.0
		for step := range 400 {
			if random.IntN(8) == 0 {
				heading = math.Atan2(-y, -x) + 4*(random.Float64()-0.5)
			}
			x, y = x+15*math.Cos(heading), y+15*math.Sin(heading)
			text += fmt.Sprintf("%.2f,%d,%.1f,%.1f\n", float64(step)/20, id, x+apart*float64(id), y)
		}
	}
	return text
}

func TestAdviceAgreesWithItsTableOnEverySeed(t *testing.T) {
	algorithms := map[string]bool{}
	for seed := 1; seed <= 3; seed++ {
		r := reportOn(t, dodging(200), fmt.Sprint("-net average -seed ", seed))
		best := r.Recommendation
		if !best.Close {
			algorithms[strings.Fields(best.Setting)[1]] = true
		}
		for _, curve := range r.Traces[0].Curves {
			for _, p := range append(curve.Points, curve.Capped...) {
				if strings.Fields(p.Setting)[1] != strings.Fields(best.Setting)[1] && p.Bytes <= 1.02*best.Bytes && p.Near < 0.7*best.Near && p.Mean <= best.Mean {
					t.Errorf("seed %d: recommended %+v above %+v", seed, best.scored, p)
				}
			}
		}
	}
	if len(algorithms) != 1 {
		t.Errorf("the clear winners are %v", algorithms)
	}
}

func TestATieIsCalledClose(t *testing.T) {
	r := reportOn(t, "t,id,x,y\n0,a,0,0\n0,b,0,90\n5,a,0,0\n5,b,0,90\n", "")
	if !r.Recommendation.Close || !strings.Contains(r.Recommendation.Reasons, "close call") || !strings.Contains(r.page, "close call") {
		t.Errorf("every algorithm is right about players who stand still, but got %+v", r.Recommendation)
	}
}

func TestNobodyNearIsNotAnErrorOfZero(t *testing.T) {
	// A third player is near for a moment, and is gone before news of it can arrive.
	for _, text := range []string{dodging(5000), dodging(5000) + "0,c,20,20\n0.05,c,30,20\n"} {
		r := reportOn(t, text, "-rtt 400ms -error 70")
		if best := r.Recommendation; best.Seen || best.Mean > 70 && !strings.Contains(best.Sentence, "no setting") || strings.Contains(best.Sentence, "near") {
			t.Errorf("got %+v", best)
		}
		if strings.Contains(r.page, `"Near error">0`) || strings.Contains(r.page, "Near error against") {
			t.Error("the page has a near error")
		}
		if printed, _, _ := score(fileOf(t, text), "-rtt", "400ms"); !regexp.MustCompile(`near mean error +none`).MatchString(printed) || strings.Contains(printed, " 0.00\n") {
			t.Errorf("lab score printed %s", printed)
		}
	}
	if printed := labOutput(t, "sim -clients 1 -bots 1 -for 1s -radius 10"); !regexp.MustCompile(`\nepadr( +[\d.]+){5} +- `).MatchString(printed) {
		t.Errorf("lab sim printed %s", printed)
	}
}

func TestLabSimGivesOnlyWhatWasMeasured(t *testing.T) {
	path := filepath.Join(t.TempDir(), "m.html")
	for _, c := range []struct{ flags, printed, cell string }{
		{"-clients 1 -bots 0", `( +-){6}`, `-`},
		{"-clients 8 -bots 0 -level open", `( +[\d.]+){6}`, `[\d.]+`},
	} {
		if printed := labOutput(t, "sim -for 1s -o "+path+" "+c.flags); !regexp.MustCompile(`\nexact( +[\d.]+){5}` + c.printed + `\n`).MatchString(printed) {
			t.Errorf("%s: printed %s", c.flags, printed)
		}
		page, _ := os.ReadFile(path)
		cells := regexp.MustCompile(`data-label="([^"]* error|Delay, ms|p99 jump)">`+c.cell+`\s*<`).FindAll(page, -1)
		if want := 6 * len(reckon.Algorithms()); len(cells) != want {
			t.Errorf("%s: %d cells of the page are %s, want %d", c.flags, len(cells), c.cell, want)
		}
	}
}
