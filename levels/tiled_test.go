package levels

import (
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// checkText checks a map as if it lay in testdata.
func checkText(text string) (*Level, []string, error) {
	return source{path: "testdata/edited.tmj", open: func(path string) ([]byte, error) {
		if path == "testdata/edited.tmj" {
			return []byte(text), nil
		}
		return readFile(path)
	}}.load(strict)
}

func mustCheck(t *testing.T, text string, warnings ...string) *Level {
	t.Helper()
	level, got, err := checkText(text)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(got, warnings, strings.Contains) {
		t.Errorf("warned %q, want %q", got, warnings)
	}
	return level
}

func withLayer(t *testing.T, layer string) string {
	return edit(t, fixture(t, "embedded.tmj"), `"layers":[`, `"layers":[`+layer+`,`)
}

func withObject(t *testing.T, object string) string {
	return withLayer(t, `{"type":"objectgroup","objects":[`+object+`]}`)
}

func TestXMLMapsOpenLikeJSON(t *testing.T) {
	for _, form := range []string{"csv", "zlib", "embedded", "infinite", "groups", "templates"} {
		level, err := Load("testdata/" + form + ".tmx")
		expectTwoRooms(t, form, level, err)
	}
	text := fixture(t, "csv.tmx")
	data := regexp.MustCompile(`(?s)<data encoding="csv">(.*)</data>`).FindStringSubmatch(text)
	elements := regexp.MustCompile(`(\d+),?`).ReplaceAllString(data[1], `<tile gid="$1"/>`)
	expectTwoRooms(t, "tile elements", mustCheck(t, edit(t, text, data[0], "<data>"+elements+"</data>")), nil)
}

func TestAnInstancesKeysBeatItsTemplate(t *testing.T) {
	template := filepath.ToSlash(filepath.Join(t.TempDir(), "t.tx"))
	if err := os.WriteFile(template, []byte(`<template><object name="n" type="door" width="50" height="25" rotation="90">
		<properties><property name="group" value="g"/></properties></object></template>`), 0o600); err != nil {
		t.Fatal(err)
	}
	inherited := Fixture{Name: "n", Kind: Door, Script: "Door", Box: Rect{175, 200, 25, 50}, Group: "g"}
	overridden := Fixture{Name: "door 9", Kind: Door, Script: "Door", Box: Rect{200, 200, 50, 25}}
	inXML := func(object string) string {
		return edit(t, fixture(t, "csv.tmx"), " <layer ", `<objectgroup><object id="9" x="200" y="200" template="`+template+`" `+object+`</objectgroup><layer `)
	}
	for text, want := range map[string]Fixture{
		withObject(t, `{"id":9,"x":200,"y":200,"template":"`+template+`"}`):                                                                   inherited,
		withObject(t, `{"id":9,"x":200,"y":200,"template":"`+template+`","rotation":0,"name":"","properties":[{"name":"group","value":""}]}`): overridden,
		inXML(`/>`): inherited,
		inXML(`rotation="0" name=""><properties><property name="group" value=""/></properties></object>`): overridden,
	} {
		if got := mustCheck(t, text).Fixtures[0]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAPolygonStandsWhereItsPointsAre(t *testing.T) {
	const points = `"polygon":[{"x":50,"y":0},{"x":150,"y":0},{"x":150,"y":50},{"x":50,"y":50}]`
	if got := mustCheck(t, withObject(t, `{"type":"region","x":200,"y":200,"rotation":90,`+points+`}`)).Regions[0].Box; got != (Rect{150, 250, 50, 100}) {
		t.Errorf("got %+v", got)
	}
	triangle := `<objectgroup><object type="region" x="200" y="200"><polygon points="0,0 -50,50 50,50"/></object></objectgroup><layer `
	if got := mustCheck(t, edit(t, fixture(t, "csv.tmx"), " <layer ", triangle), "the box around it").Regions[0].Box; got != (Rect{150, 200, 100, 50}) {
		t.Errorf("got %+v", got)
	}
}

func TestShapesOnACollisionLayerAreWalls(t *testing.T) {
	level := mustCheck(t, withLayer(t, `{"type":"objectgroup","name":"Collision","objects":[
		{"id":20,"x":200,"y":200,"width":50,"height":25}, {"id":21,"x":200,"y":502,"width":50,"height":4}, {"id":22,"x":300,"y":300,"point":true},
		{"id":23,"x":700,"y":400,"polygon":[{"x":0,"y":0},{"x":50,"y":0},{"x":50,"y":25},{"x":25,"y":25},{"x":25,"y":50},{"x":0,"y":50}]}]}`),
		"object 21 is not on the grid", "object 22 makes no wall")
	want := twoRooms()
	for _, tile := range [][2]int{{8, 8}, {9, 8}, {8, 20}, {9, 20}, {28, 16}, {29, 16}, {28, 17}} {
		want.Walls[tile[1]][tile[0]] = true
	}
	if level.Walls != want.Walls {
		t.Error("the walls are not where the shapes are")
	}
}

func TestALostTilesetMattersOnlyWhereItIsNeeded(t *testing.T) {
	art := `{"type":"tilelayer","name":"art","width":40,"height":30,"data":[` + strings.Repeat("500,", Rows*Cols-1) + `500]}`
	text := edit(t, withLayer(t, art), `"tilesets":[`, `"tilesets":[{"firstgid":500,"source":"art\u001b[2J.tsx"},`)
	expectTwoRooms(t, "lost art", mustCheck(t, text, `art\x1b[2J.tsx: file does not exist`), nil)

	_, _, err := checkText(edit(t, text, `"walls"`, `"plan"`, `"type":"wall"`, `"type":""`))
	if err == nil || !strings.Contains(err.Error(), "a tileset is needed") || strings.ContainsRune(err.Error(), 0x1b) {
		t.Errorf("got %q", err)
	}
	tree := edit(t, text, `"objects":[`, `"objects":[{"gid":500,"x":50,"y":50},`)
	if _, _, err := checkText(tree); err == nil || !strings.Contains(err.Error(), "(note, for a decoration)") {
		t.Errorf("got %v", err)
	}
	mustCheck(t, edit(t, tree, `{"gid":500,`, `{"gid":500,"type":"note",`), "for want of a tileset")
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	text := edit(t, fixture(t, "csv.tmj"), `"height":30`, `"height":30.0`, `"tilewidth":25`, `"tilewidth":25.00`, `"data":[1,`, `"data":[1.0,`, "Two Rooms", `Two \"2.0`)
	level := mustCheck(t, text)
	if level.Title != `Two "2.0` || level.Walls != twoRooms().Walls {
		t.Errorf("read as %+v", level)
	}
	mustCheck(t, edit(t, fixture(t, "csv.tmx"), `height="30"`, `height="30.0"`))
}

func TestNoMessageCarriesAnEscapeCode(t *testing.T) {
	for _, text := range []string{withObject(t, `{"template":"\u001b]0;x\u0007.tx"}`), "<map><\x1b[2J/></map>", `<map width="` + "\u009b" + `"/>`} {
		if _, _, err := checkText(text); err == nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("got %q", err)
		}
	}
	if _, err := Load("\x1b[2J.tmj"); err == nil || strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Errorf("got %q", err)
	}
}

func TestWarningsNameWhatHasNoEffect(t *testing.T) {
	const size = `"id":9,"x":200,"y":200,"width":50,"height":50,`
	for object, want := range map[string]string{
		`"type":"region","properties":[{"name":"script","value":"X"}]`:    `region 9: the property "script" has no effect; it takes only epfactor`,
		`"type":"nest","properties":[{"name":"script","value":"X"}]`:      `nest 9: the property "script" has no effect`,
		`"type":"turret","properties":[{"name":"Weapon","value":"rail"}]`: `turret 9: the property "weapon" has no effect; it takes only script`,
		`"properties":[{"name":"item","value":"rail"}]`:                   `object 9 has the property "item" but no class`,
	} {
		mustCheck(t, withObject(t, "{"+size+object+"}"), want)
	}
	mustCheck(t, edit(t, fixture(t, "embedded.tmj"), `"title"`, `"titel"`), `the map: the property "titel" has no effect`)
	for _, name := range All() {
		if _, warnings, _ := Check(name); warnings != nil {
			t.Errorf("%s: %q", name, warnings)
		}
	}
}

func TestALookIsReadAndReachesGuests(t *testing.T) {
	plain := fixture(t, "embedded.tmj")
	text := edit(t, plain, `{"name":"title"`, `{"name":"floor_color","value":"#80102030"},{"name":"wall_color","value":"#A0b0c0"},
		{"name":"accent_color","value":"teal"},{"name":"floor","value":"Planks"},{"name":"title"`)
	level := mustCheck(t, text, `accent_color is "teal"`)
	if want := (Look{Floor: color.RGBA{0x10, 0x20, 0x30, 0xFF}, Wall: color.RGBA{0xA0, 0xB0, 0xC0, 0xFF}, Pattern: "planks"}); level.Look != want {
		t.Errorf("got %+v", level.Look)
	}
	expectRoundTrip(t, level)
}

func TestListOpensAFoldersMaps(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.TMX": fixture(t, "embedded.tmx"), "b.tmj": "{", "c.txt": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, err := List(dir)
	if err != nil || len(files) != 2 || files[0] != (File{Path: filepath.Join(dir, "a.TMX"), Title: "Two Rooms"}) || files[1].Err == nil {
		t.Errorf("got %+v, %v", files, err)
	}
	if files, err := List(filepath.Join(dir, "none")); files != nil || err != nil {
		t.Errorf("got %+v, %v", files, err)
	}
}
