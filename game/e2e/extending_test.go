//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"deadreckon/game/internal/view/probe"
)

func mustRun(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// followExtending applies each example of docs/extending.md to a copy of the
// repository and a module beside it, and returns the binary that they build.
func followExtending(t *testing.T) (binary string) {
	top := t.TempDir()
	repository, module := filepath.Join(top, "deadreckon"), filepath.Join(top, "mygame")
	mustRun(t, top, "mkdir", repository, module)
	mustRun(t, "../..", "cp", "-r", "main.go", "go.mod", "go.sum", "Makefile", "game", "net", "assets", "levels", repository)
	mustRun(t, "../..", "cp", "go.mod", "go.sum", module) // as `go mod tidy` would write them, with no network
	mustRun(t, module, "go", "mod", "edit", "-module=mygame", "-require=deadreckon@v0.0.0", "-replace=deadreckon=../deadreckon")

	page, err := os.ReadFile("../../docs/extending.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```(go|diff) (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		kind, path, text := block[1], filepath.Join(repository, block[2]), block[3]
		if strings.HasPrefix(block[2], "mygame/") {
			path = filepath.Join(top, block[2])
		}
		if kind == "diff" {
			text = patched(t, path, text)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	mustRun(t, module, "make", "-C", "../deadreckon", "build", "MAIN="+module)
	return filepath.Join(repository, "deadreckon")
}

func patched(t *testing.T, path, diff string) string {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text, err := os.ReadFile(path)
	if err != nil || strings.Count(string(text), before) != 1 {
		t.Fatalf("%s does not have, once, the lines that the page shows (%v):\n%s", path, err, before)
	}
	return strings.Replace(string(text), before, after, 1)
}

func TestFollowingThePageOnExtending(t *testing.T) {
	binary, dir := followExtending(t), t.TempDir()

	calm := mustRun(t, dir, binary, strings.Fields("sim -for 5s -mode vampire -algo eager -haste 0 -record match.csv")...)
	hasty := mustRun(t, dir, binary, strings.Fields("sim -for 5s -mode vampire -algo eager -haste 50")...)
	errorLine := regexp.MustCompile(`error, in cells.*`)
	if errorLine.FindString(calm) == errorLine.FindString(hasty) {
		t.Errorf("-haste changes nothing:\n%s", hasty)
	}
	if out := mustRun(t, dir, binary, strings.Fields("lab score match.csv -algo eager -haste 8")...); !strings.Contains(out, "eager") {
		t.Errorf("the lab printed:\n%s", out)
	}

	w := newDisplay(t)
	w.launchBinary(binary, strings.Fields("play -algo eager -mode vampire -level open -bots 3 -skill easy -overlays none")...)
	w.waitFor("the match", func(s probe.State) bool { return s.Playing && s.Algorithm == "eager" && s.Mode == "vampire" })
	w.hold("7", "the new overlay", func(s probe.State) bool { return s.Overlays == "7" })
	w.hold("x", "plasma", func(s probe.State) bool { return s.Self.Weapon == "plasma" })
	w.hold("q", "the new weapon", func(s probe.State) bool { return s.Self.Weapon == "flak" })
	w.screenshot("extended")
	w.game.Process.Kill()

	host := serve(t, binary, "-listen", "127.0.0.1:0", "-algo", "eager")
	if s := openBrowser(t).play("http://" + host.address + "/?join=1&name=Ann&mute"); s.Algorithm != "eager" {
		t.Errorf("the browser plays under %q", s.Algorithm)
	}
	if out, err := exec.Command(gameBinary(t), "bot", "-join", host.address, "-for", "1s").CombinedOutput(); err == nil || !strings.Contains(string(out), "eager") {
		t.Errorf("a client without the algorithm got %v: %s", err, out)
	}
}
