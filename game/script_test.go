package game

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScriptCommand(t *testing.T) {
	const demo = "behavior/yhvml/testdata/run/demo.yhv"
	write := func(source string) string {
		path := filepath.Join(t.TempDir(), "own.yhv")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	walker := write(`entity Walker { behavior Go on input("use") { vec from = pos; steer(vec(0, 1)); wait(100); print(pos - from); } }`)
	faulty := write("entity A { behavior B on start { print(1 / 0); } }\nentity C { behavior D on clock(50) { print(\"on\"); } }")
	for _, test := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{[]string{demo, "-steps", "10"}, 0, "0 A1\n1 B1\n2 C1\n2 D1\n3 B2\n", ""},
		{[]string{"-steps", "2", demo}, 0, "0 A1\n1 B1\n", ""},
		{[]string{"behavior/yhvml/testdata/run/guard.yhv", "-steps", "100"}, 0, "19 fleeing\n", ""},
		{[]string{walker, "-input", "4:use"}, 0, "10 (0, 18)\n", ""},
		{[]string{walker, "-describe"}, 0, "behavior   trigger       class         steps    SubBehSet\nWalker.Go  input(\"use\")  presentation  learned  Go\n", ""},
		{[]string{faulty, "-steps", "4"}, 1, "3 on\n", "own.yhv:1:42: A.B: division by zero (step 0)"},
		{[]string{write("entity A { int a = b; int c = d; }")}, 1, "", "own.yhv:1:31: unknown name d"},
		{[]string{write("")}, 1, "", "no entity"},
		{[]string{"absent.yhv"}, 1, "", "absent.yhv"},
		{[]string{demo, "-input", "4:jump"}, 2, "", `no input "jump"`},
		{[]string{demo, "-steps", "-1"}, 2, "", "negative"},
		{nil, 2, "", "one .yhv file"},
	} {
		var stdout, stderr strings.Builder
		err := Script(test.args, &stdout, &stderr)
		if said := stderr.String() + fmt.Sprint(err); ExitCode(err) != test.code || stdout.String() != test.stdout || !strings.Contains(said, test.stderr) {
			t.Errorf("%q: printed %q and %q", test.args, stdout.String(), said)
		}
	}
}
