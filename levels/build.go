package levels

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These bound the work that a small file can ask for.
const (
	maxLayers   = 64
	maxChunks   = 256
	maxElements = 50_000 // JSON objects or XML elements, which take far more room in memory than in the file
)

// builder turns one map into a Level.
type builder struct {
	report
	source
	project       project
	used, ignored []feature

	level     Level
	labels    labels
	tilesets  []*tileset
	templates map[string]*template
	layers    int
	chunks    int
	wallTests int
	wallTiles map[layerTile]bool

	// A map that marks no wall at all, but has a single painted layer, means that layer.
	painted       [][]paintedTile
	hasWallTiles  bool  // by tiles
	hasWallShapes bool  // by objects
	tilesetErr    error // why a tile's meaning is unknown

	floorWithShapes string // names a tile that has collision shapes, but is no wall
}

func (b *builder) build(text []byte) {
	if shared := b.sharedWallTests; shared != nil {
		b.wallTests = *shared
		defer func() { *shared = b.wallTests }()
	}
	b.warnUnlessUTF8(b.path, text)
	m, ok := b.decode(text)
	if !ok {
		return
	}
	if b.projects != nil && b.use(projectTypes) {
		if err := b.readProject(); err != nil {
			b.failf("the Tiled project: %v", err)
		}
	}
	b.wallTiles = map[layerTile]bool{}
	m.Properties = b.properties("the map", classUse{"map", fold(m.Class)}, m.Properties)
	name := strings.TrimSuffix(filepath.Base(b.path), filepath.Ext(b.path))
	b.level.Name = clean(name)
	b.level.Title = cmp.Or(clean(property(m.Properties, "title")), b.level.Name)
	for _, reference := range m.Tilesets {
		b.tilesets = append(b.tilesets, b.readTileset(b.path, reference))
	}
	slices.SortFunc(b.tilesets, func(s, t *tileset) int { return cmp.Compare(s.firstGID, t.firstGID) })
	b.addLayers(m.Layers, Point{}, false)
	b.level.Mode = printable(property(m.Properties, "mode"))
	b.readLook(m.Properties)
	b.warnUnused("the map", m.Properties, mapProperties...)
	b.inferWalls()
	if len(b.errors) == 0 {
		b.level.validate(&b.report, b.labels)
	}
	if b.tilesetErr != nil && len(b.errors) > 0 && !b.hasWallTiles && !b.reported(b.tilesetErr) {
		b.failf("a tileset is needed to tell walls from floor: %v", b.tilesetErr)
	} else if b.tilesetErr != nil {
		b.warnf("tiles are walls only by their layer, for want of a tileset: %v", b.tilesetErr)
	}
	if len(b.level.Nests) == 0 {
		for _, spawn := range b.level.Spawns {
			b.level.Nests = append(b.level.Nests, spawn.At)
		}
	}
}

func (b *builder) warnUnlessUTF8(path string, text []byte) {
	if !utf8.Valid(text) {
		b.warnf("%s is not UTF-8, so its names lose their accents and other letters outside ASCII; save it as UTF-8", filepath.Base(path))
	}
}

// reported reports whether an error already names a failure, such as a lost file that many objects use.
func (b *builder) reported(err error) bool {
	return slices.ContainsFunc(b.errors, func(cause string) bool { return strings.HasSuffix(cause, printable(err.Error())) })
}

func decodeMap(text []byte) (m tiledMap, err error) {
	if !isXML(text) {
		if bytes.Count(text, []byte("{")) > maxElements {
			return m, fmt.Errorf("the file holds more than %d JSON objects", maxElements)
		}
		err = decodeJSON(text, &m)
		return m, err
	}
	if bytes.Count(text, []byte("<"))-bytes.Count(text, []byte("</")) > maxElements {
		return m, fmt.Errorf("the file holds more than %d XML elements", maxElements)
	}
	var x xmlMap
	err = decodeXML(text, &x)
	return x.asJSON(), err
}

func (b *builder) decode(text []byte) (tiledMap, bool) {
	m, err := decodeMap(text)
	if err != nil {
		b.failf("%v", err)
	} else if m.Layers == nil || m.Type != "" && m.Type != "map" {
		b.failf("this is not a Tiled map")
	}
	if len(b.errors) > 0 {
		return m, false
	}
	if m.Orientation != "" && m.Orientation != "orthogonal" {
		b.failf("the map is %.40q, and must be orthogonal", m.Orientation)
	}
	if !m.Infinite && (m.Width != Cols || m.Height != Rows) {
		b.failf("wrong size: the map is %d×%d tiles, and must be %d×%d", m.Width, m.Height, Cols, Rows)
	}
	if m.TileWidth != TileSize || m.TileHeight != TileSize {
		b.failf("wrong size: the map's tiles are %d×%d pixels, and must be %d×%[3]d", m.TileWidth, m.TileHeight, TileSize)
	}
	if len(m.Tilesets) > maxReferences {
		b.failf("the map has %d tilesets, and the limit is %d", len(m.Tilesets), maxReferences)
	}
	return m, len(b.errors) == 0
}

// addLayers walks a group, whose offset and whose being walls pass to its members.
func (b *builder) addLayers(layers []tiledLayer, origin Point, inWalls bool) {
	for i := range layers {
		if b.layers++; b.layers > maxLayers {
			b.failf("the map has more than %d layers", maxLayers)
			return
		}
		layer := &layers[i]
		offset := Point{origin.X + layer.OffsetX, origin.Y + layer.OffsetY}
		label := fmt.Sprintf("layer %.40q", layer.Name)
		layer.Properties = b.properties(label, classUse{"layer", fold(layer.Class)}, layer.Properties)
		walls := inWalls || layer.isWalls()
		b.warnUnused(label, layer.Properties, "solid")
		switch layer.Type {
		case "group":
			b.addLayers(layer.Layers, offset, walls)
		case "tilelayer":
			b.addTiles(layer, offset, walls)
		case "objectgroup":
			for _, object := range layer.Objects {
				b.addObject(object, offset, walls)
			}
		}
	}
}

// clean makes a name safe to show: printable, and no longer than maxName.
func clean(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		} else if r == '\n' || r == '\t' {
			return ' '
		}
		return -1
	}, strings.TrimSpace(name))
	if runes := []rune(name); len(runes) > maxName {
		name = string(runes[:maxName])
	}
	return strings.TrimSpace(name)
}
