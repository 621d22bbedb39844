//go:build !js

package game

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
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/levels"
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

func runLab(t *testing.T, line string) string {
	t.Helper()
	var out strings.Builder
	if err := Lab(strings.Fields(line), &out, io.Discard); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out.String()
}

func TestLabScorePrintsTheKeysThatScriptsUse(t *testing.T) {
	inTraceFolder(t)
	printed := runLab(t, "score duel.csv -json")
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(printed), &object); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{"updates", "updates_per_s", "payload_bytes_per_s", "mean_error", "near_mean_error", "p99_error", "bands"} {
		if value := string(object[key]); value == "" || value == "0" {
			t.Errorf("%s is %q", key, value)
		}
	}
	if runLab(t, "score -json -ms ms.csv") != printed {
		t.Error("milliseconds give another score")
	}
	for _, flags := range []string{"-algo sdr", "-threshold 9", "-scale 2", "-converge 0", "-body 60", "-radius 99", "-net poor", "-rtt 80ms"} {
		if runLab(t, "score duel.csv -json "+flags) == printed {
			t.Errorf("%s changes nothing", flags)
		}
	}
	if table := runLab(t, "score duel.csv"); !strings.Contains(table, string(object["updates"])) {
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
	json.Unmarshal([]byte(runLab(t, "report duel.csv -o r.html -plots plots -error 4 -json")), &report)
	json.Unmarshal([]byte(runLab(t, "score duel.csv -json "+report.Recommendation.Setting)), &score)
	page, _ := os.ReadFile("r.html")
	plots, _ := filepath.Glob("plots/*.svg")
	if score.Bytes == 0 || score.Bytes != report.Recommendation.Bytes || !strings.Contains(string(page), report.Recommendation.Setting) || len(plots) != 3 {
		t.Errorf("recommended %+v, scored %+v, plots %v", report.Recommendation, score, plots)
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
	json.Unmarshal([]byte(runLab(t, "sim -o m.html "+match)), &all)
	var printed bytes.Buffer
	var one figures
	if err := Sim(strings.Fields("-algo foresight "+match), &printed, io.Discard); err != nil {
		t.Fatal(err)
	}
	json.Unmarshal(printed.Bytes(), &one)
	page, _ := os.ReadFile("m.html")
	if !slices.Contains(all.Matches, one) || !strings.Contains(string(page), fmt.Sprintf("<td>%.2f", one.Error)) {
		t.Errorf("%+v is not among %+v, or not on the page", one, all.Matches)
	}
}

func TestLabNamesEachMistake(t *testing.T) {
	inTraceFolder(t)
	for _, c := range []struct {
		line, cause string
		code        int
	}{
		{"", "needs a command", 2},
		{"scores", `"scores"`, 2},
		{"score", "one trace file", 2},
		{"score duel.csv -algo best", `"best"`, 2},
		{"score duel.csv -algo exact", "sim", 2},
		{"score duel.csv -algo fixed -threshold 9", "-interval", 2},
		{"score duel.csv -body 0", "-body", 2},
		{"score duel.csv -threshold NaN", "threshold", 2},
		{"score duel.csv -net awful", "awful", 2},
		{"score duel.csv -loss 5", "loss", 2},
		{"score none.csv", "none.csv", 1},
		{"score ms.csv", "-ms", 1},
		{"report duel.csv -o ms.csv", "would replace", 2},
		{"report duel.csv -o none/r.html", "no folder", 1},
		{"sim -algo sdr", "every algorithm", 2},
		{"paper -seeds 1", "-seeds", 2},
	} {
		err := Lab(strings.Fields(c.line), io.Discard, io.Discard)
		if ExitCode(err) != c.code || !strings.Contains(fmt.Sprint(err), c.cause) {
			t.Errorf("lab %s: got status %d, %v", c.line, ExitCode(err), err)
		}
	}
}

func TestProgressShowsOnlyOnLongRuns(t *testing.T) {
	var out strings.Builder
	p := newProgress(&out, "task")
	for _, seconds := range []float64{0.5, 2, 3} {
		p.now = func() time.Time { return p.start.Add(time.Duration(seconds * float64(time.Second))) }
		p.show(seconds / 10.5)
	}
	if want := "task: 19%, about 9s left\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestRecordingDestroysNothing(t *testing.T) {
	inTraceFolder(t)
	level, _ := levels.Builtin("open")
	w := world.New(level, world.Rules{}, 0, 1)
	w.AddAvatar("Zoë", world.Person)
	record := func(path string, ticks int) (string, error) {
		hooks, err := (&tapeFlags{record: path}).open(false, io.Discard)
		if err == nil {
			for range ticks {
				hooks.witness(w)
			}
			err = hooks.close()
		}
		text, _ := os.ReadFile(path)
		return string(text), err
	}
	if text, err := record("duel.csv", 0); err != nil || strings.Count(text, "\n") != 201 {
		t.Errorf("a match that never began changed the file: %v", err)
	}
	if text, err := record("duel.csv", 3); err != nil || strings.Count(text, "\n") != 4 || !strings.Contains(text, "\n0.033333,Zoë,") {
		t.Errorf("got %q, %v", text, err)
	}
	record("duel.csv", 2)
	for path, lines := range map[string]int{"duel.1.csv": 201, "duel.2.csv": 4, "duel.csv": 3} {
		if text, _ := os.ReadFile(path); strings.Count(string(text), "\n") != lines {
			t.Errorf("%s does not have its %d lines", path, lines)
		}
	}
	os.WriteFile("notes.txt", []byte("mine"), 0o666)
	if text, err := record("notes.txt", 3); err == nil || text != "mine" {
		t.Errorf("got %q, %v", text, err)
	}
	record("new.csv", 0)
	if _, err := os.Stat("new.csv"); err == nil {
		t.Error("an empty recording was left behind")
	}
}
