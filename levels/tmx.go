package levels

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// xmlMap is a .tmx file, or one of its layers: Tiled nests them alike, and
// tells them apart by the element's name.
type xmlMap struct {
	XMLName     xmlName
	Orientation string          `xml:"orientation,attr"`
	Name        string          `xml:"name,attr"`
	Class       string          `xml:"class,attr"`
	Width       float64         `xml:"width,attr"`
	Height      float64         `xml:"height,attr"`
	TileWidth   float64         `xml:"tilewidth,attr"`
	TileHeight  float64         `xml:"tileheight,attr"`
	Infinite    bool            `xml:"infinite,attr"`
	OffsetX     float64         `xml:"offsetx,attr"`
	OffsetY     float64         `xml:"offsety,attr"`
	Properties  []tiledProperty `xml:"properties>property"`
	Tilesets    []tiledTileset  `xml:"tileset"`
	Data        *xmlData        `xml:"data"`
	Objects     []tiledObject   `xml:"object"`
	Children    []xmlMap        `xml:",any"`
}

// xmlData is a tile layer's data, or one chunk of it.
type xmlData struct {
	Encoding    string    `xml:"encoding,attr"`
	Compression string    `xml:"compression,attr"`
	X           int       `xml:"x,attr"`
	Y           int       `xml:"y,attr"`
	Width       int       `xml:"width,attr"`
	Height      int       `xml:"height,attr"`
	Text        string    `xml:",chardata"`
	Chunks      []xmlData `xml:"chunk"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

// asJSON gives the map as Tiled would have saved it in a .tmj file.
func (x *xmlMap) asJSON() tiledMap {
	return tiledMap{Type: x.XMLName.Local, Class: x.Class, Orientation: x.Orientation, Width: int(x.Width), Height: int(x.Height),
		TileWidth: int(x.TileWidth), TileHeight: int(x.TileHeight), Infinite: x.Infinite,
		Layers: x.layers(), Tilesets: x.Tilesets, Properties: x.Properties}
}

func (x *xmlMap) layers() []tiledLayer {
	layers := []tiledLayer{}
	for i := range x.Children {
		child := &x.Children[i]
		layer := tiledLayer{Type: child.XMLName.Local, Name: child.Name, Class: child.Class, OffsetX: child.OffsetX, OffsetY: child.OffsetY,
			Width: int(child.Width), Height: int(child.Height), Objects: child.Objects, Properties: child.Properties}
		switch layer.Type {
		case "layer":
			layer.Type = "tilelayer"
			child.Data.fill(&layer, x.Infinite)
		case "group":
			child.Infinite = x.Infinite
			layer.Layers = child.layers()
		case "objectgroup", "imagelayer":
		default:
			continue
		}
		layers = append(layers, layer)
	}
	return layers
}

func (d *xmlData) fill(layer *tiledLayer, infinite bool) {
	if d == nil {
		return
	}
	layer.Encoding, layer.Compression = d.Encoding, d.Compression
	for _, chunk := range d.Chunks {
		layer.Chunks = append(layer.Chunks, tiledChunk{chunk.X, chunk.Y, chunk.Width, chunk.Height, chunk.tiles(d.Encoding)})
	}
	if !infinite && d.Chunks == nil {
		layer.Data = d.tiles(d.Encoding)
	}
}

func (d *xmlData) tiles(encoding string) json.RawMessage {
	switch encoding {
	case "csv":
		return json.RawMessage("[" + strings.TrimSuffix(strings.TrimSpace(d.Text), ",") + "]")
	case "":
		gids := make([]string, len(d.Tiles))
		for i, tile := range d.Tiles {
			gids[i] = fmt.Sprint(tile.GID)
		}
		return json.RawMessage("[" + strings.Join(gids, ",") + "]")
	}
	return json.RawMessage(strconv.Quote(strings.Join(strings.Fields(d.Text), "")))
}
