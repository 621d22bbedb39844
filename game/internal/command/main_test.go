package command

import (
	"encoding/json"
	"strings"
	"testing"
)

func runLine(line string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Main(strings.Fields(line), &out, &errs)
	return code, out.String(), errs.String()
}

func TestMistakesGetOneLineThatNamesTheCause(t *testing.T) {
	t.Setenv("DEADRECKON_HOST_DIR", t.TempDir())
	for _, c := range []struct {
		line  string
		code  int
		cause string
	}{
		{"fly", 2, `"fly"`},
		{"-bots 3", 2, "deadreckon play -bots 3"},
		{"sim -rtt 100", 2, "-rtt: it takes a time with its unit"},
		{"sim -loss 10%", 2, "-loss: it takes a plain number"},
		{"sim -clients many", 2, "-clients: it takes a whole number"},
		{"sim -seed -1", 2, "0 or more"},
		{"sim -json=perhaps", 2, "true or false"},
		{"serve -listen 7777", 2, ":7777 every interface"},
		{"serve -listen 127.0.0.1:99999", 2, "65535"},
		{"serve -listen 127.0.0.1:0 -origin games.example", 2, "an origin is"},
		{"serve -listen 127.0.0.1:0 -public 127.0.0.1:x", 2, "the public address"},
		{"play -listen 7777", 2, ":7777 every interface"},
		{"sim -bogus", 2, "-bogus"},
		{"sim extra", 2, `"extra"`},
		{"sim -algo magic", 2, "epadr"},
		{"sim -mode tag", 2, `"tag"`},
		{"sim -pace slow", 2, "arena, paper"},
		{"sim -net awful", 2, "average"},
		{"sim -loss 2", 2, "loss"},
		{"sim -loss NaN", 2, "loss"},
		{"sim -threshold NaN", 2, "threshold"},
		{"sim -threshold -1", 2, "threshold"},
		{"sim -converge -1s", 2, "converge"},
		{"sim -clients 65", 2, "64"},
		{"sim -bots -1", 2, "bots"},
		{"sim -drones 99999", 2, "drones"},
		{"sim -for 0", 2, "-for"},
		{"sim -budget 0", 2, "budget"},
		{"sim -scheduler lottery", 2, "lottery"},
		{"sim -level nowhere", 1, "nowhere"},
		{"sim -scripts no/such/folder", 1, "no/such/folder"},
		{"sim -loss 1", 1, "could not join"},
	} {
		code, stdout, stderr := runLine(c.line)
		if code != c.code || stdout != "" || !strings.Contains(stderr, c.cause) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d, stdout %q, stderr %q; want exit %d and one line with %q", c.line, code, stdout, stderr, c.code, c.cause)
		}
	}
}

func TestNamesMayBeWrittenAsThePapersWriteThem(t *testing.T) {
	code, stdout, stderr := runLine("sim -for 1s -algo SDR -scheduler LLF -mode Teams -pace Paper -net Good")
	if code != 0 || !strings.HasPrefix(stdout, "sdr,") {
		t.Errorf("exit %d: %s%s", code, stdout, stderr)
	}
}

func TestHelpShowsEveryCommandWithAnExample(t *testing.T) {
	code, help, _ := runLine("help")
	for _, c := range commands {
		if code != 0 || !strings.Contains(help, c.example) || !strings.HasPrefix(c.example, strings.TrimSpace("deadreckon "+c.name)) {
			t.Errorf("help (exit %d) lacks an example of %q", code, c.name)
		}
		if code, usage, _ := runLine("help " + c.name); code != 0 || !strings.Contains(usage, "usage: deadreckon") {
			t.Errorf("help %s: exit %d, %q", c.name, code, usage)
		}
	}
	if code, text, _ := runLine("version"); code != 0 || !strings.HasPrefix(text, "deadreckon ") {
		t.Errorf("version: exit %d, %q", code, text)
	}
}

func TestSimPrintsOneObjectWithThePromisedKeys(t *testing.T) {
	code, stdout, stderr := runLine("sim -clients 2 -for 3s -net good -json")
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(stdout), &object); code != 0 || err != nil {
		t.Fatalf("exit %d, %v: %s%s", code, err, stdout, stderr)
	}
	for _, key := range strings.Fields(`mean_error near_mean_error p99_error max_error p99_jump updates_per_s payload_bytes_per_s
		wire_bytes_per_s kills hit_agreement disconnects scheduler.steps scheduler.over_budget_steps scheduler.deferred
		scheduler.completed scheduler.missed_deadlines timing.step_p50_ms timing.step_p99_ms`) {
		holder := object
		if outer, inner, nested := strings.Cut(key, "."); nested {
			holder, key = nil, inner
			if err := json.Unmarshal(object[outer], &holder); err != nil {
				t.Fatal(outer, err)
			}
		}
		if err := json.Unmarshal(holder[key], new(float64)); err != nil {
			t.Errorf("%s is not a number: %v", key, err)
		}
	}
}
