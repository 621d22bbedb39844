//go:build unix

package release

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var hold = flag.Bool("hold", false, "add what today's code offers to the released lists")

// holdList fails for each line of a released list that is missing from today's.
func holdList(t *testing.T, name string, today []string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	text, err := os.ReadFile(path)
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if *hold {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, today))))
		err = os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range released {
		if !slices.Contains(today, line) {
			t.Errorf("released, and now gone or changed: %s", line)
		}
	}
}
