package levels

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// These types mirror the parts of Tiled's JSON format that a level needs. The
// xml tags serve tilesets and templates, which Tiled saves as XML by default.

type tiledMap struct {
	Type, Orientation     string
	Width, Height         int
	TileWidth, TileHeight int
	Infinite              bool
	Layers                []tiledLayer
	Tilesets              []tiledTileset
	Properties            []tiledProperty
}

type tiledLayer struct {
	Type, Name, Class     string
	OffsetX, OffsetY      float64
	Encoding, Compression string
	Width, Height         int
	Data                  json.RawMessage
	Chunks                []tiledChunk
	Objects               []tiledObject
	Layers                []tiledLayer
	Properties            []tiledProperty
}

type tiledChunk struct {
	X, Y, Width, Height int
	Data                json.RawMessage
}

// tiledClass is a class, which Tiled 1.9 saves as "class" and every other version as "type".
type tiledClass struct {
	Type  string `xml:"type,attr"`
	Class string `xml:"class,attr"`
}

func (c tiledClass) class() string { return fold(cmp.Or(c.Class, c.Type)) }

type tiledObject struct {
	tiledClass
	ID         int
	X, Y       float64
	Template   string
	Name       string          `xml:"name,attr"`
	GID        uint32          `xml:"gid,attr"`
	Width      float64         `xml:"width,attr"`
	Height     float64         `xml:"height,attr"`
	Rotation   float64         `xml:"rotation,attr"`
	Properties []tiledProperty `xml:"properties>property"`
	Text       json.RawMessage `xml:"-"`
}

type tiledTileset struct {
	FirstGID        uint32      `xml:"firstgid,attr"`
	Source          string      `xml:"source,attr"`
	ObjectAlignment string      `xml:"objectalignment,attr"`
	Tiles           []tiledTile `xml:"tile"`
}

type tiledTile struct {
	tiledClass
	ID         uint32          `xml:"id,attr"`
	Properties []tiledProperty `xml:"properties>property"`
}

type tiledTemplate struct {
	Tileset tiledTileset `xml:"tileset"`
	Object  tiledObject  `xml:"object"`
}

type tiledProperty struct {
	Name  string     `xml:"name,attr"`
	Value tiledValue `xml:"value,attr"`
}

// tiledValue is a property's value as text, whichever type its author chose for it.
type tiledValue string

func (v *tiledValue) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(v))
	}
	*v = tiledValue(data)
	return nil
}

// property returns the first value of that name, in any letter case.
func property(properties []tiledProperty, name string) string {
	for _, p := range properties {
		if fold(p.Name) == name {
			return strings.TrimSpace(string(p.Value))
		}
	}
	return ""
}

// heritable returns the properties that mean something in a level, cut to a sane
// length. Thousands of objects or tiles may share one list, so it must be short.
func heritable(properties []tiledProperty) (kept []tiledProperty) {
	for _, name := range []string{"solid", "team", "item", "script", "group", "epfactor"} {
		if value := property(properties, name); value != "" {
			kept = append(kept, tiledProperty{name, tiledValue(clean(value))})
		}
	}
	return kept
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func isXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

// decodeJSON is json.Unmarshal with errors that give a line, not an offset and a Go type.
func decodeJSON[T any](text []byte, into *T) error {
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: not valid JSON: %v", line(syntax.Offset), syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: Tiled writes no %s as %s", line(mismatch.Offset), mismatch.Value,
			cmp.Or(strings.ToLower(mismatch.Field), "the whole file"))
	}
	return err
}
