package levels

import (
	"cmp"
	"fmt"
	"slices"
)

// maxReferences bounds a map's tilesets, and likewise its templates.
const maxReferences = 32

// maxTileShapes is how many of a tile's collision shapes are read.
const maxTileShapes = 32

// tileset is what a level needs of one. A map can do without an external
// tileset until it asks what a tile means, so the failure to read one is kept for then.
type tileset struct {
	firstGID    uint32
	alignment   string
	size        Point // of its tiles; zero if unknown
	offset      Point // by which they are drawn
	fitsGrid    bool  // a tile layer scales them to one place of its grid
	keepsAspect bool  // scaling does not stretch them
	tiles       map[uint32]tile
	err         error
}

// tile is what a level needs of one, with the tileset that it comes from.
type tile struct {
	class      string
	properties []tiledProperty
	size       Point
	collision  []tiledObject
	*tileset
}

// decodeFile reads a tileset, a template or a project, saved as JSON or as XML.
func decodeFile[T any](b *builder, path string, into *T) error {
	text, err := b.open(path)
	if err != nil {
		return err
	}
	b.warnUnlessUTF8(path, text)
	if isXML(text) {
		err = decodeXML(text, into)
	} else {
		err = decodeJSON(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// readTileset follows a reference made by the file at path.
func (b *builder) readTileset(path string, reference tiledTileset) *tileset {
	set := &tileset{firstGID: reference.FirstGID, tiles: map[uint32]tile{}}
	if reference.Source != "" {
		set.err = decodeFile(b, resolvePath(path, reference.Source), &reference)
	}
	set.alignment = clean(reference.ObjectAlignment)
	set.size, set.offset = Point{reference.TileWidth, reference.TileHeight}, Point(reference.TileOffset)
	set.fitsGrid, set.keepsAspect = reference.TileRenderSize == "grid", reference.FillMode == "preserve-aspect-fit"
	for _, t := range reference.Tiles {
		size := Point{cmp.Or(t.Width, t.ImageWidth, t.XMLImage.Width, set.size.X), cmp.Or(t.Height, t.ImageHeight, t.XMLImage.Height, set.size.Y)}
		shapes := t.ObjectGroup.Objects
		set.tiles[t.ID] = tile{clean(t.class()), boundProperties(t.Properties), size, slices.Clone(shapes[:min(len(shapes), maxTileShapes)]), set}
	}
	return set
}

// findTile looks a global tile ID up. The tile of no tileset means nothing.
func findTile(sets []*tileset, gid uint32) tile {
	gid &^= flipBits
	for _, set := range slices.Backward(sets) {
		if set.firstGID > gid {
			continue
		}
		if t, listed := set.tiles[gid-set.firstGID]; listed {
			return t
		}
		return tile{size: set.size, tileset: set}
	}
	return tile{tileset: &tileset{}}
}

// drawnBox returns where Tiled draws a tile that it scales into a box.
func (b *builder) drawnBox(t tile, box Rect) Rect {
	scale := Point{1, 1}
	if t.size.X > 0 && t.size.Y > 0 {
		scale = Point{box.W / t.size.X, box.H / t.size.Y}
	}
	if least := min(scale.X, scale.Y); t.keepsAspect && scale.X != scale.Y && b.use(tileSizes) {
		w, h := t.size.X*least, t.size.Y*least
		scale, box = Point{least, least}, Rect{box.Center().X - w/2, box.Center().Y - h/2, w, h}
	}
	if t.offset != (Point{}) && b.use(tileOffsets) {
		box.X, box.Y = box.X+t.offset.X*scale.X, box.Y+t.offset.Y*scale.Y
	}
	return box
}
