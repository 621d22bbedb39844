//go:build unix

package command

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/mod/modtest"
)

const storedMod = "../release/testdata/stored/duel.zip"

func TestFlagsChooseAmongAModsModesAndMaps(t *testing.T) {
	for args, want := range map[string]string{
		"":                         "duel, 1 bots, [Two Rooms pit]",
		"-level PIT.tmj":           "duel, 1 bots, [pit Two Rooms]",
		"-level track":             "race, 2 bots, [track pit]",
		"-mode Race":               "race, 2 bots, [pit track]",
		"-mode teams -bots 4":      "teams, 4 bots, [pit]",
		"-level open":              "duel, 1 bots, [open foundry",
		"-level moon":              `the mod's maps are ["pit" "track" "Two Rooms"]`,
		"-mode chess":              "duel, race",
		"-mode my.yhv":             "a mod brings its own scripts",
		"-scripts ../../../assets": "a mod brings its own scripts",
	} {
		flags := cli.New("play", "", os.Stdout)
		read := match.AddFlags(flags)
		if err := flags.NoFiles(strings.Fields("-mod " + storedMod + " " + args)); err != nil {
			t.Fatal(err)
		}
		var loaded match.Loaded
		options, err := read()
		if err == nil {
			loaded, err = options.Load("", false)
		}
		var names []string
		if err == nil {
			for _, level := range loaded.Host.Levels {
				names = append(names, level.Name)
			}
		}
		if got := fmt.Sprintf("%s, %d bots, %v; %v", loaded.Host.Rules.Mode, loaded.Host.Bots, names, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s; want %s", args, got, want)
		}
	}
}

func TestCommandsTakeAMod(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, data := range map[string][]byte{
		"duel.ZIP": modtest.Duel(7), "cut.zip": modtest.Duel(7)[:100], "pit.tmj": []byte(modtest.Map("", `{"type": "region", "name": "den", "x": 200, "y": 200, "width": 100, "height": 100, "properties": [{"name": "epfactor", "value": 1}]}`)),
		"two.zip":   modtest.Zip("pit.tmx.tmj", modtest.Map("")),
		"idle.zip":  modtest.Zip("a.yhv", "marker Flag {}"),
		"greed.zip": modtest.Zip("a.yhv", `mode Greed { behavior B on start { int n = 0; for (int i = 0; i < 900; i++) if (spawn("gnat", vec(500, 400)) != none) n++; print(n); } }`),
		"den.yhv":   []byte(`mode Den { bots = 0; behavior B on roundStart { print(places("den")[0]); } }`),
	} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"check duel.ZIP": "0 duel.ZIP: ok, with mode Duel, map pit, map yard",
		"sim -for 1s -clients 1 -mod two.zip -json":   `"level": "pit.tmx"`,
		"sim -level duel.ZIP":                         "give it as -mod",
		"sim -mode duel.ZIP":                          "give it as -mod",
		"sim -scripts duel.ZIP":                       "give it as -mod",
		"script duel.ZIP":                             "give it as -mod",
		"script den.yhv -level duel.ZIP":              "give it as -mod",
		"check idle.zip":                              "idle.zip: a.yhv:1:8: warning: Flag never appears",
		"check cut.zip":                               "1 cut.zip: the zip is cut short",
		"sim -for 1s -mod cut.zip":                    "1 deadreckon: cut.zip: the zip is cut short",
		"sim -for 1s -clients 1 -mod duel.ZIP -json":  `"mode": "duel"`,
		"sim -for 1s -mod duel.ZIP -demo duel.ZIP":    "it is the input",
		"sim -for 2s -clients 1 -mod greed.zip":       "Greed: 500",
		"script den.yhv -steps 2 -level pit.tmj":      "0 0 (250, 250)",
		"script den.yhv -level moon":                  `1 deadreckon: no level is called "moon"`,
		"serve -mod-rooms 1":                          "2 deadreckon: -mod-rooms goes with -rooms",
		"serve -mod duel.ZIP -playlist duel,yard,own": `no level is called "own"`,
	} {
		code, printed := runCommand(strings.Fields(line)...)
		if got := fmt.Sprint(code, " ", printed); !strings.Contains(got, want) {
			t.Errorf("%s gives %.500q; want %q", line, got, want)
		}
	}
}

func TestAServerOffersItsModAndTakesOthersOverHTTP(t *testing.T) {
	p := startProcess(t, nil, "-rooms", "5", "-rooms-per-address", "5", "-state", t.TempDir(), "-listen", "127.0.0.1:0", "-mod", storedMod, "-mod-rooms", "1")
	padded := modtest.Zip("tag.yhv", "mode Tag {}", "lawn.tmj", modtest.Map(""))
	padded = append(make([]byte, 100<<10), padded...) // beyond the usual bound on a body
	sending := func(zip []byte) string {
		body, _ := json.Marshal(lobby.Request{Mod: &lobby.Mod{Name: "tag", Zip: zip}})
		return string(body)
	}
	for _, c := range []struct {
		body, want string
	}{
		{"", "duel on Two Rooms"},
		{`{"mode": "race", "level": "track"}`, "race on track"},
		{sending([]byte("PK")), "400 tag.zip: the zip is cut short"},
		{sending(make([]byte, 300<<10)), "400 the body is too large"},
		{sending(padded), "tag on lawn"},
		{sending(padded), "503 as many of the server's rooms play mods as may (1)"},
	} {
		var answer struct{ Code, Error, Mode, Level string }
		status, text := p.ask("POST", "/rooms", c.body)
		json.Unmarshal([]byte(text), &answer)
		got := fmt.Sprint(status, " ", answer.Error)
		if answer.Code != "" {
			_, text = p.ask("GET", "/status?room="+answer.Code, "")
			json.Unmarshal([]byte(text), &answer)
			got = answer.Mode + " on " + answer.Level
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%.40s gives %q; want %q", c.body, got, c.want)
		}
	}
	if status, _ := p.ask("POST", "/rtc", strings.Repeat("x", 20<<10)); status != 413 {
		t.Errorf("a large offer gives %d", status)
	}
}
