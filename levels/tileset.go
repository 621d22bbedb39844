package levels

import (
	"fmt"
	"slices"
)

// maxReferences bounds a map's tilesets, and likewise its templates.
const maxReferences = 32

// tileset is what a level needs of one. A map can do without an external
// tileset until it asks what a tile means, so the failure to read one is kept for then.
type tileset struct {
	firstGID  uint32
	alignment string
	tiles     map[uint32]tiledTile
	err       error
}

// tile is a tile's own class and properties, with the tileset that it comes from.
type tile struct {
	tiledTile
	*tileset
}

func (t tile) isWall() bool {
	return t.class() == "wall" || fold(property(t.Properties, "solid")) == "true"
}

// decodeFile reads a tileset or a template, saved as JSON or as XML.
func decodeFile[T any](open opener, path string, into *T) error {
	text, err := open(path)
	if err != nil {
		return err
	}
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
func readTileset(open opener, path string, reference tiledTileset) *tileset {
	set := &tileset{firstGID: reference.FirstGID, tiles: map[uint32]tiledTile{}}
	if reference.Source != "" {
		set.err = decodeFile(open, beside(path, reference.Source), &reference)
	}
	set.alignment = clean(reference.ObjectAlignment)
	for _, t := range reference.Tiles {
		set.tiles[t.ID] = tiledTile{tiledClass{Class: clean(t.class())}, t.ID, heritable(t.Properties)}
	}
	return set
}

// findTile looks a global tile ID up. The tile of no tileset means nothing.
func findTile(sets []*tileset, gid uint32) tile {
	gid &^= flipBits
	for _, set := range slices.Backward(sets) {
		if set.firstGID <= gid {
			return tile{set.tiles[gid-set.firstGID], set}
		}
	}
	return tile{tileset: &tileset{}}
}
