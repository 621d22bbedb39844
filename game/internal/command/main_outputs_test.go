//go:build unix

package command

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	shortSim   = "sim -clients 2 -bots 1 -for 1s"
	shortSweep = "sweep -clients 2 -bots 1 -for 1s -algo sdr -rate 10,20 -seeds 1"
	shortGames = "tournament easy hard -rounds 2 -round 5s"
)

func mustRun(t *testing.T, line string) (stdout, stderr string) {
	t.Helper()
	code, stdout, stderr := runLine(line)
	if code != 0 {
		t.Fatalf("%s: exit %d: %s", line, code, stderr)
	}
	return stdout, stderr
}

// contents returns every file under the working folder.
func contents(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(".", func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func put(t *testing.T, name, text string) {
	t.Helper()
	os.MkdirAll(filepath.Dir(name), 0o777)
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestAnOutputReplacesOnlyItsOwnKind(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DEADRECKON_HOST_DIR", t.TempDir())
	mustRun(t, shortSim+" -demo in.demo -record in.csv")
	mustRun(t, shortSim+" -demo a.demo -record trace.csv")
	mustRun(t, "replay in.demo -for 0.1s -gif clip.gif")
	mustRun(t, shortSweep+" -csv table.csv -o page.html")
	put(t, "mine.csv", "seed,algorithm,notes\n1,sdr,good\n")
	put(t, "index.html", "<!doctype html>\n<title>My site</title>")
	os.Symlink("index.html", "link.gif")
	before := contents(t)

	// Work that began would take days, so each of these is refused before it.
	for line, own := range map[string]string{
		"replay in.demo -gif":                "clip.gif",
		"replay in.demo -csv":                "trace.csv",
		"sim -for 100h -demo":                "a.demo",
		"sim -for 100h -record":              "trace.csv",
		"play -demo":                         "a.demo",
		"play -record":                       "trace.csv",
		"serve -listen 127.0.0.1:0 -demo":    "a.demo",
		"sweep -for 100h -algo sdr,exact -o": "page.html",
		"sweep -for 100h -rate 10,20 -csv":   "table.csv",
		"lab sim -for 100h -o":               "page.html",
		"lab report in.csv -o":               "page.html",
		"lab paper -o":                       "page.html",
	} {
		for _, name := range strings.Fields("a.demo trace.csv clip.gif table.csv page.html mine.csv index.html link.gif") {
			if name == own {
				continue
			}
			if code, stdout, stderr := runLine(line + " " + name); code == 0 || stdout != "" || !strings.Contains(stderr, `"`+name+`": it would replace`) {
				t.Errorf("%s %s: exit %d, %s%s", line, name, code, stdout, stderr)
			}
		}
	}
	if !maps.Equal(before, contents(t)) {
		t.Fatal("a refused command changed a file")
	}

	mustRun(t, "replay in.demo -for 0.2s -gif clip.gif")
	mustRun(t, shortSweep+" -seed 2 -csv table.csv -o page.html")
	_, said := mustRun(t, "replay in.demo -for 0.2s -csv trace.csv")
	after := contents(t)
	for _, name := range []string{"clip.gif", "table.csv", "page.html", "trace.csv"} {
		if after[name] == before[name] {
			t.Errorf("%s was not replaced", name)
		}
	}
	if len(after) != len(before)+1 || after["trace.1.csv"] != before["trace.csv"] || !strings.Contains(said, "trace.1.csv") {
		t.Errorf("the earlier trace was not kept: %q, among %v", said, slices.Sorted(maps.Keys(after)))
	}
}

func TestANameThatWasNotGivenReplacesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, shortSim+" -record in.csv")
	put(t, "sweep.html", "mine")
	put(t, "games/1-easy-v-hard.demo", "mine")
	for _, c := range []struct{ line, second string }{
		{shortSweep, "sweep.2.csv sweep.2.html"},
		{shortSweep + " -plots plots", "plots/frontiers1.1.svg"},
		{"lab report in.csv -plots plots", "plots/trace1-errors.1.svg plots/trace1-jumps.1.svg plots/trace1-paths.1.svg report.1.html"},
		{shortGames + " -demos games", "games/1-easy-v-hard.2.demo games/2-hard-v-easy.1.demo"},
	} {
		mustRun(t, c.line)
		before := contents(t)
		_, said := mustRun(t, c.line)
		var made []string
		for name, text := range contents(t) {
			if old, existed := before[name]; !existed {
				made = append(made, name)
			} else if old != text {
				t.Errorf("%s replaced %s", c.line, name)
			}
		}
		if slices.Sort(made); strings.Join(made, " ") != c.second {
			t.Errorf("%s made %v", c.line, made)
		}
		for _, name := range made {
			if !strings.HasPrefix(name, "games") && !strings.Contains(said, "wrote "+name) {
				t.Errorf("%s does not name %s in %q", c.line, name, said)
			}
		}
	}
	if now := contents(t); now["sweep.html"] != "mine" || now["games/1-easy-v-hard.demo"] != "mine" {
		t.Error("the user's own files were replaced")
	}
}

func TestNamesReachTheTerminalWithoutEscapeCodes(t *testing.T) {
	t.Chdir(t.TempDir())
	const red = "\x1b[31m"
	put(t, red+"link", "1\n")
	put(t, red+"bot.yhv", `entity Bot { behavior Rest on start { fail("`+red+`"); } }`)
	put(t, red+"text.demo", "no demo")
	for _, line := range []string{
		shortSweep + " -downlink @link -csv @.csv -o @.html -plots @",
		shortSweep + " -downlink @link -loss 0,1 -csv @.csv",
		shortSweep + " -level @,open",
		shortSim + " -downlink @link -demo @.demo -record @trace.csv -demos @",
		"sim -level @", "sim -scripts @none", "sim -@", "-@",
		"replay @text.demo -json", "replay @none -json", "replay @.demo -csv @trace.csv",
		"tournament @bot.yhv easy -rounds 2 -round 5s -demos @", "tournament @none.yhv easy",
	} {
		_, stdout, stderr := runLine(strings.ReplaceAll(line, "@", red))
		if printed := stdout + stderr; strings.Contains(printed, "\x1b") || !strings.Contains(printed, "[31m") {
			t.Errorf("%s printed %q", line, printed)
		}
	}
	if page := contents(t)[red+".html"]; strings.Contains(page, "\x1b") || !strings.Contains(page, "[31mlink") {
		t.Error("the page does not spell out the file's name")
	}
}
