package levels

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"io/fs"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestProblemsNameTheObjectAndTheCause(t *testing.T) {
	text := fixture(t, "embedded.tmj")
	var bomb bytes.Buffer
	packer := zlib.NewWriter(&bomb)
	packer.Write(make([]byte, 16<<20))
	packer.Close()
	data := regexp.MustCompile(`"data":"[^"]*"`).FindString(text)

	for want, text := range map[string]string{
		"wrong size: the map is 41×30 tiles":               edit(t, text, `"width":40`, `"width":41`),
		"wrong size: the map's tiles are 32×25":            edit(t, text, `"tilewidth":25`, `"tilewidth":32`),
		`the map is "isometric"`:                           edit(t, text, "orthogonal", "isometric"),
		`spawn 2 "east" at (510, 650) is in a wall`:        edit(t, text, `"x":900`, `"x":510`),
		`spawn 2 "east" at (965, 650) is within 15 cells`:  edit(t, text, `"x":900`, `"x":965`),
		`spawn 2 "east" at (510, 375) is in a door`:        edit(t, text, `"x":900,"y":650`, `"x":510,"y":375`),
		`spawn 2 "east" at (9000, 650) is outside the map`: edit(t, text, `"x":900`, `"x":9000`),
		`spawn 2 "east": its team is 7`:                    edit(t, text, `"value":2`, `"value":7`),
		`region 5 "gap": its epfactor is 7`:                edit(t, text, `"value":2`, `"value":7`),
		`its team is "red", and must be a whole number`:    edit(t, text, `"value":2`, `"value":"red"`),
		`pickup 4 "prize": unknown item "sword"`:           edit(t, text, `"rocket"`, `"sword"`),
		`dor 3 "gate": unknown class`:                      edit(t, text, `"door"`, `"dor"`),
		`door 3 "gate" at (512.5, 325) has no size`:        edit(t, text, `"height":100`, `"height":0`),
		"the level has no spawn":                           edit(t, text, `"spawn"`, `"note"`),
		`layer "walls": its data expands past`:             edit(t, text, data, `"data":"`+base64.StdEncoding.EncodeToString(bomb.Bytes())+`"`),
		`layer "walls": its zlib data is damaged`:          edit(t, text, data, `"data":"AAAA"`),
		`layer "walls": it has 1201 tiles`:                 edit(t, fixture(t, "csv.tmj"), `"data":[`, `"data":[1,`),
		"its tileset is needed, or a class":                fixture(t, "zlib.tmj"),
		"gate.tj: file does not exist":                     fixture(t, "templates.tmj"),
		"line 2: not valid JSON":                           "{\n,}",
		"Tiled writes no string as layers.width":           edit(t, text, `"width":40`, `"width":"40"`),
		"wrong size: the map is 0×0 tiles":                 `<?xml version="1.0"?><map/>`,
		"this is not a Tiled map":                          `{"name":"deadreckon"}`,
		"the limit is 2 MiB":                               text + strings.Repeat(" ", maxFileSize),
		"more than 50000 JSON objects":                     edit(t, text, `"objects":[`, `"objects":[`+strings.Repeat("{},", maxElements)),
		"more than 64 layers":                              edit(t, text, `"layers":[`, `"layers":[`+strings.Repeat("{},", maxLayers)),
		"202 spawns, and the limit is 128":                 edit(t, text, `"objects":[`, `"objects":[`+strings.Repeat(`{"type":"spawn"},`, 200)),
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "my map.tmj: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALostFileIsToldOnce(t *testing.T) {
	alone, err := os.ReadFile("foundry.tmj")
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = checkText(edit(t, string(alone), `"type":"spawn"`, `"type":""`))
	if err == nil || strings.Count(err.Error(), "tiles.tsj") != 1 {
		t.Errorf("a map without its tileset gives:\n%v", err)
	}
}

func TestUnreachableAreas(t *testing.T) {
	for _, c := range []struct {
		name  string
		walls [][2]int
		want  []string
	}{
		{"a gap of two tiles", [][2]int{{20, 13}, {20, 16}}, nil},
		{"a niche", [][2]int{{2, 28}}, nil},
		{"a sealed tile", [][2]int{{2, 28}, {1, 27}}, []string{"unreachable area at tile (1, 28)"}},
		{"a gap of one tile", [][2]int{{20, 13}, {20, 14}, {20, 16}}, []string{"spawn 2 at (900, 650) is unreachable", "nest 2", "unreachable area at tile (21, 1)"}},
	} {
		level := twoRooms()
		for _, wall := range c.walls {
			level.Walls[wall[1]][wall[0]] = true
		}
		var r report
		level.validate(&r, labels{})
		if len(r.errors) != len(c.want) {
			t.Fatalf("%s: got %q, want %q", c.name, r.errors, c.want)
		}
		for i, want := range c.want {
			if !strings.HasPrefix(r.errors[i], want) {
				t.Errorf("%s: got %q, want %q", c.name, r.errors[i], want)
			}
		}
	}
}

func TestMissingLevels(t *testing.T) {
	for name, want := range map[string]string{
		"foundy":   `no level is called "foundy"; the levels are foundry, `,
		"gone.tmj": "gone.tmj: file does not exist",
		"testdata": "testdata: not a file",
	} {
		if _, err := Load(name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

// FuzzMap checks that whatever loads also reaches a joiner unchanged.
func FuzzMap(f *testing.F) {
	files, _ := fs.Glob(os.DirFS("testdata"), "*.tm[jx]")
	known := map[string][]byte{"../tiles.tsj": []byte(fixture(f, "../tiles.tsj"))}
	for _, name := range []string{"tiles.tsx", "gate.tj", "prize.tx"} {
		known[name] = []byte(fixture(f, name))
	}
	for _, name := range files {
		f.Add([]byte(fixture(f, name)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		level, _, err := source{path: "fuzz.tmj", open: func(path string) ([]byte, error) {
			if path == "fuzz.tmj" {
				return text, nil
			}
			if content, ok := known[path]; ok {
				return content, nil
			}
			return nil, fs.ErrNotExist
		}}.load(strict)
		if err == nil {
			expectRoundTrip(t, level)
		}
	})
}

func FuzzBinary(f *testing.F) {
	data, _ := twoRooms().MarshalBinary()
	f.Add(data)
	f.Add([]byte(fixture(f, "version1/colored.bin")))
	f.Fuzz(func(t *testing.T, data []byte) {
		var level Level
		if level.UnmarshalBinary(data) == nil {
			expectRoundTrip(t, &level)
		}
	})
}

func expectRoundTrip(t *testing.T, level *Level) {
	t.Helper()
	data, err := level.MarshalBinary()
	var got Level
	if err == nil {
		err = got.UnmarshalBinary(data)
	}
	if got.Mode = level.Mode; err != nil || !reflect.DeepEqual(&got, level) {
		t.Fatalf("%+v came back as %+v, %v", level, got, err)
	}
}

// BenchmarkRefusal times the slowest files that the limits let through to the builder.
func BenchmarkRefusal(b *testing.B) {
	const head = `{"width":40,"height":30,"tilewidth":25,"tileheight":25,`
	repeat := func(item string, n int) string { return strings.Repeat(item+",", n-1) + item }
	sharing := func(tile string) string {
		return head + `"tilesets":[{"firstgid":1,"tiles":[` + tile + `]}],"layers":[{"type":"objectgroup","objects":[` + repeat(`{"gid":1}`, 24_000) + `]}]}`
	}
	for name, text := range map[string]string{
		"many properties": sharing(`{"type":"spawn","properties":[` + repeat(`{"name":"A"}`, 24_000) + `]}`),
		"a long class":    sharing(`{"type":"` + strings.Repeat("A", 1<<20) + `"}`),
		"a long layer":    head + `"layers":[{"type":"tilelayer","width":40,"height":30,"data":[` + repeat("1", 1e6) + `]}]}`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				slow := source{path: "slow.tmj", open: func(string) ([]byte, error) { return []byte(text), nil }}
				if _, _, err := slow.load(strict); err == nil {
					b.Fatal("it loaded")
				}
			}
		})
	}
}
