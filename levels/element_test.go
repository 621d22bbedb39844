//go:build !js

package levels

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

// UnmarshalXML stands in for a browser's parser.
func (e *element) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var parsed struct {
		Text     []byte     `xml:",chardata"`
		Children []*element `xml:",any"`
	}
	err := d.DecodeElement(&parsed, &start)
	*e = element{start.Name.Local, map[string]string{}, parsed.Text, parsed.Children}
	for _, attribute := range start.Attr {
		e.attributes[attribute.Name.Local] = attribute.Value
	}
	return err
}

func decodesAlike[T any](t *testing.T, text []byte) {
	t.Helper()
	var want, got, empty T
	var root element
	if err := decodeXML(text, &root); err != nil {
		t.Fatal(err)
	}
	wantErr, err := decodeXML(text, &want), root.fill(reflect.ValueOf(&got))
	if (err == nil) != (wantErr == nil) || err == nil && (!reflect.DeepEqual(got, want) || reflect.DeepEqual(got, empty)) {
		t.Errorf("%.200s\ngives %+v, %v\nwant %+v, %v", bytes.TrimSpace(text), got, err, want, wantErr)
	}
}

func TestABrowserDecodesXMLAsTheDesktopDoes(t *testing.T) {
	read := func(name string) []byte {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	files, _ := filepath.Glob("testdata/*.tmx")
	if len(files) == 0 {
		t.Fatal("there is no map")
	}
	for _, file := range files {
		decodesAlike[xmlMap](t, read(file))
	}
	decodesAlike[tiledTileset](t, read("testdata/tiles.tsx"))
	decodesAlike[tiledTemplate](t, read("testdata/prize.tx"))
	decodesAlike[tiledObjectTypes](t, []byte(`<objecttypes><objecttype name="a"><property name="b" default="c"/></objecttype></objecttypes>`))
	for _, object := range []string{`gid="2147483649" x=" 1e2 " y=""><polygon points="0,0 5,5"/>`, `><properties><property name="a">b&#10;c</property></properties><text>d</text>`,
		`gid="-1">`, `id="1.5">`, `x="left">`, `><polyline points="0"/>`} {
		decodesAlike[xmlMap](t, []byte(`<map infinite="true"><layer><data><tile gid="1"/><tile/></data></layer><objectgroup><object `+object+`</object></objectgroup></map>`))
	}
}
