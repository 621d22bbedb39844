//go:build !js

package command

import (
	"bytes"
	"encoding/json"
	"image/gif"
	"os"
	"reflect"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/demo"
	"deadreckon/net/lab/trace"
)

// inFolder moves to a new folder that holds host.demo and guest.demo.
func inFolder(t *testing.T) {
	host, err := os.ReadFile("../demo/testdata/v1-host.demo")
	guest, _ := os.ReadFile("../demo/testdata/v1-guest.demo")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	os.WriteFile("host.demo", host, 0o666)
	os.WriteFile("guest.demo", guest, 0o666)
	os.WriteFile("cut.demo", host[:len(host)/2], 0o666)
	os.WriteFile("paths.csv", []byte("t,id,x,y\n"), 0o666)
}

func replayOutput(args ...string) (stdout, stderr string, err error) {
	var out, errs bytes.Buffer
	err = runReplay(args, &out, &errs)
	return out.String(), errs.String(), err
}

func TestTheSummaryAgreesWithSim(t *testing.T) {
	t.Chdir(t.TempDir())
	var out, errs bytes.Buffer
	if err := runSim(strings.Fields("-clients 3 -bots 2 -for 20s -seed 2 -json -demo a.demo"), &out, &errs); err != nil {
		t.Fatal(err)
	}
	var played, replayed struct {
		Kills    int
		Players  []demo.Total
		Complete bool
	}
	text, _, err := replayOutput("a.demo", "-json")
	if err != nil || json.Unmarshal(out.Bytes(), &played) != nil || json.Unmarshal([]byte(text), &replayed) != nil {
		t.Fatal(err)
	}
	byName := func(players []demo.Total) map[string]demo.Total {
		named := map[string]demo.Total{}
		for _, p := range players {
			named[p.Name] = p
		}
		return named
	}
	if played.Kills == 0 || played.Kills != replayed.Kills || !replayed.Complete || !reflect.DeepEqual(byName(played.Players), byName(replayed.Players)) {
		t.Errorf("sim gave %+v, and its demo %+v", played, replayed)
	}
}

func TestExports(t *testing.T) {
	inFolder(t)
	if text, warning, err := replayOutput("-json", "cut.demo"); err != nil || !strings.Contains(text, `"complete": false`) || !strings.Contains(warning, "cut short") {
		t.Errorf("got %s, %q, %v", text, warning, err)
	}
	for name, players := range map[string]int{"host.demo": 6, "guest.demo": 1} {
		_, _, err := replayOutput(name, "-csv", "out.csv", "-from", "0:01", "-for", "2")
		text, _ := os.ReadFile("out.csv")
		if read, readErr := trace.Read(bytes.NewReader(text), trace.Options{}); err != nil || readErr != nil || len(read.Players) != players || read.Frames != 120 {
			t.Errorf("%s: got %+v, %v, %v", name, read, err, readErr)
		}
	}
	for flags, width := range map[string]int{"": 800, "-vs=sdr": 964} {
		_, _, err := replayOutput(strings.Fields("host.demo -gif out.gif -from 3s -for 0.5s " + flags)...)
		data, _ := os.ReadFile("out.gif")
		clip, readErr := gif.DecodeAll(bytes.NewReader(data))
		if err != nil || readErr != nil || len(clip.Image) != 10 || clip.Config.Width != width || bytes.Count(clip.Image[5].Pix, []byte{0}) == len(clip.Image[5].Pix) {
			t.Errorf("%q: %v, %v", flags, err, readErr)
		}
	}
}

func TestTheSecondViewDiffersOnlyByItsFlags(t *testing.T) {
	inFolder(t)
	d, _ := demo.Load("host.demo")
	f := newReplayFlags(nil)
	f.Files([]string{"-as", "pilot 2", "-algo", "sdr", "-threshold", "4", "-predict", "ahead", "-net", "poor", "-vs", "-threshold 9 -rate 10"})
	views, err := f.views(d)
	if err != nil {
		t.Fatal(err)
	}
	a, b := views[0], views[1]
	if a.Player != "Pilot 2" || b.Player != a.Player || *a.Network != *b.Network || a.Reckon.Threshold != 4 || b.Reckon.Threshold != 9 || b.Reckon.Algorithm != "sdr" || a.Rate != 0 || b.Rate != 10 ||
		b.Reckon.Predict != "ahead" {
		t.Errorf("got %+v", views)
	}
}

func TestMistakesAreNamedAndNothingIsWritten(t *testing.T) {
	inFolder(t)
	before, _ := os.ReadFile("host.demo")
	for _, c := range []struct {
		args string
		code int
		says string
	}{
		{"-json", 2, "give one demo"},
		{"host.demo guest.demo -json", 2, "give one demo"},
		{"host.demo -json -algo sdr", 2, "as it was recorded"},
		{"host.demo -json -for 1s", 2, "-for goes with"},
		{"host.demo -gif o.gif -for 31s", 2, "at most 30s"},
		{"host.demo -gif o.gif -from -1s", 2, "1:30"},
		{"host.demo -gif o.gif -vs psychic", 2, "-vs: unknown algorithm"},
		{"host.demo -gif o.gif -predict psychic", 2, "unknown predictor"},
		{"host.demo -gif o.gif -vs=", 2, "-vs: give"},
		{"host.demo -gif o.gif -as host -net poor", 2, "the host has the truth"},
		{"host.demo -gif o.gif -as Zed", 1, "Pilot 1"},
		{"host.demo -gif o.gif -from 1m", 1, "lasts 12s"},
		{"guest.demo -gif o.gif -vs sdr", 1, "need the truth"},
		{"host.demo -csv ./host.demo", 1, "it is the input"},
		{"host.demo -csv o.gif -gif o.gif", 1, "also the output"},
		{"host.demo -gif missing/o.gif", 1, "missing"},
		{"paths.csv -json", 1, "play -trace"},
		{". -json", 1, "a folder"},
	} {
		if _, _, err := replayOutput(strings.Fields(c.args)...); err == nil || cli.ExitCode(err) != c.code || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want exit %d and %q", c.args, err, c.code, c.says)
		}
	}
	if after, _ := os.ReadFile("host.demo"); !bytes.Equal(before, after) {
		t.Error("the demo was written over")
	}
	if entries, _ := os.ReadDir("."); len(entries) != 4 {
		t.Errorf("the folder holds %v", entries)
	}
}
