//go:build unix

package release

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record today's figures of sim")

// TestFigures lets a refactoring prove that it changed no figure. It is no
// promise: a change that is meant to move them records them again with -update.
func TestFigures(t *testing.T) {
	if runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("recorded on amd64, and floats differ between machines")
	}
	const path = "testdata/figures.jsonl"
	type figures map[string]json.RawMessage
	var recorded, today []string
	if text, err := os.ReadFile(path); err == nil {
		recorded = slices.Collect(strings.Lines(string(text)))
	}
	for _, algorithm := range strings.Fields("epadr sdr sdr2 bands pvb fixed snapshot exact foresight") {
		for _, mode := range []string{"deathmatch", "teams", "horde"} {
			for seed, network := range []string{"good", "average", "poor"} {
				line := fmt.Sprintf("sim -json -clients 3 -for 6s -algo %s -mode %s -net %s -seed %d", algorithm, mode, network, seed+1)
				var got, want figures
				decode(t, run(t, line), &got)
				maps.DeleteFunc(got, func(key string, _ json.RawMessage) bool { return key == "timing" || key == "conditions" })
				compact, _ := json.Marshal(got)
				if today = append(today, string(compact)+"\n"); *update {
					continue
				}
				decode(t, compact, &got)
				decode(t, []byte(recorded[len(today)-1]), &want)
				for key, value := range want {
					if !same(got[key], value) {
						t.Errorf("%s: %s is %s, and was %s", line, key, got[key], value)
					}
				}
			}
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(today, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// same compares two JSON values. Numbers may differ by the rounding of another order of operations.
func same(a, b json.RawMessage) bool {
	x, errA := strconv.ParseFloat(string(a), 64)
	y, errB := strconv.ParseFloat(string(b), 64)
	return string(a) == string(b) || errA == nil && errB == nil && math.Abs(x-y) <= 1e-12*math.Abs(y)
}
