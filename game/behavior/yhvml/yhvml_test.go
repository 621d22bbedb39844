package yhvml

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"deadreckon/game/behavior"
)

// show is one of each entity of a source, running.
type show struct {
	*behavior.Runtime
	program *Program
	prints  []string // each behind its step
	faults  []behavior.Fault
}

func open(source []byte, budget behavior.Units, builtins ...Builtin) (s *show, err error) {
	s = &show{}
	s.program, err = Compile("test.yhv", source, Environment{Builtins: builtins, Print: func(_ *behavior.Task, text string) {
		s.prints = append(s.prints, fmt.Sprint(s.Stats().Steps, " ", text))
	}})
	if err != nil {
		return nil, err
	}
	s.Runtime = behavior.New(behavior.Config{Budget: budget, OnFault: func(f behavior.Fault) { s.faults = append(s.faults, f) }})
	for _, e := range s.program.Entities {
		s.Spawn(e.Kind, e.Kind.Name(), nil)
	}
	return s, nil
}

func mustOpen(t testing.TB, source string, budget behavior.Units, builtins ...Builtin) *show {
	t.Helper()
	s, err := open([]byte(source), budget, builtins...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *show) steps(n int) *show {
	for range n {
		s.Step()
	}
	return s
}

func samples(t testing.TB, pattern string) map[string]string {
	paths, _ := filepath.Glob(filepath.Join("testdata", pattern, "*.yhv"))
	found := map[string]string{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		found[filepath.Base(path)] = string(source)
	}
	if len(found) == 0 {
		t.Fatal("no samples")
	}
	return found
}

// expectMarks checks that just the lines marked "//! text" have a complaint, and that it has that text.
func expectMarks(t *testing.T, source string, complaints map[int][]string) {
	t.Helper()
	for i, line := range strings.Split(source, "\n") {
		_, want, marked := strings.Cut(line, "//! ")
		got := complaints[i+1]
		if marked != (len(got) == 1) || len(got) > 1 || marked && !strings.Contains(got[0], want) {
			t.Errorf("line %d: %s\ngot %q", i+1, line, got)
		}
	}
}

// A file's "//> " comments are what it prints in two seconds, and its "//! " ones its faults.
func TestRun(t *testing.T) {
	for name, source := range samples(t, "run") {
		t.Run(name, func(t *testing.T) {
			s := mustOpen(t, source, 0).steps(120)
			var want []string
			for line := range strings.Lines(source) {
				if _, printed, ok := strings.Cut(strings.TrimSpace(line), "//> "); ok {
					want = append(want, printed)
				}
			}
			number := func(text string) int { n, _ := strconv.Atoi(strings.Fields(text)[0]); return n }
			slices.SortStableFunc(want, func(a, b string) int { return number(a) - number(b) })
			if !slices.Equal(s.prints, want) {
				t.Errorf("printed\n%s\nwant\n%s", strings.Join(s.prints, "\n"), strings.Join(want, "\n"))
			}
			faults := map[int][]string{}
			for _, f := range s.faults {
				line := number(strings.Split(f.Place, ":")[1])
				faults[line] = append(faults[line], f.Error())
			}
			expectMarks(t, source, faults)
		})
	}
}

func TestErrors(t *testing.T) {
	for name, source := range samples(t, "errors") {
		t.Run(name, func(t *testing.T) {
			_, err := open([]byte(source), 0)
			list, _ := errors.AsType[Errors](err)
			found := map[int][]string{}
			for _, e := range list {
				found[e.Line] = append(found[e.Line], e.Message)
			}
			expectMarks(t, source, found)
		})
	}
}

func TestBadScriptsStayWithinABudget(t *testing.T) {
	source := samples(t, "run")["faults.yhv"]
	free, bound := mustOpen(t, source, 0).steps(120), mustOpen(t, source, 100_000).steps(120)
	if over := bound.Stats().OverBudgetSteps; over > 1 || len(bound.faults) != len(free.faults) || !slices.Contains(bound.prints, "114 still here") {
		t.Errorf("%d steps over budget, %d faults of %d, printed %q", over, len(bound.faults), len(free.faults), bound.prints)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const source = "// Zoë’s bot\nentity Zoë {\n\tbehaviour Go on start {\u00a0print(\"café\"); } // …\n}"
	in := func(e encoding.Encoding) []byte {
		encoded, err := e.NewEncoder().Bytes([]byte(source))
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for name, saved := range map[string][]byte{
		"BOM":      in(unicode.UTF8BOM),
		"CRLF":     []byte(strings.ReplaceAll(source, "\n", "\r\n")),
		"CR":       []byte(strings.ReplaceAll(source, "\n", "\r")),
		"UTF-16":   in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE": in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	} {
		if s, err := open(saved, 0); err != nil || !slices.Equal(s.steps(1).prints, []string{"0 café"}) || s.program.Warnings != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		_, err := open(in(unicode.UTF16(order, unicode.IgnoreBOM)), 0)
		if want := "test.yhv:1:1: the file has NUL bytes, as UTF-16 with no byte order mark does: save it as UTF-8"; fmt.Sprint(err) != want {
			t.Errorf("UTF-16 with no mark: %v", err)
		}
	}
	_, err := open([]byte("\uFEFF// é\r\nentity E {\r\n\tstring s = \"é\" + é;\r\n}"), 0)
	if want := "test.yhv:3:19: unknown name é\n    \tstring s = \"é\" + é;\n    \t                 ^"; fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestAFileInWindows1252RunsWithWarnings(t *testing.T) {
	saved := func(source string) string {
		encoded, err := charmap.Windows1252.NewEncoder().String(source)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	s := mustOpen(t, saved(`// “Zoë’s” bot
entity Zoë { /* … */
	behavior Go on start {`+"\u00a0"+`print("“café”");
		if ("é" != "è") print(len("é\tè"));
	}
}`), 0).steps(1)
	if want := []string{"0 \x93caf\xe9\x94", "0 3"}; !slices.Equal(s.prints, want) {
		t.Errorf("printed %q, want %q", s.prints, want)
	}
	var places []string
	for _, w := range s.program.Warnings {
		if strings.Contains(w.Message, "not UTF-8") {
			places = append(places, fmt.Sprint(w.Line, ":", w.Col))
		}
	}
	if want := []string{"2:8", "3:31", "4:7", "4:14", "4:29"}; !slices.Equal(places, want) {
		t.Errorf("warned at %v, want %v", places, want)
	}

	_, err := open([]byte(saved("entity E { string s = “hi”; }")), 0)
	if text := fmt.Sprint(err); !strings.Contains(text, "1:23: unknown name \uFFFDhi\uFFFD (this line is not UTF-8") || !utf8.ValidString(text) {
		t.Errorf("with curly quotes round a string: %q", text)
	}
}

func TestLimits(t *testing.T) {
	body := func(text string) string { return "entity E { behavior B {" + text + "} }" }
	numbered := func(format string, n int) string {
		var text bytes.Buffer
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	const many = 20_000
	for _, test := range [][2]string{
		{strings.Repeat(" ", MaxSource+1), "256 KiB"},
		{body("print(" + strings.Repeat("(", many) + "1" + strings.Repeat(")", many) + ");"), "200 levels"},
		{body(strings.Repeat("{", many) + strings.Repeat("}", many)), "200 levels"},
		{body("print(1" + strings.Repeat("+1", many) + ");"), "200 levels"},
		{body("print(" + strings.Repeat("!", many) + "true);"), "200 levels"},
		{body("print(self" + strings.Repeat(".a", many) + ");"), "200 levels"},
		{body(strings.Repeat("list<", many)), "200 levels"},
		{body(numbered("int a%d;", 300)), "more than 250 variables"},
		{body("print(" + strings.Repeat("1,", 300) + ");"), "more than 250 variables"},
		{body("int " + strings.Repeat("a", many) + ";"), "at most 64 characters"},
		{body(numbered("a%d=1;", many)), "stopped after 50 errors"},
		{numbered("entity E%d {}", 65), "may have 64"},
		{"entity E {" + numbered("behavior B%d {}", 129) + "}", "may have 128"},
	} {
		if _, err := open([]byte(test[0]), 0); err == nil || !strings.Contains(err.Error(), test[1]) || len(err.Error()) > 32<<10 {
			t.Errorf("%.50s…: got %.300v, want %q", test[0], err, test[1])
		}
	}
}

func TestWhatIsDerived(t *testing.T) {
	glow := Builtin{Name: "glow", Effects: behavior.Presentation}
	program := mustOpen(t, `
		void relay() { glow(); }
		entity E {
			presentation vec place; list<int> plan; E other;
			void think() { append(plan, 1); PBehCall(Idle); }
			behavior Idle { int local = 1; local++; print(place); }
			behavior Move { other.place.x++; }
			behavior Glow { relay(); PBehCall(Idle, Move); }
			behavior Both { relay(); think(); }
			behavior Chain { PBehCall(Glow, Idle); PBehCall(Move); }
			behavior Maybe { if (chance(0.5)) PBehCall(Idle); }
			behavior Again { PBehCall(Again); }
		}`, 0, glow).program
	var got []string
	for _, b := range program.Entities[0].Kind.Behaviors() {
		got = append(got, fmt.Sprint(b.Name, " ", b.Class(), " ", b.Steps, " ", len(program.SubBehSet(b))))
	}
	want := []string{"Idle non-presentation 1 1", "Move presentation 1 1", "Glow presentation 3 3", "Both mixed 0 2",
		"Chain non-presentation 7 4", "Maybe non-presentation 0 2", "Again non-presentation 0 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

var upTo = Builtin{Name: "upTo", Params: []typ{intType}, Result: behavior.ListOf(intType), Cost: 5, Func: func(_ *behavior.Task, args []value) value {
	for i := range min(int(args[0].X), 100) {
		args[1].SetItems(append(args[1].Items(), behavior.Number(float64(i))))
	}
	return args[1]
}}

func TestLentListsAreNeverShared(t *testing.T) {
	s := mustOpen(t, `entity E {
		list<int> kept = upTo(2);
		behavior Slow on start { for (int i in upTo(3)) { wait(0); print(i, kept); } }
		behavior Quick on clock(1) { for (int i in upTo(9)) for (int j in upTo(i)) if (j == 4) return; }
	}`, 0, upTo).steps(5)
	if want := []string{"1 0 [0, 1]", "2 1 [0, 1]", "3 2 [0, 1]"}; !slices.Equal(s.prints, want) {
		t.Errorf("printed %q", s.prints)
	}
}

func TestTheMachineAllocatesNothing(t *testing.T) {
	// The count is the whole process's, and the runtime now and then adds one of
	// its own. Each run is the same, so the machine's would be in all three.
	if allocations := min(machineAllocations(t), machineAllocations(t), machineAllocations(t)); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func machineAllocations(t *testing.T) float64 {
	s := mustOpen(t, `
		int first(int above) { for (int i in upTo(9)) if (i > above) return i; return 0; }
		entity E {
			vec v; list<vec> trail; string mood = "calm"; lock l;
			behavior Tick on clock(1) { Lock(l); PBehCall(Move(first(3)), Move(2)); Unlock(l); }
			behavior Move(int by) { v = rotate(v + vec(by, 0), 1); append(trail, v); if (len(trail) > 8) remove(trail, 0); wait(20); }
			behavior Watch on when(v.x > 0 && mood == "calm") { mood = "calm"; }
			behavior Settle on conflict(Watch, Move) { SetBehOrder(Move, Watch); }
		}`, 300, upTo).steps(200)
	allocations := testing.AllocsPerRun(1, func() { s.steps(200) })
	if len(s.faults) > 0 {
		t.Errorf("faults %v", s.faults)
	}
	return allocations
}
