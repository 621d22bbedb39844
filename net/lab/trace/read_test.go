package trace

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"deadreckon/net/reckon"
)

type testRow struct {
	ms, id int
	x, y   float64
}

// table writes two players' rows under a header.
func table(header string, format func(testRow) string) string {
	lines := []string{header}
	for ms := 0; ms <= 2000; ms += 35 {
		for id := range 2 {
			x, y := 900+float64(ms)/4+float64(id)*50, math.Round(400*math.Sin(float64(ms+500*id)/400))/2
			lines = append(lines, format(testRow{ms, id, x, y}))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func (r testRow) t() float64 { return float64(r.ms) / 1000 }

func plainRow(r testRow) string { return fmt.Sprintf("%.3f,%d,%g,%g", r.t(), r.id, r.x, r.y) }

var clean = table("t,id,x,y", plainRow)

func mustRead(t *testing.T, text string, options Options) *Trace {
	t.Helper()
	trace, err := Read(strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

func frames(t *Trace) (all [][]reckon.Thing) {
	cursor := t.Cursor()
	for frame := range t.Frames {
		all = append(all, slices.Clone(cursor.At(frame)))
	}
	return all
}

func utf16(order unicode.Endianness) string {
	text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
	return text
}

func thousands(x float64, group, decimal string) string {
	text := strings.Replace(fmt.Sprint(x), ".", decimal, 1)
	if x >= 1000 {
		return text[:1] + group + text[1:]
	}
	return text
}

func TestEveryFormGivesTheCleanFilesFrames(t *testing.T) {
	lines := strings.SplitAfter(clean, "\n")
	reversed := slices.Clone(lines[1:])
	slices.Reverse(reversed)
	millis := func(r testRow) string { return fmt.Sprintf("%d,%d,%g,%g", 1731960000123+r.ms, r.id, r.x, r.y) }
	forms := map[string]struct {
		text    string
		options Options
	}{
		"order, case, extra columns": {text: table("Y,hp,ID,X,T,note", func(r testRow) string {
			return fmt.Sprintf("%g,100,%d,%g,%g,\"a, b\nc\"", r.y, r.id, r.x, r.t())
		})},
		"common names": {text: table("Time (s), Player, pos_x, Pos.Y [m]", plainRow)},
		"chosen names": {table("wann,wer,ost,nord", plainRow), Options{Columns: "t=Wann,id=wer,x=ost,y=nord"}},
		"text ids": {text: table("player,t,x,y", func(r testRow) string {
			return fmt.Sprintf("%s,%g,%g,%g", []string{"Zo\xeb", `#1 "ace"`}[r.id], r.t(), r.x, r.y)
		})},
		"row numbers as id": {text: table("id,t,player,x,y", func(r testRow) string { return fmt.Sprint(r.ms+r.id, ",", plainRow(r)) })},
		"decimal commas":    {text: strings.NewReplacer(",", ";", ".", ",").Replace(clean)},
		"semicolons":        {text: strings.ReplaceAll(clean, ",", ";")},
		"tabs":              {text: strings.ReplaceAll(clean, ",", "\t")},
		"spaces":            {text: "# " + strings.ReplaceAll(clean, ",", "   ")},
		"R's row names": {text: table(`"t" "id" "x" "y"`, func(r testRow) string {
			return fmt.Sprintf(`"%d" %g %d %g %g`, 1+r.ms+r.id, r.t(), r.id, r.x, r.y)
		})},
		"R's row names, with tabs": {text: table("\"t\"\t\"id\"\t\"x\"\t\"y\"", func(r testRow) string {
			return fmt.Sprintf("\"%d\"\t%g\t%d\t%g\t%g", 1+r.ms+r.id, r.t(), r.id, r.x, r.y)
		})},
		"thousands": {text: table("t,id,x,y", func(r testRow) string {
			return fmt.Sprintf(`%g,%d,"%s",%g`, r.t(), r.id, thousands(r.x, ",", "."), r.y)
		})},
		"German thousands": {text: table("t;id;x;y", func(r testRow) string {
			return fmt.Sprintf("%s;%d;%s;%s", thousands(r.t(), ".", ","), r.id, thousands(r.x, ".", ","), thousands(r.y, ".", ","))
		})},
		"French Excel's bytes": {text: table("t (\xb5s);id;x;y", func(r testRow) string {
			return fmt.Sprintf("%d;%s;%s;%s", 1000*r.ms, []string{"Zo\xe9", "Zo\xeb"}[r.id], thousands(r.x, "\xa0", ","), thousands(r.y, "\xa0", ","))
		})},
		"Swiss Excel's bytes": {text: table("t;id;x;y", func(r testRow) string {
			return fmt.Sprintf("%g;%d;%s;%g", r.t(), r.id, thousands(r.x, "\x92", "."), r.y)
		})},
		"typeset minus":   {text: strings.ReplaceAll(clean, "-", "−")},
		"BOM":             {text: "\ufeff" + clean},
		"UTF-16 LE":       {text: utf16(unicode.LittleEndian)},
		"UTF-16 BE":       {text: utf16(unicode.BigEndian)},
		"CRLF":            {text: strings.ReplaceAll(clean, "\n", "\r\n")},
		"CR":              {text: strings.ReplaceAll(clean, "\n", "\r")},
		"blank rows":      {text: strings.ReplaceAll(clean, "\n", "\n\n,,,\n")},
		"title":           {text: "sep=,\nPositions x and y over time\n\"Match 7, final\",,,\n\n" + clean},
		"unsorted":        {text: lines[0] + strings.Join(reversed, "")},
		"joined twice":    {text: clean + "# second half\n" + clean},
		"milliseconds":    {table("t,id,x,y", millis), Options{Rate: 1000}},
		"row of units":    {text: table("t,id,x,y\n[ms],,m,m", millis)},
		"unit in heading": {text: table("time_ms,id,x,y", millis)},
		"far from zero": {text: table("t,id,x,y", func(r testRow) string {
			return fmt.Sprintf("%.3f,%d,%g,%g", 1731960000.007+r.t(), r.id, r.x, r.y)
		})},
		"dates": {text: table("timestamp,id,x,y", func(r testRow) string {
			return fmt.Sprintf("2024-11-18T20:00:%06.3fZ,%d,%g,%g", r.t(), r.id, r.x, r.y)
		})},
		"stopwatch": {text: table("t,id,x,y", func(r testRow) string { return fmt.Sprintf("12:%06.3f,%d,%g,%g", r.t(), r.id, r.x, r.y) })},
		"y up": {table("t,id,x,y,z", func(r testRow) string {
			return fmt.Sprintf("%g,%d,%g,1.8,%g", r.t(), r.id, r.x, r.y)
		}), Options{YUp: true}},
		"y up, flat":  {table("t,id,x,y", func(r testRow) string { r.y = -r.y; return plainRow(r) }), Options{YUp: true}},
		"z up":        {text: table("t,id,x,y,z", func(r testRow) string { return plainRow(r) + ",24" })},
		"other units": {table("t,id,x,y", func(r testRow) string { r.x, r.y = 2*r.x, 2*r.y; return plainRow(r) }), Options{Body: 60}},
	}
	want := frames(mustRead(t, clean, Options{}))
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			trace := mustRead(t, form.text, form.options)
			if !reflect.DeepEqual(frames(trace), want) || len(trace.Notes) > 0 {
				t.Errorf("the frames differ, or there are notes: %q", trace.Notes)
			}
		})
	}
}

func TestBrokenFilesNameLineAndCause(t *testing.T) {
	const start = "t,id,x,y\n0,a,0,0\n"
	crowd := "t,id,x,y\n"
	for id := range MaxPresent + 1 {
		crowd += fmt.Sprintf("0,%d,0,0\n0.1,%[1]d,0,0\n", id)
	}
	for text, want := range map[string]string{
		"":                                    "empty",
		"t,id,x,y\n":                          "no rows",
		"t,x,y\n0,1,\n1,2,\n":                 `line 2, column "y"`,
		"PK\x03\x04":                          "workbook",
		"\x7fELF\x02\x01\x01\x00\x00\x00":     "not a text file",
		"t\x00,\x00x\x00,\x00y\x00":           "byte order mark",
		"0,a,1,2\n":                           `line 1: "0,a,1,2" is not a header`,
		"Title\nt,id,x\n":                     "line 2: the header \"t,id,x\" has no column for y",
		"t,time,x,y\n":                        `line 1: columns "t" and "time" could both be t`,
		"tick,x,y\n0,0,0\n1,5,0\n":            "-time-rate",
		"Title\r\n\r\n" + start + "1,a,x1,0":  `line 5: "x1" in column "x" is not a number`,
		"t,x,y\n0,1e300,1e300\n1,1e300,1e300": "line 2: this position is more than",
		start + "#DIV/0!,a,1,0":               `line 3: "#DIV/0!" in column "t"`,
		start + "0.1,a,1e999,0":               "line 3",
		start + "0.1,a,1":                     "line 3: only 3 of the header's 4",
		start + "0,1,a,1,5,0":                 "line 3: 6 fields",
		start + "0,a,1,1":                     `line 3: player "a" is in two places at once: line 2`,
		start + "0.1,a,1,\"2\n0.2,a,1,2\n":    "line 3: a quote opens",
		start + "00:01,a,1,1":                 "line 3: the file mixes two kinds of time",
		start + "0.1,a,1e9,0":                 "line 3: this position",
		start + "1e300,a,1,0":                 "line 3: the time is centuries",
		start + "16,a,1,1\n32,a,2,2":          "-ms",
		start + "0.1,a,900,0":                 "-body",
		start:                                 "nothing moves",
		"t,x,y\n0,0,0\n0,1,1\n.1,9,0":         "-split",
		"t;x;y\n0,5;1;1\n0.6;1;1":             "line 3: the file mixes decimal marks",
		"t\tx\ty\n1\t1,234\t1":                `line 2: "1,234" may be a decimal or a count of thousands`,
		crowd:                                 "257 players are present at once",
	} {
		if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestProblemsAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		clean + "3,0,,\n3,1,NA,NA\n":                   "no position: 2",
		clean + "0,slow,0,0\n1,slow,9,0\n2,slow,9,9\n": `too far apart: 1, such as "slow"`,
		"t,x,y\n0,0,0\n1,90,0\n2,200,0\n":              "usually 1 s apart",
		"t,x,y,z\n0,0,0,0\n0.1,200,1,100\n":            "-y-up",
		"t,x,y\n0,0.1,0.1\n0.1,0.5,0.4\n0.2,0.9,0.7\n": "-body",
	} {
		if notes := mustRead(t, text, Options{}).Notes; len(notes) != 1 || !strings.Contains(notes[0], want) {
			t.Errorf("got notes %q, want %q", notes, want)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), len(p)/len(e))), nil
}

func TestAnEndlessRowIsRefused(t *testing.T) {
	for _, start := range []string{"", "t,x,y\n", "t,x,y\n\"\n"} {
		_, err := Read(io.MultiReader(strings.NewReader(start), endless("a")), Options{})
		if err == nil || !strings.Contains(err.Error(), "1 MiB") {
			t.Errorf("after %q: got %v", start, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for choice := range uint8(32) {
		f.Add(choice, []string{clean[:200], "Title\nTime (ms);Player;X;Y\n1.000;a;1,5;2\n1.050;a;3;\"4\"\n", "t,A,,B,\n0,1,2,3,4\n1,2,3,NaN,5\n",
			"t x y z\n00:01.5 1 2 3\n00:01.6 2 3 4\n00:01.6 2 5 4\n", "0\t1\t2\t3\n1\t1\t4\t5\n",
			"t,id,pos\n0,a,(1, 2)\n1,,\"3,4\"\n1,a,[5 6]\n", "t,a_id,a_x,a_y,b_id,b_x,b_y\n0,1,0,0,1,5,5\n1,1,2,2,,6,6\n",
			`[{"t":0,"all":[{"id":1,"pos":[1,2,3]}]},{"t":1,"all":[{"id":1,"pos":[2,2,3]}]}]`,
			`<fcd-export><timestep time="0"><vehicle id="a" x="1" y="2"/></timestep><timestep time="1"><vehicle id="a" x="3" y="2"/></timestep></fcd-export>`}[choice%9])
	}
	f.Fuzz(func(t *testing.T, choice uint8, text string) {
		options := Options{Split: choice&1 != 0, Height: choice&2 != 0, YUp: choice&4 != 0,
			Columns: []string{"", "t=1,id=2,x=3,y=4", "id=none,x=2", "t=1,x=2,z=3"}[choice>>3&3], Degrees: choice&32 != 0}
		trace, err := Read(strings.NewReader(text), options)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("the error takes more than a line: %q", err)
			}
			return
		}
		if most := trace.Rows * 31 * reckon.TickRate; trace.Frames > most {
			t.Fatalf("%d rows gave %d frames", trace.Rows, trace.Frames)
		}
		for frame, things := range frames(trace) {
			for i, thing := range things {
				if i > 0 && things[i-1].ID >= thing.ID || !(thing.Vel.Len() < 2*topSpeed) {
					t.Fatalf("frame %d: %+v", frame, things)
				}
			}
		}
	})
}

// BenchmarkRead shows that the time per row does not grow with the file.
func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 1_000_000} {
		var text strings.Builder
		text.WriteString("t,id,x,y\n")
		for i := range rows {
			fmt.Fprintf(&text, "%.2f,%d,%.2f,%d\n", float64(i/8)*0.02, i%8, 500*math.Sin(float64(i)/999), i%8*40)
		}
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := Read(strings.NewReader(text.String()), Options{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
