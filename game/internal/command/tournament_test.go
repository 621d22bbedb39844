//go:build !js

package command

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
)

func inBotFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	os.Mkdir("old", 0o777)
	for name, text := range map[string]string{
		"still.yhv":     `entity Bot { behavior Rest on start { wait(100); } }`,
		"old/still.yhv": `entity Bot { behavior Rest on start { fail("out of ideas"); } }`,
		"broken.yhv":    `entity Bot { behavior Rest on start { nap(); } }`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func playTournament(t *testing.T, line string) (r tournamentResult, printed, warnings string) {
	t.Helper()
	var stdout, stderr strings.Builder
	if err := runTournament(strings.Fields(line+" -json"), &stdout, &stderr); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(stdout.String()), &r); err != nil {
		t.Fatal(err)
	}
	return r, stdout.String(), stderr.String()
}

func TestABotThatFightsBeatsThoseThatDoNot(t *testing.T) {
	inBotFolder(t)
	const line = "still.yhv hard old/still.yhv -rounds 3 -round 40s -goal 2 -level open"
	r, printed, warnings := playTournament(t, line+" -demos demos")
	best, last := r.Ranking[0], r.Ranking[2]
	if r.Rounds != 12 || best.Name != "hard" || best.Wins != 8 || best.Kills < 8 || last.Name != "still-2" || last.Draws != 4 || best.Rating-best.Margin < last.Rating {
		t.Errorf("got %s", printed)
	}
	if !strings.Contains(warnings, "8 of 12 rounds") || !strings.Contains(warnings, "out of ideas") {
		t.Errorf("warned %q", warnings)
	}
	if _, again, _ := playTournament(t, line); again != printed {
		t.Errorf("the same seed gave %s and %s", printed, again)
	}
	files, _ := filepath.Glob("demos/*")
	if _, err := demo.Load("demos/02-hard-v-still.demo"); err != nil || len(files) != 12 {
		t.Errorf("%v, among %v", err, files)
	}
}

func TestEachRunNamesItsDemos(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ flags, want string }{
		{"-rounds 2", "wrote 2 demos, from D/1-easy-v-hard.demo to D/2-hard-v-easy.demo\n"},
		{"-rounds 2", "wrote 2 demos, from D/1-easy-v-hard.1.demo to D/2-hard-v-easy.1.demo\n"},
		{"-rounds 4", "wrote 2 demos, from D/1-easy-v-hard.2.demo to D/2-hard-v-easy.2.demo\nwrote 2 demos, from D/3-easy-v-hard.demo to D/4-hard-v-easy.demo\n"},
	} {
		if _, _, said := playTournament(t, "easy hard -round 3s -demos D "+c.flags); !strings.HasSuffix(filepath.ToSlash(said), c.want) {
			t.Errorf("said %q, want %q", said, c.want)
		}
	}
}

func TestSwappingSidesMakesTwinsEqual(t *testing.T) {
	for _, mode := range []string{"deathmatch", "ctf"} {
		r, printed, _ := playTournament(t, "normal normal -rounds 4 -round 40s -mode "+mode)
		if a, b := r.Ranking[0], r.Ranking[1]; a.Wins != b.Wins || a.Kills != b.Kills || a.Kills == 0 || a.Rating != 1500 {
			t.Errorf("got %s", printed)
		}
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	inBotFolder(t)
	for _, c := range []struct {
		line, cause string
		code        int
	}{
		{"still.yhv", "from 2 to", 2},
		{"easy hard -rounds 0", "-rounds", 2},
		{"easy hard -mode horde", "fight each other", 2},
		{"easy hard -size 2", "teams", 2},
		{"easy hard -mode teams -size 17", "from 1 to 16", 2},
		{"missing.yhv broken.yhv", "missing.yhv", 1},
		{"missing.yhv broken.yhv", "broken.yhv:1:", 1},
		{"easy hard -demos still.yhv", "still.yhv", 1},
	} {
		if err := runTournament(strings.Fields(c.line), io.Discard, io.Discard); cli.ExitCode(err) != c.code || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: %v", c.line, err)
		}
	}
}
