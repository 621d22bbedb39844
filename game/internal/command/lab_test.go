//go:build !js

package command

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
)

// inTraceFolder enters a folder that holds duel.csv, and the same in milliseconds as ms.csv.
func inTraceFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, rate := range map[string]float64{"duel.csv": 1, "ms.csv": 1000} {
		text := "t,id,x,y\n"
		for i := range 200 {
			sin, cos := math.Sincos(float64(i) / 16)
			text += fmt.Sprintf("%.3f,%d,%.1f,%.1f\n", float64(i/2)*0.05*rate, i%2, 100*cos+float64(i%2*99), 100*sin)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func labOutput(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if err := runLab(strings.Fields(line), &out, io.Discard); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out.String()
}

func TestLabScorePrintsTheKeysThatScriptsUse(t *testing.T) {
	inTraceFolder(t)
	printed := labOutput(t, "score duel.csv -json")
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(printed), &object); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"updates", "updates_per_s", "payload_bytes_per_s", "mean_error", "near_mean_error", "p99_error", "bands",
		"wire_bytes_per_s", "up_wire_bytes_per_s", "total_wire_bytes_per_s", "bill", "aligned_error", "conditions"} {
		if value := string(object[key]); value == "" || value == "0" {
			t.Errorf("%s is %q", key, value)
		}
	}
	if labOutput(t, "score -json -ms ms.csv") != printed {
		t.Error("milliseconds give another score")
	}
	for _, flags := range []string{"-algo sdr", "-threshold 9", "-scale 2", "-converge 0", "-body 60", "-radius 99", "-net poor", "-rtt 80ms", "-rate 2", "-tick-rate 20", "-settle 0", "-capacity 300", "-net mobile"} {
		if labOutput(t, "score duel.csv -json "+flags) == printed {
			t.Errorf("%s changes nothing", flags)
		}
	}
	if table := labOutput(t, "score duel.csv"); !strings.Contains(table, string(object["updates"])) {
		t.Errorf("the table lacks the updates:\n%s", table)
	}
}

func TestLabReportRecommendsWhatScoreConfirms(t *testing.T) {
	inTraceFolder(t)
	type figures struct {
		Setting string
		Bytes   float64 `json:"payload_bytes_per_s"`
	}
	var report struct{ Recommendation figures }
	var score figures
	json.Unmarshal([]byte(labOutput(t, "report duel.csv -body 45 -o r.html -plots plots -error 4 -json")), &report)
	json.Unmarshal([]byte(labOutput(t, "score duel.csv -body 45 -json "+report.Recommendation.Setting)), &score)
	page, _ := os.ReadFile("r.html")
	plots, _ := filepath.Glob("plots/*.svg")
	if score.Bytes == 0 || score.Bytes != report.Recommendation.Bytes || !strings.Contains(string(page), report.Recommendation.Setting+" -body 45") || len(plots) != 3 {
		t.Errorf("recommended %+v, scored %+v, plots %v", report.Recommendation, score, plots)
	}
	var warnings strings.Builder
	if err := runSim(strings.Fields("-clients 1 -bots 0 -for 1s "+report.Recommendation.Setting), io.Discard, &warnings); err != nil || warnings.Len() > 0 {
		t.Errorf("sim does not take %s: %v %s", report.Recommendation.Setting, err, &warnings)
	}
}

func TestAnIgnoredParameterIsWarnedOf(t *testing.T) {
	inTraceFolder(t)
	var stderr strings.Builder
	if err := runLab(strings.Fields("score duel.csv -algo fixed -threshold 9 -radius 99"), io.Discard, &stderr); err != nil ||
		!strings.Contains(stderr.String(), "-threshold is ignored by fixed") || strings.Contains(stderr.String(), "radius") {
		t.Errorf("got %v, and %q", err, &stderr)
	}
}

func TestLabSimGivesWhatSimDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	type figures struct {
		Algorithm string
		Error     float64 `json:"mean_error"`
		Bytes     float64 `json:"wire_bytes_per_s"`
	}
	const match = "-clients 2 -bots 1 -for 2s -net good -json"
	var all struct{ Matches []figures }
	json.Unmarshal([]byte(labOutput(t, "sim -o m.html "+match)), &all)
	var printed bytes.Buffer
	var one figures
	if err := runSim(strings.Fields("-algo foresight "+match), &printed, io.Discard); err != nil {
		t.Fatal(err)
	}
	json.Unmarshal(printed.Bytes(), &one)
	page, _ := os.ReadFile("m.html")
	if !slices.Contains(all.Matches, one) || !strings.Contains(string(page), fmt.Sprintf(`"Mean error">%.2f`, one.Error)) {
		t.Errorf("%+v is not among %+v, or not on the page", one, all.Matches)
	}
}

func TestLabNamesEachMistake(t *testing.T) {
	inTraceFolder(t)
	if err := os.Link("duel.csv", "link.html"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line, cause string
		code        int
	}{
		{"", "needs a command", 2},
		{"scores", `"scores"`, 2},
		{"score", "one trace file", 2},
		{"score duel.csv -algo best", `"best"`, 2},
		{"score duel.csv -algo exact", "sim", 2},
		{"score duel.csv -rate 61", "-rate", 2},
		{"score duel.csv -tick-rate -1", "tick", 2},
		{"score duel.csv -body 0", "-body", 2},
		{"score duel.csv -threshold NaN", "threshold", 2},
		{"score duel.csv -net awful", "awful", 2},
		{"score duel.csv -loss 5", "loss", 2},
		{"score none.csv", "none.csv", 1},
		{"score ms.csv", "-ms", 1},
		{"report duel.csv -o ms.csv", "would replace", 2},
		{"report duel.csv -o none/r.html", "folder is missing", 1},
		{"report duel.csv -o link.html", "is the input", 1},
		{"report duel.csv -plots duel.csv", "duel.csv", 1},
		{"sim -algo sdr", "every algorithm", 2},
		{"paper -seeds 1", "-seeds", 2},
	} {
		err := runLab(strings.Fields(c.line), io.Discard, io.Discard)
		if cli.ExitCode(err) != c.code || !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("lab %s: got status %d, %v", c.line, cli.ExitCode(err), err)
		}
	}
}

func TestAPlotSparesAnInputLinkedUnderItsName(t *testing.T) {
	inTraceFolder(t)
	before, _ := os.ReadFile("duel.csv")
	if err := os.Symlink("duel.csv", "trace1-paths.svg"); err != nil {
		t.Fatal(err)
	}
	labOutput(t, "report duel.csv -plots .")
	after, _ := os.ReadFile("duel.csv")
	if _, err := os.Stat("trace1-paths.1.svg"); err != nil || !bytes.Equal(before, after) {
		t.Errorf("the input has changed, or the plot is missing: %v", err)
	}
}

func TestADemoScoresLikeItsTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := runSim(strings.Fields("-clients 2 -bots 1 -for 5s -demo m.demo -record m.csv"), io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	var fromDemo, fromTrace struct {
		Seconds float64 `json:"pair_seconds"`
		Error   float64 `json:"mean_error"`
	}
	json.Unmarshal([]byte(labOutput(t, "score m.demo -json")), &fromDemo)
	json.Unmarshal([]byte(labOutput(t, "score m.csv -json")), &fromTrace)
	if fromDemo.Seconds == 0 || math.Abs(fromDemo.Seconds/fromTrace.Seconds-1) > 0.02 || math.Abs(fromDemo.Error/fromTrace.Error-1) > 0.1 {
		t.Errorf("the demo gives %+v, and the trace %+v", fromDemo, fromTrace)
	}
}
