package mod

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/scripting"
)

const (
	stored = "../release/testdata/stored/duel.zip"
	duel   = "mode Duel { goal = 7; }"
)

var zipOf, mapOf = modtest.Zip, modtest.Map

// summary gives each mode's levels, and each map's mode.
func summary(m *Mod) string {
	var parts []string
	for _, mode := range m.Modes() {
		parts = append(parts, fmt.Sprintf("%s on %s", mode.Name, strings.Join(mode.Levels, "+")))
	}
	for _, level := range m.Levels {
		parts = append(parts, fmt.Sprintf("%s for %s", level.Name, m.ModeFor(level.Name)))
	}
	return strings.Join(parts, ", ")
}

func TestAModOpensHoweverItWasZipped(t *testing.T) {
	const usual = "duel on pit, pit for duel"
	inUTF16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(mapOf("duel.yhv"))
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, " ", "\r\n") }
	const project = `{"folders": ["maps"], "propertyTypes": [{"type": "class", "name": "arena", "useAs": ["map"], "members": [{"name": "mode", "type": "file", "value": "race.yhv"}]}]}`
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"flat":                    {[]string{"duel.yhv", duel, "pit.tmj", mapOf("duel.yhv")}, usual},
		"nested folders":          {[]string{"a/", "", "a/b/duel.yhv", duel, "a/c/pit.tmj", mapOf("../b/duel.yhv")}, usual},
		"gathered anew":           {[]string{"duel.yhv", duel, "pit.tmj", mapOf(`C:\Users\Ann\duel.yhv`)}, usual},
		"backslashes":             {[]string{`a\`, "", `a\duel.yhv`, duel, `a\maps\pit.tmj`, mapOf(`..\duel.yhv`)}, usual},
		"upper case":              {[]string{"DUEL.YHV", duel, "pit.TMJ", mapOf("duel.yhv")}, usual},
		"a BOM and CRLF":          {[]string{"duel.yhv", windows(duel), "pit.tmj", windows(mapOf("Duel"))}, usual},
		"UTF-16":                  {[]string{"duel.yhv", duel, "pit.tmj", inUTF16}, usual},
		"odd paths":               {[]string{"./duel.yhv", duel, "/../pit.tmj", mapOf("")}, usual},
		"an export":               {[]string{"duel.yhv", duel, "pit.tmj", mapOf(""), "out/pit.tmj", mapOf("")}, usual},
		"a Mac's":                 {[]string{"duel.yhv", duel, "pit.tmj", mapOf(""), "._duel.yhv", "\x00", ".DS_Store", "\x00", "__MACOSX/pit.tmj", "\x00", ".git/a.yhv", "?"}, usual},
		"other files":             {[]string{"duel.yhv", duel, "pit.tmj", mapOf(""), "README.md", "Hi", "big.png", strings.Repeat("x", 3<<20), "old.zip", "PK"}, usual},
		"saved by Notepad":        {[]string{"duel.yhv.txt", duel, "pit.tmj.TXT", mapOf("duel.yhv")}, usual},
		"a map as .json":          {[]string{"duel.yhv", `mode Duel { levels = "pit.json"; }`, "pit.json", mapOf(""), "set.json", `{"tilewidth": 25}`, "notes.xml", "<notes/>"}, usual},
		"two endings":             {[]string{"duel.yhv", duel, "pit.tmj", mapOf("teams"), "pit.tmx.tmj", mapOf("")}, "duel on pit.tmx, pit for teams, pit.tmx for duel"},
		"accents apart":           {[]string{"e\u0301.yhv", "mode Duel { levels = \"caf\u00e9, the\u0301\"; }", "cafe\u0301.tmj", mapOf("\u00e9.yhv"), "th\u00e9.tmj", mapOf("")}, "duel on caf\u00e9+th\u00e9, caf\u00e9 for duel, th\u00e9 for duel"},
		"a folder in a code page": {[]string{"\xac\xae\xa4/duel.yhv", duel, "\xac\xae\xa4/pit.tmj", mapOf("duel.yhv")}, usual},
		"a map left off the list": {[]string{"duel.yhv", `mode Duel { levels = "pit"; }`, "pit.tmj", mapOf("duel"), "yard.tmj", mapOf("duel.yhv")}, "duel on pit+yard, pit for duel, yard for duel"},
		"in order of name":        {[]string{"a/Zed.yhv", "mode Zed {}", "b/alpha.yhv", "mode Alpha {}", "Yard.tmj", mapOf(""), "pit.tmj", mapOf("")}, "alpha on pit+Yard, zed on pit+Yard, pit for alpha, Yard for alpha"},
		"only a map":              {[]string{"pit.tmj", mapOf("teams")}, "pit for teams"},
		"only a script":           {[]string{"duel.yhv", duel}, "duel on "},
		"levels by name":          {[]string{"duel.yhv", `mode Duel { levels = "my pit.tmj, YARD open"; }`, "My Pit.tmj", mapOf(""), "yard.tmj", mapOf("")}, "duel on My Pit+yard+open, My Pit for duel, yard for duel"},
		"a map to the mode":       {[]string{"duel.yhv", duel, "race.yhv", "mode Race {}", "pit.tmj", mapOf(""), "track.tmj", mapOf("race.yhv")}, "duel on pit, race on pit+track, pit for duel, track for race"},
		"a Tiled project": {[]string{"a/duel.yhv", duel, "a/race.yhv", "mode Race {}", "a/my.tiled-project", project,
			"a/maps/pit.tmj", strings.Replace(mapOf(""), `"properties": [{"name": "mode", "value": ""}]`, `"class": "arena"`, 1)}, "duel on , race on pit, pit for race"},
	} {
		m, err := Open("my.zip", zipOf(c.files...))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := summary(m); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		} else {
			checkPacked(t, m)
		}
	}
}

func checkPacked(t *testing.T, m *Mod) {
	t.Helper()
	again, err := Open(m.File, m.Packed)
	if err != nil || !reflect.DeepEqual(again.Levels, m.Levels) || summary(again) != summary(m) || !slices.Equal(again.Scripts.Entities(), m.Scripts.Entities()) {
		t.Errorf("%s opens as another mod once it is packed: %v", summary(m), err)
	}
}

// patched returns a zip of one script, with a field of its directory's entry changed.
func patched(script string, offset int, value uint16) []byte {
	data := zipOf("duel.yhv", script)
	binary.LittleEndian.PutUint16(data[bytes.Index(data, []byte("PK\x01\x02"))+offset:], value)
	return data
}

// withLink returns a zip of a script and a symbolic link.
func withLink(name string) []byte {
	var data bytes.Buffer
	w, link := zip.NewWriter(&data), &zip.FileHeader{Name: name}
	link.SetMode(os.ModeSymlink)
	w.CreateHeader(link)
	entry, _ := w.Create("duel.yhv")
	entry.Write([]byte(duel))
	w.Close()
	return data.Bytes()
}

func TestALinkThatMayBeAFolderIsWarnedOf(t *testing.T) {
	if m, err := Open("my.zip", withLink("maps")); err != nil || !strings.Contains(fmt.Sprint(m.Warnings), "maps: warning: it is a link") {
		t.Errorf("got %+v, %v", m, err)
	}
}

func numbered(count int, format, contents string) (files []string) {
	for i := range count {
		files = append(files, fmt.Sprintf(format, i), contents)
	}
	return files
}

func TestWhatIsNoModIsRefusedWithItsCause(t *testing.T) {
	const flags, method, checksum, sizeHigh = 8, 10, 16, 26
	whole, spaces := modtest.Duel(7), strings.Repeat(" ", 200<<10)
	using := func(tileset string) string {
		return strings.Replace(mapOf(""), `"tilesets": []`, fmt.Sprintf(`"tilesets": [{"firstgid": 1, "source": %q}]`, tileset), 1)
	}
	noise := func(seed byte) string {
		data := make([]byte, 100<<10)
		rand.NewChaCha8([32]byte{seed}).Read(data)
		return fmt.Sprintf(`{"noise": "%x", `, data) + mapOf("")[1:]
	}
	shapes := mapOf("", slices.Repeat([]string{`{"type": "wall", "x": 200, "y": 150, "width": 600, "height": 450, "polygon": [` + strings.Repeat(`{"x": 0, "y": 0}, `, 200) + `{"x": 600, "y": 0}, {"x": 600, "y": 450}]}`}, 30)...)
	if _, err := Open("my.zip", zipOf("a.tmj", shapes)); err != nil {
		t.Errorf("one map of many shapes: %v", err)
	}
	for want, data := range map[string][]byte{
		"with those of the maps before it":  zipOf("a.tmj", shapes, "b.tmj", shapes),
		`"h\x94hle.tmj" is not UTF-8`:       zipOf("h\x94hle.tmj", mapOf("")),
		`"\xa4.yhv" is not UTF-8`:           zipOf("\xa4.yhv", duel),
		`".config/duel.yhv", are hidden`:    zipOf(".config/duel.yhv", duel, "README", ""),
		`as "duel.yhv" and "duel.yhv.txt"`:  zipOf("duel.yhv", duel, "duel.yhv.txt", duel),
		"pit.tmj is a link":                 withLink("pit.tmj"),
		"pit.json inflates to over":         zipOf("pit.json", mapOf("")+spaces+spaces),
		".json and .xml files inflate to":   zipOf(numbered(11, "%d.json", spaces)...),
		"a .yhv file in the mod adds more":  zipOf("pit.tmj", mapOf("", `{"type": "turret", "x": 500, "y": 300, "properties": [{"name": "script", "value": "Trap"}]}`)),
		"the file is empty":                 nil,
		"the zip is empty":                  zipOf("folder/", ""),
		"not a zip":                         []byte("Rar!\x1a\x07"),
		"cut short":                         whole[:len(whole)-30],
		"over 16 MiB":                       make([]byte, MaxSize+1),
		"over 2000 files":                   zipOf(numbered(maxEntries+1, "%d.txt", "")...),
		"no script (.yhv) and no map":       zipOf("README.md", "Hi"),
		"holds another zip, a/inner.zip":    zipOf("a/inner.zip", string(whole)),
		"duel.yhv is encrypted":             patched(duel, flags, 9),
		"compressed in an unusual way":      patched(duel, method, 14),
		"duel.yhv is damaged":               patched(duel, checksum, 1),
		"is damaged; copy":                  patched(strings.Repeat(" ", 8<<20), sizeHigh, 0), // it declares less than it holds
		"duel.yhv inflates to over 256 KiB": zipOf("duel.yhv", strings.Repeat(" ", 8<<20)),
		"set.tsj inflates to over 256 KiB":  zipOf("pit.tmj", using("set.tsj"), "set.tsj", spaces+spaces),
		"scripts inflate to over 128 KiB":   zipOf(numbered(3, "%d.yhv", spaces[:50<<10])...),
		"files inflate to over 2 MiB":       zipOf(append(numbered(11, "%d.tmj", using("set.tsj")), "set.tsj", "{}"+spaces)...),
		"KiB zipped, and the limit is 256":  zipOf("a.tmj", noise(1), "b.tmj", noise(2), "c.tmj", noise(3)),
		"33 scripts":                        zipOf(numbered(maxScripts+1, "%d.yhv", "")...),
		"17 maps":                           zipOf(numbered(maxMaps+1, "%d.tmj", "")...),
		"over 255 bytes":                    zipOf(strings.Repeat("a", 300)+".yhv", duel),
		"in the zip twice":                  zipOf("duel.yhv", duel, "DUEL.yhv", duel),
		"another map is called pit":         zipOf("a/pit.tmj", mapOf(""), "b/pit.tmj", mapOf("teams")),
		"a/duel.yhv:1:20: unknown name x":   zipOf("a/duel.yhv", "mode Duel { int a =x; }"),
		"pit.tmj: line 1: not valid JSON":   zipOf("pit.tmj", "{,"),
		`names "gone.yhv", which is not in`: zipOf("pit.tmj", mapOf("gone.yhv")),
		"a.yhv, which declares no mode":     zipOf("pit.tmj", mapOf("a.yhv"), "a.yhv", ""),
		`"chess", which neither`:            zipOf("pit.tmj", mapOf("chess")),
		`cannot have "moon"`:                zipOf("pit.tmj", mapOf(""), "a.yhv", `mode A { levels = "moon"; }`),
		`has the unknown script "Trap"`:     zipOf("pit.tmj", mapOf("", `{"type": "turret", "x": 500, "y": 300, "properties": [{"name": "script", "value": "Trap"}]}`)),
		"my.zip:  [2J.yhv:1:1:":             zipOf("\x1b[2J.yhv", "?"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Open("my.zip", data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "my.zip: ") {
			t.Errorf("want %q, got %v", want, err)
		} else if took := after.TotalAlloc - before.TotalAlloc; took > 20<<20 {
			t.Errorf("%s: refusing it took %d bytes", want, took)
		}
	}
}

func TestAMapReadsNothingOutsideItsMod(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	const template = `{"object": {"type": "spawn"}}`
	if err := os.WriteFile("spawn.tj", []byte(template), 0o600); err != nil {
		t.Fatal(err)
	}
	using := func(path string) string { return mapOf("", fmt.Sprintf(`{"template": %q, "x": 500, "y": 300}`, path)) }
	if m, err := Open("my.zip", zipOf("a/pit.tmj", using("../spawn.tj"), "spawn.tj", template)); err != nil || len(m.Levels[0].Spawns) != 3 {
		t.Fatalf("a template inside the mod: %v", err)
	}
	for _, path := range []string{"spawn.tj", filepath.Join(folder, "spawn.tj"), "../" + filepath.Base(folder) + "/spawn.tj", "link.tj"} {
		var data bytes.Buffer
		w, link := zip.NewWriter(&data), &zip.FileHeader{Name: "link.tj"}
		link.SetMode(os.ModeSymlink)
		entry, _ := w.CreateHeader(link)
		entry.Write([]byte("spawn.tj"))
		entry, _ = w.Create("pit.tmj")
		entry.Write([]byte(using(path)))
		w.Close()
		if _, err := Open("my.zip", data.Bytes()); err == nil || !strings.Contains(err.Error(), "not in the mod") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func checkOpen(t *testing.T, data []byte) {
	m, err := Open("my.zip", data)
	if err != nil {
		if text := err.Error(); text != scripting.Printable(text) {
			t.Errorf("the error is not safe to show: %q", text)
		}
		return
	}
	checkPacked(t, m)
	for _, level := range m.Levels {
		if m.Level(level.Name) != level {
			t.Errorf("the map %q is not found by its name", level.Name)
		}
		if err := m.Scripts.CheckMode(m.ModeFor(level.Name)); err != nil {
			t.Error(err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	data, err := os.ReadFile(stored)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Add(modtest.Duel(7))
	f.Fuzz(checkOpen)
}

// FuzzContents gets past the zip's checksums.
func FuzzContents(f *testing.F) {
	f.Add("a/duel.yhv", `mode Duel { levels = "pit, open"; }`, "a/pit.tmj", mapOf("duel.yhv", `{"template": "b/s.tj", "x": 500, "y": 300}`), `a\b\s.tj`, `{"object": {"type": "spawn"}}`)
	f.Add("a.YHV", duel, "b.tmx", `<map width="40" height="30" tilewidth="25" tileheight="25"><objectgroup><object type="spawn" x="99" y="99"/></objectgroup></map>`, "c.tiled-project", "{}")
	f.Add("pit.tmx.tmj", mapOf(""), "pit.json", mapOf(""), "e\u0301.tmj.txt", mapOf(""))
	f.Fuzz(func(t *testing.T, name1, text1, name2, text2, name3, text3 string) {
		checkOpen(t, zipOf(name1, text1, name2, text2, name3, text3))
	})
}

// BenchmarkOpen reads an ordinary mod, and the dearest that are known within the limits.
func BenchmarkOpen(b *testing.B) {
	ordinary, _ := os.ReadFile(stored)
	fill := func(head, each, tail string, size int) string {
		return head + strings.Repeat(each, (size-len(head)-len(tail))/len(each)) + tail
	}
	var calls strings.Builder
	for e := 0; calls.Len() < maxSource-8000; e++ {
		fmt.Fprintf(&calls, "entity E%d{", e)
		for i := range 127 {
			fmt.Fprintf(&calls, "behavior B%d{PBehCall(B%d);}", i, i+1)
		}
		calls.WriteString("behavior B127{}}")
	}
	for _, c := range []struct {
		name string
		data []byte
	}{
		{"ordinary", ordinary},
		{"calls", zipOf("a.yhv", calls.String())},
		{"statements", zipOf("a.yhv", fill("entity A{int a;behavior B{", "a++;", "}}", maxSource))},
		{"layers", zipOf(numbered(maxMaps, "%d.tmj", fill(`{"layers":[`, "0,", "0]}", maxFile))...)},
		{"objects", zipOf(numbered(maxMaps, "%d.tmj", fill(mapOf("")[:len(mapOf(""))-4], ",null", "]}]}", maxFile))...)},
		{"elements", zipOf(numbered(maxMaps, "%d.tmx", fill("<map>", "<a/>  ", "</map>", maxFile))...)},
		{"walls", zipOf(numbered(maxMaps, "%d.tmj", fill(mapOf("")[:len(mapOf(""))-4], `,{"type":"wall","width":999,"height":700,"ellipse":true,"rotation":1}`, "]}]}", maxFile/2))...)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var err error
			for b.Loop() {
				_, err = Open("my.zip", c.data)
			}
			b.Logf("%.100v", err)
		})
	}
}
