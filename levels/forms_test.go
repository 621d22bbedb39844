package levels

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
)

// twoRooms is what every map in testdata holds. Tiled 1.8.2 saved each of them.
func twoRooms() *Level {
	l := &Level{
		Title:  "Two Rooms",
		Spawns: []Spawn{{Point{100, 100}, 1}, {Point{900, 650}, 2}},
		Nests:  []Point{{100, 100}, {900, 650}},
		Fixtures: []Fixture{
			{Name: "gate", Kind: Door, Script: "Door", Box: Rect{500, 325, 25, 100}, Group: "g"},
			{Name: "prize", Kind: Pickup, Script: "Pickup", Box: Rect{287.5, 362.5, 25, 25}, Item: "rocket"},
			{Name: "gun", Kind: Turret, Script: "Turret", Box: Rect{690, 90, 20, 20}},
		},
		Regions: []Region{{"gap", Rect{450, 300, 125, 150}, 2}},
	}
	for row := range Rows {
		for col := range Cols {
			l.Walls[row][col] = row == 0 || col == 0 || row == Rows-1 || col == Cols-1 || col == 20 && (row < 13 || row > 16)
		}
	}
	return l
}

func expectTwoRooms(t *testing.T, form string, got *Level, err error) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", form, err)
		return
	}
	if got.Name = ""; !reflect.DeepEqual(got, twoRooms()) {
		t.Errorf("%s was read as %+v", form, got)
	}
}

func TestEveryFormThatTiledSaves(t *testing.T) {
	for _, form := range []string{"csv", "base64", "zlib", "gzip", "zstd", "flipped", "embedded", "infinite", "groups", "templates"} {
		level, err := Load("testdata/" + form + ".tmj")
		expectTwoRooms(t, form, level, err)
	}
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// loadText loads a map from a folder that holds nothing else.
func loadText(t *testing.T, text string) (*Level, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my map.tmj")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

// edit replaces text in pairs, and fails if there is nothing to replace.
func edit(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("the map has no %s", pairs[i])
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func TestMapsAsPeopleSaveThem(t *testing.T) {
	text := fixture(t, "embedded.tmj")
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for form, text := range map[string]string{
		"BOM and CRLF":     "\uFEFF" + edit(t, text, `,"`, ",\r\n\""),
		"UTF-16":           string(wide),
		"Tiled 1.9":        edit(t, text, `"type":"spawn"`, `"class":"spawn"`, `"type":"door"`, `"class":"door"`, `"type":"pickup"`, `"class":"pickup"`),
		"capitals":         edit(t, text, `"door"`, `"Door"`, `"epfactor"`, `"EPFactor"`, `"walls"`, `"Walls"`, `"rocket"`, `"Rocket "`),
		"numbers as text":  edit(t, text, `"value":2`, `"value":"2"`),
		"one layer, plain": edit(t, text, `"walls"`, `"Tile Layer 1"`, `"type":"wall"`, `"type":""`),
		"class as name":    edit(t, text, `"name":"east"`, `"name":"Spawn"`, `"rotation":0,"type":"spawn","visible":true,"width":0`, `"width":0`),
	} {
		level, err := loadText(t, text)
		expectTwoRooms(t, form, level, err)
	}
}

func TestAMapInWindows1252OpensWithAWarning(t *testing.T) {
	for _, text := range []string{
		fixture(t, "embedded.tmj"),
		edit(t, fixture(t, "embedded.tmx"), `encoding="UTF-8"?>`, "encoding=\"windows-1252\"?><!-- \x93Zo\xeb\x94 -->"),
	} {
		level := mustCheck(t, edit(t, text, "Two Rooms", "Caf\xe9 Rooms"), "edited.tmj is not UTF-8")
		if level.Title != "Caf\uFFFD Rooms" {
			t.Errorf("the title is %q", level.Title)
		}
		expectRoundTrip(t, level)
		level.Title = "Two Rooms"
		expectTwoRooms(t, "Windows-1252", level, nil)
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	text := edit(t, fixture(t, "embedded.tmx"), "UTF-8", "UTF-16")
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		marked, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		level, err := loadText(t, marked)
		expectTwoRooms(t, "UTF-16 XML", level, err)
		if _, err := loadText(t, marked[2:]); err == nil || !strings.Contains(err.Error(), "UTF-16 with no byte order mark") {
			t.Errorf("with no mark: %v", err)
		}
	}
}
