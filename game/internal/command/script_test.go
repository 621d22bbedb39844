//go:build !js

package command

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"deadreckon/game/internal/cli"
)

func TestScriptCommand(t *testing.T) {
	const demo = "../../behavior/yhvml/testdata/run/demo.yhv"
	write := func(source string) string {
		path := filepath.Join(t.TempDir(), "own.yhv")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	walker := write(`entity Walker { behavior Go on input("use") { vec from = pos; steer(vec(0, 1)); wait(100); print(pos - from); } }`)
	kinds := write(strings.ReplaceAll("entity Turret {?} entity Gate {? behavior C on collision { setActive(false); } } entity BigPickup {?}"+
		"entity Brute {?} drone Wasp {?} hazard Lava {?} entity Other {?}", "?", " behavior B on start { print(species); } "))
	inUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`entity A { behavior B on start { print("café"); } }`)
	faulty := write("entity A { behavior B on start { print(1 / 0); } }\nentity C { behavior D on clock(50) { print(\"on\"); } }")
	for _, test := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{[]string{demo, "-steps", "10"}, 0, "0 A1\n1 B1\n2 C1\n2 D1\n3 B2\n", ""},
		{[]string{"-steps", "2", demo}, 0, "0 A1\n1 B1\n", ""},
		{[]string{"../../behavior/yhvml/testdata/run/guard.yhv", "-steps", "100"}, 0, "19 fleeing\n", ""},
		{[]string{walker, "-input", "4:use"}, 0, "10 (0, 18)\n", ""},
		{[]string{walker, "-describe"}, 0, "behavior   trigger       class         steps    SubBehSet\nWalker.Go  input(\"use\")  presentation  learned  Go\n", ""},
		{[]string{faulty, "-steps", "4"}, 1, "3 on\n", "own.yhv:1:42: A.B: division by zero (step 0)"},
		{[]string{write("entity A { int a = b; int c = d; }")}, 1, "", "own.yhv:1:31: unknown name d"},
		{[]string{write("entity A { behavior B on start { print(\"caf\xe9\"); } }")}, 0, "0 caf\uFFFD\n", "own.yhv:1:40: warning: this text is not UTF-8"},
		{[]string{write(inUTF16)}, 0, "0 café\n", ""},
		{[]string{write("")}, 1, "", "no entity"},
		{[]string{"absent.yhv"}, 1, "", "absent.yhv"},
		{[]string{demo, "-input", "4:jump"}, 2, "", `no input "jump"`},
		{[]string{demo, "-steps", "-1"}, 2, "", "negative"},
		{[]string{write("entity A { behavior B on start { print(\"\x1b[2Ja\\tb\"); fail(\"\x1b]0;c\"); } }")}, 1, "0  [2Ja\tb\n", "A.B:  ]0;c"},
		{[]string{kinds, "-steps", "1"}, 0, "0 turret\n0 door\n0 pickup\n0 brute\n0 wasp\n0 hazard\n0 avatar\n", ""},
		{[]string{write("entity Gun { behavior B on start { print(species); } }"), "-as", "turret"}, 0, "0 turret\n", ""},
		{[]string{write(`mode M { goal = 1; bots = 1; behavior B(entity who) on join { announce("Hi", ""); addScore(who, 1); } }`)}, 0,
			"0 [announced] Hi\n0 [round over] Bot 1 wins\n", ""},
		{[]string{demo, "-as", "fish"}, 2, "", "choose bot"},
		{nil, 2, "", "one .yhv file"},
	} {
		var stdout, stderr strings.Builder
		err := runScript(test.args, &stdout, &stderr)
		if said := stderr.String() + fmt.Sprint(err); cli.ExitCode(err) != test.code || stdout.String() != test.stdout || !strings.Contains(said, test.stderr) {
			t.Errorf("%q: printed %q and %q", test.args, stdout.String(), said)
		}
	}
}

func TestAFaultIsPrintedOnceAndCounted(t *testing.T) {
	t.Chdir(t.TempDir())
	source := "entity A {\nbehavior B on clock(50) { fail(\"at \" + round(now())); }\nbehavior C on start { wait(500); fail(\"late\"); }\n}"
	if err := os.WriteFile("a.yhv", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := runScript([]string{"a.yhv", "-steps", "61"}, &out, &out)
	const want = "a.yhv:2:27: A.B: at 50 (step 3)\na.yhv:3:34: A.C: late (step 30)\na.yhv:2:27: 20 faults in all\n"
	if out.String() != want || !strings.HasSuffix(fmt.Sprint(err), "faults: 21") {
		t.Errorf("printed %q, and then %v", &out, err)
	}
}
