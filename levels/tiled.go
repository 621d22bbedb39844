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
// xml tags serve the parts that are the same in its XML format.

type tiledMap struct {
	Type, Class           string
	Orientation           string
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

// tiledObject has pointers for the keys that an instance of a template may leave out.
type tiledObject struct {
	tiledClass
	ID         int             `xml:"id,attr"`
	X          float64         `xml:"x,attr"`
	Y          float64         `xml:"y,attr"`
	Template   string          `xml:"template,attr"`
	Name       *string         `xml:"name,attr"`
	GID        *uint32         `xml:"gid,attr"`
	Width      *float64        `xml:"width,attr"`
	Height     *float64        `xml:"height,attr"`
	Rotation   *float64        `xml:"rotation,attr"`
	Properties []tiledProperty `xml:"properties>property"`
	Polygon    *tiledPath      `xml:"polygon"`
	Polyline   *tiledPath      `xml:"polyline"`
	Ellipse    *tiledFlag      `xml:"ellipse"`
	Capsule    *tiledFlag      `xml:"capsule"`
	Point      *tiledFlag      `xml:"point"`
	Text       *tiledFlag      `xml:"text"`
}

// value returns what a key holds, or zero if it was left out.
func value[T any](key *T) (held T) {
	if key != nil {
		held = *key
	}
	return held
}

type tiledTileset struct {
	FirstGID        uint32  `xml:"firstgid,attr"`
	Source          string  `xml:"source,attr"`
	ObjectAlignment string  `xml:"objectalignment,attr"`
	TileWidth       float64 `xml:"tilewidth,attr"`
	TileHeight      float64 `xml:"tileheight,attr"`
	TileRenderSize  string  `xml:"tilerendersize,attr"`
	FillMode        string  `xml:"fillmode,attr"`
	TileOffset      struct {
		X float64 `xml:"x,attr"`
		Y float64 `xml:"y,attr"`
	} `xml:"tileoffset"`
	Tiles []tiledTile `xml:"tile"`
}

type tiledTile struct {
	tiledClass
	tiledSize                               // of its part of the image, in a collection of images
	ID                      uint32          `xml:"id,attr"`
	Properties              []tiledProperty `xml:"properties>property"`
	ImageWidth, ImageHeight float64
	XMLImage                tiledSize `xml:"image"`
	ObjectGroup             struct {
		Objects []tiledObject `xml:"object"`
	} `xml:"objectgroup"` // its collision shapes
}

type tiledSize struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
}

type tiledTemplate struct {
	Tileset tiledTileset `xml:"tileset"`
	Object  tiledObject  `xml:"object"`
}

func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func isXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

// wholeNumbers blanks the fraction of each number such as 30.0, which scripts
// write and encoding/json will not take for an integer.
func wholeNumbers(text []byte) []byte {
	text = bytes.Clone(text)
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == '.' && !quoted:
			rest := bytes.TrimLeft(text[i+1:], "0")
			if end := len(text) - len(rest); end > i+1 && len(rest) > 0 && !strings.ContainsRune("123456789eE", rune(rest[0])) {
				copy(text[i:end], bytes.Repeat([]byte(" "), end-i))
			}
		}
	}
	return text
}

// decodeJSON is json.Unmarshal with errors that give a line, not an offset and a Go type.
func decodeJSON[T any](text []byte, into *T) error {
	err := json.Unmarshal(wholeNumbers(text), into)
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
