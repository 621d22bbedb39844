//go:build unix

package release

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheManualsProgramsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("links two programs")
	}
	for line, want := range map[string]string{
		"./testdata/programs/library":                                          "the host says welcome\nthing 1 rests 5.0 m east and 1.0 m up\n",
		"./testdata/programs/algorithm sim -algo eager -haste 8 -for 1s -json": `"algorithm": "eager"`,
	} {
		printed, err := exec.CommandContext(t.Context(), "go", strings.Fields("run "+line)...).CombinedOutput()
		if err != nil || !strings.Contains(string(printed), want) {
			t.Errorf("%s: %v, and printed:\n%s", line, err, printed)
		}
	}
}
