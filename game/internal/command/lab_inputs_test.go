//go:build !js

package command

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fileOf returns the path of a file in testdata or, for text with a line end, of a new file that holds it.
func fileOf(t *testing.T, nameOrText string) string {
	t.Helper()
	if !strings.Contains(nameOrText, "\n") {
		return filepath.Join("testdata", nameOrText)
	}
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(nameOrText), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// score runs lab score, and returns what it printed and its notes or refusal.
func score(path string, flags ...string) (printed, said string, err error) {
	var stdout, stderr strings.Builder
	if err = runLab(append([]string{"score", path}, flags...), &stdout, &stderr); err != nil {
		stderr.WriteString(err.Error())
	}
	return stdout.String(), stderr.String(), err
}

func TestOtherToolsFilesAreRead(t *testing.T) {
	crowd := "t,id,x,y\n0,a,0,0\n0.1,a,20,0\n"
	for i := range 300 {
		crowd += fmt.Sprintf("0,,%d,9\n", i)
	}
	for _, c := range []struct{ file, flags, want, note string }{
		{"slots.csv", "-body 2", "5 players, 17s, 30 rows", ""},
		{"vector_cell.csv", "-time-rate 64", "2 players, 1s, 18 rows; extent 500 × 90", ""},
		{"vector_cell.csv", "-time-rate 64 -columns t=2,id=3,x=4,y=4", "2 players, 1s, 18 rows; extent 500 × 90", ""},
		{"prefixed.csv", "-body 2", "2 players, 5s, 12 rows; extent 62 × 4", ""},
		{"one_robot.txt", "-columns t=1,x=2,y=3", "1 player, seen from the middle, 1.1s, 12 rows", ""},
		{"no_id.csv", "-columns id=shirt", "2 players, 700ms, 16 rows", "name no player"},
		{"rows.jsonl", "", "2 players, 1s, 10 rows", ""},
		{"frames.jsonl", "", "2 players, 1s, 22 rows; extent 20 × 4", ""},
		{"fcd.xml", "", "2 players, 5s, 12 rows; extent 45 × 3", ""},
		{"t,id,x,y\n0,a,0,0\n0,,0,50\n0,,0,99\n.1,,9,99\n.1,,9,50\n.1,a,9,0\n", "", "3 players, 100ms, 6 rows", ""},
		{"n,t,id,x,y\n1,0,a,5,0\n2,.1,a,20,0\nTotal,.1,,25,0\n", "", "1 player, seen from the middle, 100ms, 2 rows", "line 4"},
		{crowd, "", "1 player", "rows that name no player are left out"},
		{"t,a_id,a_x,a_y,b_id,b_x,b_y\n0,1,0,0,2,0,99\n.1,3,9,0,4,9,99\n", "", "2 players, 100ms, 4 rows", "ids are left out"},
	} {
		printed, said, _ := score(fileOf(t, c.file), strings.Fields(c.flags)...)
		if !strings.Contains(printed, c.want) || !strings.Contains(said, c.note) || strings.Contains(said, "gaps") {
			t.Errorf("%.60q: said %s\nand printed %.150s", c.file, said, printed)
		}
	}
	slots, _, _ := score("testdata/slots.csv", "-body", "2", "-json")
	if right, _, err := score("testdata/slots.right.csv", "-body", "2", "-json"); err != nil || slots != right {
		t.Errorf("slots give %s, and rows %s (%v)", slots, right, err)
	}
}

func TestEveryFormatGivesThePlainFilesScore(t *testing.T) {
	// In a format, T is the time, and X1, Y1, X2 and Y2 are where two players are.
	write := func(start, format, between, end string) string {
		var frames []string
		for i := range 12 {
			frames = append(frames, strings.NewReplacer("T", fmt.Sprint(float64(i)/10), "X1", fmt.Sprint(i*i), "Y1", fmt.Sprint(-2.5*float64(i)),
				"X2", fmt.Sprint(200-9*i), "Y2", fmt.Sprint(40+i%3*8)).Replace(format))
		}
		return start + strings.Join(frames, between) + end + "\n"
	}
	lines := func(header, format string) string { return write(header, format, "\n", "") }
	const rows = "T,a,X1,Y1\nT,b,X2,Y2"
	want, _, err := score(fileOf(t, lines("t,id,x,y\n", rows)), "-json")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"JSON above the header":   lines(`{"map": "dm2", "x": 1}`+"\nt,id,x,y\n", rows),
		"a tag above the header":  lines("<match>\nt,id,x,y\n", rows),
		"a place in the title":    lines("time,location\n0,\"51.5, 0.1\"\nt,id,x,y\n", rows),
		"quoted cell":             lines("t,id,pos\n", "T,a,\"X1,Y1\"\nT,b,\"[X2, Y2]\""),
		"brackets, no quotes":     lines("t,position,id\n", "T,(X1, Y1, 0.0),a\nT,Vector3(X2,Y2,0),b"),
		"labelled parts":          lines("t,id,Location\n", "T,a,X=X1 Y=Y1 Z=0\nT,b,(X=X2,Y=Y2,Z=0)"),
		"decimal commas":          strings.ReplaceAll(lines("t;id;pos\n", "T;a;(X1, Y1)\nT;b;X2 Y2"), ".", ","),
		"slots that swap":         strings.Replace(lines("t,id1,x1,y1,id2,x2,y2\n", "T,a,X1,Y1,b,X2,Y2"), "0,a,0,-0,b,200,40", "0,b,200,40,a,0,-0", 1),
		"velocities beside":       lines("t,ann_x,ann_y,ann_v_x,ann_v_y,ben_x,ben_y,ben_a_x,ben_a_y\n", "T,X1,Y1,1,2,X2,Y2,3,4"),
		"a separator at the end":  lines("t,a_x,a_y,b_x,b_y,\n", "T,X1,Y1,X2,Y2,"),
		"one number in two teams": lines("t,home_id,home_x,home_y,away_id,away_x,away_y\n", "T,7,X1,Y1,7,X2,Y2"),
		"SUMO with people":        lines("timestep_time;person_id;person_x;person_y;vehicle_id;vehicle_x;vehicle_y\n", "T;;;;0;X1;Y1\nT;0;X2;Y2;;;"),
		"nested keys":             lines("", `{"t":T,"id":"a","pos":{"x":X1,"y":Y1},"items":[{"id":"gun"}]}`+"\n"+`{"pos":{"y":Y2,"x":"X2"},"id":2,"t":T}`),
		"an array of rows":        write("[\n", `{"t":T,"id":1,"position":[X1,Y1,0]},{"t":T,"id":2,"position":[X2,Y2,0]}`, ",\n", "]"),
		"frames in an object":     write(`{"id":9,"frames":[`, `{"home":[{"id":7,"x":X1,"y":Y1}],"away":[{"id":7,"x":X2,"y":Y2}],"time":T}`, ",", `],"map":"dm2"}`),
		"players as keys":         lines("", `{"t":T,"all":{"ann":{"x":X1,"y":Y1},"ben":{"x":X2,"y":Y2}}}`),
		"XML with people": write("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!-- <configuration/> -->\n<fcd-export>",
			`<timestep time="T"><vehicle id="0" x="X1" y="Y1" pos="3"/><person id="0" x="X2" y="Y2"/></timestep>`, "\n", "</fcd-export>"),
	} {
		if got, said, _ := score(fileOf(t, text), "-json"); got != want || said != "" {
			t.Errorf("%s: said %q, and the same score is %v", name, said, got == want)
		}
	}
}

func TestARefusalNamesTheCauseAndNoFlagThatFails(t *testing.T) {
	const row = `{"t":0,"x":1,"y":2}` + "\n"
	for text, want := range map[string]string{
		row + row + `{"t":1,"x":` + "\n":              "the JSON is cut short",
		row + `{"t":1,"x":NaN,"y":2}` + "\n":          "line 2: JSON has no NaN",
		row + "\n" + `{"t":1,"x":"far","y":2}` + "\n": `line 3: "far" in column "x"`,
		`{"t":0,"say":"hi"}` + "\n":                   `the JSON keys "t,say" have none for x`,
		strings.Repeat(`{"a":`, 99) + "\n":            "more than 32 deep",
		strings.Repeat(`{"t":0,"a":{"x":1,"y":1},"b":{"x":1,"y":1}}`+"\n", 10_000) + `{"t":1,"c":{"x":1,"y":1}}`: `line 10001: "c.x" is a new player`,
		"<gpx>\n</gpx>":                       `XML of the kind "gpx"`,
		"<fcd-export>\n<timestep time=\"0\">": "line 2: the XML is broken",
		"t,pos\n0,1 2\n1,1 2 3\n":             `line 3: "1 2 3" in column "pos" is not a position of 2 numbers`,
		"Dear reader,\nthis is no trace.\n":   "is not a header",
		"t,half,team\n0,1,red\n1,1,red\n":     "no column for x",
		"tick,x,y\n0,0,0\n1,5,0\n2,oops,0\n":  `line 4: "oops"`,
		"t,x,y\n00:00,0,0\n05:00,9,0\n":       "usually 300 s apart",
	} {
		if _, said, err := score(fileOf(t, text)); err == nil || !strings.Contains(said, want) || strings.Contains(said, "give -") {
			t.Errorf("%.60q: said %q, want %q", text, said, want)
		}
	}
}

func TestALinkOfRatesIsPlayed(t *testing.T) {
	queue := func(link string) float64 {
		var printed strings.Builder
		var result struct {
			Wait float64 `json:"queue_p95_ms"`
		}
		if err := runSim([]string{"-for", "2s", "-json", "-downlink", fileOf(t, link)}, &printed, io.Discard); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(printed.String()), &result); err != nil {
			t.Fatal(err)
		}
		return result.Wait
	}
	// At 0.2 Mbit/s, 1,500 bytes leave every 60 ms; at 3, every 4 ms.
	if dipping, steady := queue("rate_link.txt"), queue("0 3\n1 3\n"); dipping < 30 || dipping > 60 || steady > 5 {
		t.Errorf("packets wait %v ms on the link that dips, and %v on the steady one", dipping, steady)
	}
}
