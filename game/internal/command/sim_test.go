//go:build !js

package command

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/net/lab"
	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

func simOutput(t *testing.T, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if err := runSim(args, &out, &errs); err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return out.String(), errs.String()
}

func measured(t *testing.T, line string) (r sim.Result) {
	t.Helper()
	stdout, _ := simOutput(t, strings.Fields(line+" -json")...)
	if err := json.Unmarshal([]byte(stdout), &r); err != nil {
		t.Fatal(err)
	}
	r.Timing = sim.Timing{}
	return r
}

func TestAResultSaysHowToRepeatIt(t *testing.T) {
	first := measured(t, "-clients 3 -for 3s -pilot twitch -algo snapshot -interval 100ms -mode teams -level warren -net mobile -loss 0.05 -seed 9")
	if again := measured(t, strings.Join(first.Conditions.Flags, " ")); !reflect.DeepEqual(first, again) {
		t.Errorf("%+v\nwas repeated as\n%+v", first, again)
	}
	if c := first.Conditions; c.Parameters["interval"] != 0.1 || c.Network.Loss != 0.05 || c.Seed != 9 || c.Level != "warren" || c.Pilot != "twitch" {
		t.Errorf("got %+v", c)
	}
}

func TestTheBillAndTheHitsAddUp(t *testing.T) {
	r := measured(t, "-clients 8 -for 20s -net poor")
	items, refused := 0.0, 0
	for _, bytes := range r.Bill {
		items += bytes
	}
	for _, count := range r.HitsRefused {
		refused += count
	}
	if math.Abs(items-r.Total) > 1e-6 || math.Abs(r.Down+r.Up-r.Total) > 1e-6 || r.Up == 0 {
		t.Errorf("the items add up to %v, in %+v", items, r.Rates)
	}
	if counted := math.Round(r.RawHitAgreement * float64(r.RawHitsShown)); refused == 0 || int(counted)+refused != r.RawHitsShown || r.RawHitAgreement >= r.HitAgreement {
		t.Errorf("got %+v", r.Hits)
	}
}

func TestTheWarmUpIsNotMeasured(t *testing.T) {
	r := measured(t, "-clients 32 -for 1ns -net good")
	for _, p := range r.Players {
		if p != (sim.Score{Name: p.Name}) {
			t.Errorf("in one tick: %+v", p)
		}
	}
	if r.RawHitsShown > 0 || r.HitsShown > 0 {
		t.Errorf("in one tick: %+v", r.Hits)
	}
	if stdout, _ := simOutput(t, "-for", "1ns"); !strings.Contains(stdout, "none was shown") || strings.Contains(stdout, "%") {
		t.Errorf("printed %s", stdout)
	}
}

func TestInterpolationIsLateButTrue(t *testing.T) {
	r := measured(t, "-clients 4 -for 10s -net average -algo snapshot")
	if r.AlignedError > r.MeanError/5 || r.ShownDelayMS < 100 || r.ShownDelayMS > 220 {
		t.Errorf("got %+v", r.Summary)
	}
}

func TestOnlyANarrowLinkHasAQueue(t *testing.T) {
	if wide, narrow := measured(t, "-for 3s -net good"), measured(t, "-for 3s -net good -capacity 1000"); wide.QueueP95MS != 0 || narrow.QueueP95MS == 0 {
		t.Errorf("waits of %v and %v ms", wide.QueueP95MS, narrow.QueueP95MS)
	}
}

func TestBotsPlayAloneAndScoresOutlastRounds(t *testing.T) {
	r := measured(t, "-clients 0 -bots 6 -for 2m -goal 3")
	kills := 0
	for _, p := range r.Players {
		kills += p.Kills
	}
	if len(r.Players) != 6 || r.Rounds < 2 || kills < 3*r.Rounds || kills > r.Kills || r.Players[0].Score < r.Players[5].Score {
		t.Errorf("%d rounds and %d kills, by %+v", r.Rounds, r.Kills, r.Players)
	}
}

func TestScriptsPrintWithTheMatchsTime(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("talker.yhv", []byte(`entity Talker { behavior Talk on start { wait(1500); print("hello"); } }`), 0o666)
	if _, stderr := simOutput(t, strings.Fields("-clients 0 -bots 1 -for 2s -scripts . -skill Talker")...); !strings.HasPrefix(stderr, "0:01.5") || !strings.Contains(stderr, "hello") {
		t.Errorf("printed %q", stderr)
	}
}

// The hardest of four recordings of real players needs 4.14 updates a second.
func TestTwitchIsHarderToPredictThanRealPlayers(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, clients := range []string{"4", "16"} {
		simOutput(t, "-pilot", "twitch", "-bots", "0", "-for", "20s", "-clients", clients, "-record", "match.csv")
		recorded, err := trace.Load("match.csv", trace.Options{})
		if err != nil {
			t.Fatal(err)
		}
		config := reckon.DefaultConfig(reckon.SDR)
		config.Threshold = trace.Body
		score, err := lab.Measure(recorded, config, lab.Setup{})
		if err != nil || score.UpdatesPerSecond < 4.2 || recorded.Frames != 1200 {
			t.Errorf("%s clients: %.2f updates a second in %d frames, %v", clients, score.UpdatesPerSecond, recorded.Frames, err)
		}
	}
}

func TestAnErrorThatWasNotMeasuredIsNotPrintedAsNone(t *testing.T) {
	for bots, want := range map[string]string{"0": "not measured", "1": "nobody came near"} {
		line := "-clients 1 -for 1s -bots " + bots
		stdout, _ := simOutput(t, strings.Fields(line)...)
		if r := measured(t, line); !strings.Contains(stdout, want) || r.NearSightings != 0 || (r.Sightings == 0) != (bots == "0") {
			t.Errorf("%s: %+v is printed as %s", line, r.Summary, stdout)
		}
	}
}
