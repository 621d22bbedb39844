package levels

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// folder saves files, given as names and texts in turn, and returns the first one's path.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

func mustVerify(t *testing.T, path string, warnings ...string) *Level {
	t.Helper()
	level, got, err := Verify(path)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(got, warnings, strings.Contains) {
		t.Errorf("warned %q, want %q", got, warnings)
	}
	return level
}

// tmx is a map with one spawn and no wall, and more.
func tmx(more string) string {
	return `<map class="Arena" width="40" height="30" tilewidth="25" tileheight="25">` + more +
		`<objectgroup><object id="1" type="spawn" x="900" y="650"/></objectgroup></map>`
}

// layer has one tile, at (10, 10).
func layer(attributes string, gid uint32) string {
	const before = 10*Cols + 10
	return fmt.Sprintf(`<layer %s width="40" height="30"><data encoding="csv">%s%d%s</data></layer>`,
		attributes, strings.Repeat("0,", before), gid, strings.Repeat(",0", Rows*Cols-before-1))
}

func wallsOf(level *Level) string {
	var walls []image.Point
	for i := range Rows * Cols {
		if level.Walls[i/Cols][i%Cols] {
			walls = append(walls, image.Pt(i%Cols, i/Cols))
		}
	}
	return strings.Trim(fmt.Sprint(walls), "[]")
}

const projectText = `{"folders":["maps"],"propertyTypes":[
	{"type":"enum","name":"Item","storageType":"int","values":["health","scatter","rocket","rail"]},
	{"type":"enum","name":"Sharpness","storageType":"int","values":["1","2","3","4"]},
	{"type":"enum","name":"Side","storageType":"int","values":["blue","orange"],"valuesAsFlags":true},
	{"type":"class","name":"Arena","useAs":["map"],"members":[{"name":"title","type":"string","value":"Yard"},{"name":"mode","type":"file","value":"rules/tag.yhv"}]},
	{"type":"class","name":"Rock","useAs":["layer","tile"],"members":[{"name":"solid","type":"bool","value":true}]},
	{"type":"class","name":"pickup","useAs":["object","tile"],"members":[{"name":"item","propertyType":"Item","type":"int","value":3}]},
	{"type":"class","name":"region","useAs":["object"],"members":[{"name":"epfactor","type":"int","value":0}]},
	{"type":"class","name":"turret","useAs":["property"],"members":[{"name":"script","type":"string","value":"Unused"}]},
	{"type":"class","name":"spawn","useAs":["object"],"members":[{"name":"team","propertyType":"Side","type":"int","value":2}]}]}`

func TestAProjectGivesDefaultsAndEnums(t *testing.T) {
	path := folder(t, "maps/a/m.tmx", tmx(`<tileset firstgid="1"><tile id="0" type="Rock"/>
		<tile id="1" type="pickup"><properties><property name="item" value="scatter"/></properties></tile></tileset>`+
		layer(``, 1)+layer(`class="Rock" offsetx="100"`, 3)+`<objectgroup>
		<object type="pickup" x="100" y="100"/><object gid="2" x="100" y="100"/><object type="turret" x="100" y="100"/>
		<object type="pickup" x="100" y="100"><properties><property name="item" type="int" propertytype="Item" value="2"/></properties></object>
		<object type="region" width="50" height="50"/>
		<object type="region" width="50" height="50"><properties><property name="epfactor" type="int" propertytype="Sharpness" value="2"/></properties></object>
		</objectgroup>`), "game.tiled-project", projectText, "other.tiled-project", `{"folders":["elsewhere"],"propertyTypes":[{"name":"Item"}]}`)
	l := mustVerify(t, path)
	f := l.Fixtures
	got := fmt.Sprintln(l.Title, wallsOf(l), f[0].Item, f[1].Item, f[2].Script, f[3].Item, l.Regions[0].EPFactor, l.Regions[1].EPFactor, l.Spawns[0].Team)
	if want := "Yard (10,10) (14,10) rail scatter Turret rocket 1 3 2\n"; got != want || l.Mode != filepath.ToSlash(filepath.Join(path, "../../../rules/tag.yhv")) {
		t.Errorf("got %swant %swith the mode %s", got, want, l.Mode)
	}
	if l := mustVerify(t, folder(t, "art/m.tmx", tmx(""), "game.tiled-project", projectText)); l.Spawns[0].Team != 0 {
		t.Error("a map outside the project's folders took its defaults")
	}
}

func TestAnOlderProjectKeepsItsClassesInAFile(t *testing.T) {
	for _, types := range []string{
		`<objecttypes><objecttype name="spawn"><property name="team" type="int" default="2"/></objecttype></objecttypes>`,
		`[{"name":"spawn","properties":[{"name":"team","type":"int","value":2}]}]`,
	} {
		if l := mustVerify(t, folder(t, "m.tmx", tmx(""), "a.tiled-project", `{"objectTypesFile":"types"}`, "types", types)); l.Spawns[0].Team != 2 {
			t.Errorf("%s gives %+v", types, l.Spawns)
		}
	}
}

func TestAWallTileFillsWhatTiledDrawsItOn(t *testing.T) {
	const foot = `<tile id="0"><objectgroup><object x="0" y="50" width="25" height="25"/></objectgroup></tile>`
	for _, c := range []struct {
		tileset string
		flips   uint32
		want    string
	}{
		{`tilewidth="32" tileheight="32">`, 0, "(10,10)"},
		{`tilewidth="8" tileheight="8">`, 0, "(10,10)"},
		{`tilewidth="50" tileheight="50">`, 0, "(10,9) (11,9) (10,10) (11,10)"},
		{`tilewidth="50" tileheight="50" tilerendersize="grid">`, 0, "(10,10)"},
		{`tilewidth="50" tileheight="50" tilerendersize="grid"><tileoffset x="50" y="0"/>`, 0, "(11,10)"},
		{`tilewidth="25" tileheight="25"><tileoffset x="-25" y="50"/>`, 0, "(9,12)"},
		{`tilewidth="25" tileheight="75">`, flipDiagonal, "(10,10) (11,10) (12,10)"},
		{`tilewidth="99" tileheight="99"><tile id="0"><image width="50" height="25"/></tile>`, 0, "(10,10) (11,10)"},
		{`tilewidth="99" tileheight="99"><tile id="0" width="25" height="50"><image width="99" height="99"/></tile>`, 0, "(10,9) (10,10)"},
		{`tilewidth="25" tileheight="75">` + foot, 0, "(10,10)"},
		{`tilewidth="25" tileheight="75">` + foot, flipY, "(10,8)"},
		{`tilewidth="25" tileheight="75">` + foot, flipDiagonal, "(12,10)"},
		{`tilewidth="25" tileheight="75">` + foot, flipDiagonal | flipX, "(10,10)"},
	} {
		for _, name := range []string{"walls", "the only one"} {
			text := tmx(`<tileset firstgid="1" ` + c.tileset + `</tileset>` + layer(`name="`+name+`"`, 1|c.flips))
			if got := wallsOf(mustVerify(t, folder(t, "m.tmx", text))); got != c.want {
				t.Errorf("%s with flips %x: got %s, want %s", c.tileset, c.flips, got, c.want)
			}
		}
	}
	path := folder(t, "m.tmx", tmx(`<tileset firstgid="1" source="t.tsj"/>`+layer(`name="walls"`, 1)), "t.tsj",
		`{"tileoffset":{"x":25,"y":0},"tiles":[{"id":0,"image":"a.png","imagewidth":25,"imageheight":75,"objectgroup":{"objects":[{"width":25,"height":50}]}}]}`)
	if got := wallsOf(mustVerify(t, path)); got != "(11,8) (11,9)" {
		t.Errorf("from JSON: %s", got)
	}
}

func TestATileObjectStandsWhereTiledDrawsIt(t *testing.T) {
	for object, want := range map[string]Rect{
		`width="25" height="25"`:               {210, 170, 25, 25},
		``:                                     {210, 170, 25, 25},
		`width="50" height="100"`:              {220, 80, 50, 100},
		`width="25" height="25" rotation="90"`: {205, 210, 25, 25},
	} {
		text := tmx(`<tileset firstgid="1" tilewidth="25" tileheight="25"><tileoffset x="10" y="-5"/></tileset>
			<objectgroup><object type="door" gid="1" x="200" y="200" ` + object + `/></objectgroup>`)
		if got := mustVerify(t, folder(t, "m.tmx", text)).Fixtures[0].Box; got != want {
			t.Errorf("%s: got %v, want %v", object, got, want)
		}
	}
}

func TestACapsuleHasRoundEnds(t *testing.T) {
	const place = `x="200" y="200" width="200" height="100"`
	for _, object := range []string{place + `><capsule/>`, place + ` template="t.tj">`} {
		l := mustVerify(t, folder(t, "m.tmx", tmx(`<objectgroup name="walls"><object `+object+`</object></objectgroup>`), "t.tj", `{"object":{"capsule":true}}`))
		if walls := wallsOf(l); strings.Count(walls, "(") != 8*4-4 || l.Walls[8][8] || l.Walls[11][15] || !l.Walls[8][9] {
			t.Errorf("%s: %s", object, walls)
		}
	}
	mustVerify(t, folder(t, "m.tmx", tmx(`<objectgroup><object type="region" `+place+`><capsule/></object></objectgroup>`)), "the box around it")
}

func TestValuesAsXMLHoldsThem(t *testing.T) {
	l := mustVerify(t, folder(t, "m.tmx", tmx(`<properties><property name="title">Two`+"\r\n"+`Rooms</property>
		<property name="look" type="class" propertytype="Look"><properties><property name="floor" value="planks"/></properties></property></properties>
		<objectgroup><object type="pickup" x="100" y="100"><properties><property name="item">rail`+"\n"+`</property></properties></object>
		<object x="250" y="250" width="25" height="25"><properties><property name="solid" type="int" value="1"/></properties></object></objectgroup>`)),
		`the property "look" has no effect`)
	if l.Title != "Two Rooms" || l.Fixtures[0].Item != "rail" || wallsOf(l) != "(10,10)" {
		t.Errorf("%q with %+v and the walls %s", l.Title, l.Fixtures, wallsOf(l))
	}
}

func TestTilesThatDoLessThanTheyShow(t *testing.T) {
	mustVerify(t, folder(t, "m.tmx", tmx(`<tileset firstgid="1"><tile id="0" type="pickup"/><tile id="1"><objectgroup><object width="9" height="9"/></objectgroup></tile></tileset>`+
		layer(`name="walls"`, 3)+layer(`name="items"`, 1)+layer(`name="trees"`, 2))),
		`layer "items": tile (10, 10) is painted, so it makes no pickup`, `layer "trees": tile (10, 10) has collision shapes`)
}

func TestAMapThatOpenedWithoutAFeatureStillDoes(t *testing.T) {
	team := func(attributes string) string {
		return tmx(`<objectgroup><object type="spawn" x="100" y="100"><properties><property name="team" ` + attributes + `</property></properties></object></objectgroup>`)
	}
	huge := `<tileset firstgid="1" tilewidth="700" tileheight="25"><tileoffset y="400"/></tileset>` + layer(`name="walls"`, 1)
	for _, c := range []struct {
		files         []string
		cause, ignore string
	}{
		{[]string{tmx(huge)}, "is in a wall", "the sizes of tiles"},
		{[]string{team(`type="int" propertytype="Side" value="1">`)}, `the enum "Side" saved as a number`, "classes and enums"},
		{[]string{team(`type="int" propertytype="Item" value="1">`), "a.tiled-project", projectText}, `its team is "scatter"`, "classes and enums"},
		{[]string{team(`type="int" propertytype="Side" value="0">`), "a.tiled-project", "{"}, "a.tiled-project: line 1", "classes and enums"},
		{[]string{tmx(""), "a.tiled-project", projectText, "b.tiled-project", `{"propertyTypes":[{"name":"Item"}]}`}, "may belong to either", "classes and enums"},
		{[]string{team(">1\n2")}, `its team is "1 2"`, "several lines"},
	} {
		path := folder(t, append([]string{"m.tmx"}, c.files...)...)
		_, _, refusal := Verify(path)
		level, warnings, err := Check(path)
		for _, said := range []string{fmt.Sprint(refusal), fmt.Sprint(warnings)} {
			if level == nil || !strings.Contains(said, c.cause) || !strings.Contains(said, c.ignore) {
				t.Errorf("want %q and %q; got %s, and %v", c.cause, c.ignore, said, err)
			}
		}
	}
}

func TestLargeTilesAreBounded(t *testing.T) {
	full := strings.ReplaceAll(layer(`name="walls"`, 1), "0,", "1,")
	_, _, err := Verify(folder(t, "m.tmx", tmx(`<tileset firstgid="1" tilewidth="1e9" tileheight="1e9"/>`+strings.Repeat(full, 60))))
	if !strings.Contains(fmt.Sprint(err), "large tiles are too many") {
		t.Errorf("got %v", err)
	}
}
