//go:build !js

package command

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"deadreckon/game/internal/bench/sim"
)

func TestLabPredictScoresEachTraceAndItsFlagsRepeatIt(t *testing.T) {
	inTraceFolder(t)
	var result struct {
		Traces     []predictedTrace
		Conditions conditions
	}
	const line = "predict duel.csv -tick-rate 20 -predict NONE,ahead,none -horizons 200ms,50ms"
	printed := labOutput(t, line+" -json")
	if err := json.Unmarshal([]byte(printed), &result); err != nil {
		t.Fatal(err)
	}
	scores := result.Traces[0].Predictors
	if len(scores) != 2 || scores[1].Horizons[1].MS != 200 || !(scores[1].Horizons[1].MeanError < scores[0].Horizons[1].MeanError) {
		t.Fatalf("on a circle, ahead should beat none: %s", printed)
	}
	if again := labOutput(t, "predict duel.csv -json "+strings.Join(result.Conditions.Flags, " ")); again != printed {
		t.Errorf("%v gave %s", result.Conditions.Flags, again)
	}
	if table := labOutput(t, line+" duel.csv"); strings.Count(table, fmt.Sprintf("%.2f (", scores[1].Horizons[1].MeanError)) != 2 {
		t.Errorf("the table lacks a trace:\n%s", table)
	}
}

func TestWhatThePredictFlagAndCommandSay(t *testing.T) {
	inTraceFolder(t)
	for _, c := range []struct {
		line string
		code int
		says string
	}{
		{"lab predict duel.csv", 0, "-tick-rate 20 is fairer"},
		{"lab predict", 2, "needs a trace"},
		{"lab predict duel.csv -predict none,psychic", 2, "none, ahead"},
		{"lab predict duel.csv -horizons 5", 2, "such as 50ms"},
		{"lab predict duel.csv -horizons 0s", 2, "above 0"},
		{"lab predict duel.csv -tick-rate -1", 2, "tick rate"},
		{"lab predict duel.csv -horizons 9s", 1, "longest horizon"},
		{"lab predict missing.csv", 1, "missing.csv"},
		{"lab score duel.csv -algo snapshot -predict ahead", 0, "-predict is ignored by snapshot"},
		{"sim -for 1s -algo snapshot -predict ahead", 0, "-predict is ignored by snapshot"},
		{"sim -predict psychic", 2, "none, ahead"},
	} {
		if code, _, stderr := runLine(c.line); code != c.code || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: exit %d: %s", c.line, code, stderr)
		}
	}
}

func TestThePredictorReachesSimAndSweep(t *testing.T) {
	t.Chdir(t.TempDir())
	const match = " -net average -clients 4 -for 5s"
	if _, _, err := sweepLine(t, "-algo exact,snapshot -predict all -seeds 1 -csv out.csv"+match); err != nil {
		t.Fatal(err)
	}
	all := rows(t, "out.csv")
	if len(all) != 3 || all[1]["predict"] != "ahead" || all[2]["predict"] != "" || all[0]["mean_error"] == all[1]["mean_error"] {
		t.Fatalf("got %v", all)
	}
	var result sim.Result
	_, printed, _ := runLine("sim -json -seed 1 -algo exact -predict ahead" + match)
	if err := json.Unmarshal([]byte(printed), &result); err != nil {
		t.Fatal(err)
	}
	if c := result.Conditions; fmt.Sprint(result.MeanError) != all[1]["mean_error"] || c.Predict != "ahead" || !strings.Contains(strings.Join(c.Flags, " "), "-predict ahead") {
		t.Errorf("the mean error is %v under %+v, and %s in the sweep", result.MeanError, c, all[1]["mean_error"])
	}
}
