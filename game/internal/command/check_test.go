//go:build !js

package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
)

func TestCheck(t *testing.T) {
	level, err := os.ReadFile("../../../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"plain.tmj":      string(level),
		"walled.tmj":     strings.Replace(string(level), `"x":900`, `"x":510`, 1),
		"scripted.tmj":   strings.Replace(string(level), `"name":"group","type":"string","value":"g"`, `"name":"script","value":"Gate"`, 1),
		"own/gate.yhv":   "entity Gate { behavior Open on start { setActive(false); } }",
		"gate-2.yhv":     "entity Gate {}",
		"broken.yhv":     "entity A {\n  behavior B on start { prnt(1); }\n}",
		"pictures.webp":  "",
		"bare/.old.yhv":  "",
		"more/wasp.yhv":  "entity Wasp {}",
		"more/idle.tmj":  strings.Replace(string(level), `"name":"group"`, `"name":"weapon"`, 1),
		"more/ruled.tmj": strings.Replace(string(level), `{"name":"title"`, `{"name":"mode","value":"tag.yhv"},{"name":"title"`, 1),
		"more/lost.tmj":  strings.Replace(string(level), `{"name":"title"`, `{"name":"mode","value":"polo"},{"name":"title"`, 1),
		"more/tag.yhv":   "mode Tag {}",
	} {
		os.MkdirAll(filepath.Dir(name), 0o700)
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args string
		code int
		want []string
	}{
		{"plain.tmj", 0, []string{`plain.tmj: ok, "Two Rooms" with 2 spawns, 3 fixtures and 1 region`}},
		{"walled.tmj broken.yhv plain.tmj", 1, []string{`walled.tmj: spawn 2 "east" at (510, 650) is in a wall`, "broken.yhv:2:25:", "plain.tmj: ok", "2 of 3 files"}},
		{"scripted.tmj", 1, []string{"scripted.tmj: ", "gate", "Gate"}},
		{"scripted.tmj -scripts own", 0, nil},
		{"scripted.tmj own/gate.yhv", 0, []string{"own/gate.yhv: ok, with Gate\n"}},
		{"scripted.tmj own", 0, []string{"gate.yhv: ok, with Gate"}},
		{".", 1, []string{"plain.tmj: ok", "broken.yhv:2:25:", "of 5 files"}},
		{"more/wasp.yhv", 0, []string{"wasp.yhv:1:8: warning: Wasp never runs", "with Wasp; 1 warning"}},
		{"more/idle.tmj", 0, []string{"idle.tmj: warning: ", `"weapon" has no effect`}},
		{"more/ruled.tmj more/tag.yhv", 0, []string{"ok, with mode Tag\n"}},
		{"more/lost.tmj", 1, []string{`unknown mode "polo"`}},
		{"bare", 1, []string{"the folder bare has no script"}},
		{"own/gate.yhv gate-2.yhv", 0, nil},
		{"gone.yhv pictures.webp", 1, []string{"gone.yhv", "pictures.webp: neither a script"}},
		{"", 2, []string{"needs a script or a level"}},
	} {
		var out strings.Builder
		err := runCheck(strings.Fields(c.args), &out, &out)
		if err != nil {
			out.WriteString(err.Error())
		}
		if cli.ExitCode(err) != c.code {
			t.Errorf("check %s exits %d, want %d:\n%s", c.args, cli.ExitCode(err), c.code, &out)
		}
		for _, want := range c.want {
			if !strings.Contains(out.String(), want) {
				t.Errorf("check %s does not say %q:\n%s", c.args, want, &out)
			}
		}
	}
}

func TestFileNamesStayText(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "\x1b[31m")
	if os.Mkdir(dir, 0o700) != nil {
		t.Skip("this system refuses such a name")
	}
	for name, text := range map[string]string{"good.yhv": "entity Wasp {}", "bad.yhv": "?", "bad.tmj": "?"} {
		os.WriteFile(filepath.Join(dir, "\x1b]0;\a\u009b"+name), []byte(text), 0o600)
	}
	for _, args := range [][]string{{dir}, {dir + "/gone.yhv"}, {"-scripts", dir, "open"}} {
		var out strings.Builder
		if err := runCheck(args, &out, &out); err == nil || strings.ContainsAny(out.String()+err.Error(), "\x1b\a\u009b") {
			t.Errorf("%q: %q, %q", args, &out, err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAResultThatCannotBeWrittenIsAFailure(t *testing.T) {
	if err := runCheck([]string{"open"}, fullDisk{}, io.Discard); cli.ExitCode(err) != 1 || !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}

func TestCheckAgreesWithPlay(t *testing.T) {
	plain, err := os.ReadFile("../../../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"gates.yhv": "mode Gates {} entity Gate {}", "tag.yhv": "mode Tag {}", "broken.yhv": "mode Tag { ? } entity Gate {}",
		"own/gate.yhv": "entity Gate {}", "modes/gates.yhv": "mode Gates {} entity Gate {}",
	} {
		os.MkdirAll(filepath.Dir(name), 0o700)
		os.WriteFile(name, []byte(text), 0o600)
	}
	for _, c := range []struct {
		mode, scripts string
		playable      bool
		says          string
	}{
		{"gates.yhv", "", true, "1 region\n"},
		{"tag.yhv", "own", true, "1 region\n"},
		{"GATES", "modes", true, "1 region\n"},
		{"", "modes", true, "1 region\n"},
		{"ctf", "modes", true, "the script Gate does not run in the mode ctf"},
		{"tag.yhv", "", false, `unknown script "Gate"`},
		{"broken.yhv", "", false, "broken.yhv:1:12"},
		{"gates.yhv", "own", false, "entity Gate is also in"},
	} {
		level := strings.NewReplacer(`"name":"group","type":"string","value":"g"`, `"name":"script","value":"Gate"`,
			`{"name":"title"`, `{"name":"mode","value":"`+c.mode+`"},{"name":"title"`).Replace(string(plain))
		os.WriteFile("map.tmj", []byte(level), 0o600)
		var out strings.Builder
		checked := runCheck([]string{"-scripts", c.scripts, "map.tmj"}, &out, &out)
		options := match.Default()
		options.Level, options.Scripts, options.Mode = "map.tmj", c.scripts, match.ImpliedMode("map.tmj", c.scripts)
		if _, played := options.HostOptions(); (played == nil) != c.playable || (checked == nil) != c.playable || !strings.Contains(out.String(), c.says) {
			t.Errorf("%+v: play says %v, and check %s", c, played, &out)
		}
	}
}

func TestCheckRefusesWhatOpensOnlyInPart(t *testing.T) {
	plain, err := os.ReadFile("../../../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	os.WriteFile("map.tmj", []byte(strings.Replace(string(plain), `"name":"epfactor"`, `"name":"epfactor","propertytype":"Sharpness"`, 1)), 0o600)
	var out strings.Builder
	if err := runCheck([]string{"map.tmj"}, &out, &out); cli.ExitCode(err) != 1 || !strings.Contains(out.String(), `region 5 "gap": its epfactor is the enum "Sharpness" saved as a number`) {
		t.Errorf("check says %s", &out)
	}
	options := match.Default()
	options.Level = "map.tmj"
	if _, err := options.HostOptions(); err != nil {
		t.Errorf("it no longer opens: %v", err)
	}
}

func TestOnlyABrokenProjectBesideAMapFailsIt(t *testing.T) {
	level, err := os.ReadFile("../../../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		file, text   string
		fails, named bool
	}{
		{"a.tiled-project", "{", false, true},
		{"a.tiled-project", "", false, true},
		{"a.tiled-project", `{"folders":["."],"objectTypesFile":"a.tiled-project.xml"}`, false, true},
		{"a.tiled-project/file", "", false, false},
		{"maps/a.tiled-project/file", "", false, false},
		{"maps/a.tiled-project", "{", true, true},
	} {
		t.Chdir(t.TempDir())
		for name, text := range map[string]string{"maps/m.tmj": string(level), c.file: c.text} {
			os.MkdirAll(filepath.Dir(name), 0o700)
			os.WriteFile(name, []byte(text), 0o600)
		}
		var out strings.Builder
		if err := runCheck([]string{"maps/m.tmj"}, &out, &out); (err != nil) != c.fails || strings.Contains(fmt.Sprint(&out, err), "a.tiled-project") != c.named {
			t.Errorf("%s holding %q: %v\n%s", c.file, c.text, err, &out)
		}
	}
}

func TestAZipBesideScriptsIsNotTakenForAMod(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.zip", "b.yhv"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("entity MyBot {}"), 0o600); err != nil {
			t.Fatal(err)
		}
		if files, err := openFolders([]string{dir}); err != nil || len(files) != 1 || filepath.Base(files[0]) != name {
			t.Errorf("got %v, %v", files, err)
		}
	}
}
