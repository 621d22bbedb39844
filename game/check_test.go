//go:build !js

package game

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	level, err := os.ReadFile("../levels/testdata/embedded.tmj")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"plain.tmj":     string(level),
		"walled.tmj":    strings.Replace(string(level), `"x":900`, `"x":510`, 1),
		"scripted.tmj":  strings.Replace(string(level), `"name":"group","type":"string","value":"g"`, `"name":"script","value":"Gate"`, 1),
		"own/gate.yhv":  "entity Gate { behavior Open on start { setActive(false); } }",
		"gate-2.yhv":    "entity Gate {}",
		"broken.yhv":    "entity A {\n  behavior B on start { prnt(1); }\n}",
		"pictures.webp": "",
		"bare/.old.yhv": "",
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
		{"scripted.tmj own/gate.yhv", 0, []string{"own/gate.yhv: ok, with Gate"}},
		{"scripted.tmj own", 0, []string{"gate.yhv: ok, with Gate"}},
		{".", 1, []string{"plain.tmj: ok", "broken.yhv:2:25:", "of 5 files"}},
		{"bare", 1, []string{"the folder bare has no script"}},
		{"own/gate.yhv gate-2.yhv", 0, nil},
		{"gone.yhv pictures.webp", 1, []string{"gone.yhv", "pictures.webp: neither a script"}},
		{"", 2, []string{"needs a script or a level"}},
	} {
		var out strings.Builder
		err := Check(strings.Fields(c.args), &out, &out)
		if err != nil {
			out.WriteString(err.Error())
		}
		if ExitCode(err) != c.code {
			t.Errorf("check %s exits %d, want %d:\n%s", c.args, ExitCode(err), c.code, &out)
		}
		for _, want := range c.want {
			if !strings.Contains(out.String(), want) {
				t.Errorf("check %s does not say %q:\n%s", c.args, want, &out)
			}
		}
	}
}
