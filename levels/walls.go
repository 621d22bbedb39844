package levels

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
)

// maxWallTests bounds the work that shapes and large tiles can ask for: places looked at, times corners.
const maxWallTests = 4 << 20

// paintedTile is a tile on a tile layer.
type paintedTile struct {
	gid    uint32
	place  image.Point // its column and row
	corner Point       // the bottom left of that place, on which Tiled stands it
}

func (l *tiledLayer) isWalls() bool {
	names := []string{"wall", "walls", "collision"}
	return slices.Contains(names, fold(l.Name)) || slices.Contains(names, fold(l.Class)) || isSolid(l.Properties)
}

func (b *builder) addTiles(layer *tiledLayer, offset Point, walls bool) {
	chunks := layer.Chunks
	if layer.Data != nil {
		if layer.Width != Cols || layer.Height != Rows {
			b.failf("layer %.40q: wrong size: it is %d×%d tiles, and must be %d×%d", layer.Name, layer.Width, layer.Height, Cols, Rows)
			return
		}
		chunks = []tiledChunk{{Width: Cols, Height: Rows, Data: layer.Data}}
	}
	if b.chunks += len(chunks); b.chunks > maxChunks {
		b.failf("the map has more than %d chunks of tiles", maxChunks)
		return
	}
	b.hasWallTiles = b.hasWallTiles || walls
	var painted []paintedTile
	for _, chunk := range chunks {
		gids, err := layer.tiles(chunk)
		if err != nil {
			b.failf("layer %.40q: %v", layer.Name, err)
			return
		}
		for i, gid := range gids {
			if gid&^flipBits == 0 {
				continue
			}
			col, row := chunk.X+i%chunk.Width, chunk.Y+i/chunk.Width
			place := image.Pt(col+int(math.Round(offset.X/TileSize)), row+int(math.Round(offset.Y/TileSize)))
			if !inGrid(place.X, place.Y) {
				b.failf("layer %.40q: wrong size: tile (%d, %d) lies outside the %d×%d of a level", layer.Name, place.X, place.Y, Cols, Rows)
				return
			}
			p := paintedTile{gid, place, Point{offset.X + float64(col)*TileSize, offset.Y + float64(row+1)*TileSize}}
			if painted = append(painted, p); b.isWall(layer, p, walls) {
				b.setWalls(b.placesUnder(p))
				b.hasWallTiles = true
			}
		}
	}
	if painted != nil {
		b.painted = append(b.painted, painted)
	}
}

// isWall decides each kind of tile once for a layer, and warns of what it does not do there.
func (b *builder) isWall(layer *tiledLayer, p paintedTile, inWalls bool) bool {
	key := layerTile{layer, p.gid &^ flipBits}
	if wall, decided := b.wallTiles[key]; decided {
		return wall
	}
	t := findTile(b.tilesets, p.gid)
	b.tilesetErr = cmp.Or(b.tilesetErr, t.err)
	wall := inWalls || t.class == "wall"
	if t.class != "" || t.properties != nil || t.collision != nil {
		label := fmt.Sprintf("layer %.40q: tile (%d, %d)", layer.Name, p.place.X, p.place.Y)
		wall = wall || isSolid(b.properties(label, classUse{"tile", t.class}, t.properties))
		if _, isObject := classProperties[t.class]; isObject && t.class != "wall" {
			b.warnf("%s is painted, so it makes no %s; place it on an object layer with Insert Tile", label, t.class)
		} else if !wall && t.collision != nil {
			b.floorWithShapes = cmp.Or(b.floorWithShapes, label)
		}
		b.wallTiles[key] = wall
	}
	return wall
}

type layerTile struct {
	layer *tiledLayer
	gid   uint32
}

// placesUnder returns the places whose middles a painted tile covers. Of several, it keeps
// those that the tile's collision shapes cover, if there are any.
func (b *builder) placesUnder(p paintedTile) []image.Point {
	t, size := findTile(b.tilesets, p.gid), Point{TileSize, TileSize}
	if t.size.X > 0 && t.size.Y > 0 && t.size != size && !t.fitsGrid && b.use(tileSizes) {
		size = t.size
	}
	upright := Rect{p.corner.X, p.corner.Y - size.Y, size.X, size.Y}
	box := b.drawnBox(t, upright)
	if box == upright && size == (Point{TileSize, TileSize}) {
		return []image.Point{p.place}
	}
	if p.gid&flipDiagonal != 0 { // it still stands on the same corner
		shift := (size.Y - size.X) / 2
		box = Rect{box.Center().X + shift - box.H/2, box.Center().Y + shift - box.W/2, box.H, box.W}
	}
	places := b.covered(box, 1, shape{cos: 1, box: box}.covers)
	if len(places) < 2 {
		return places
	}
	var solid []image.Point
	for i := range t.collision {
		s := b.shape(&t.collision[i], Point{}, tile{})
		solid = append(solid, b.covered(box, len(s.corners), func(at Point) bool {
			x, y := (at.X-box.X)/box.W, (at.Y-box.Y)/box.H
			if p.gid&flipX != 0 {
				x = 1 - x
			}
			if p.gid&flipY != 0 {
				y = 1 - y
			}
			if p.gid&flipDiagonal != 0 {
				x, y = y, x
			}
			return s.covers(Point{x * t.size.X, y * t.size.Y})
		})...)
	}
	if solid != nil {
		return solid
	}
	return places
}

// covered returns the places about a box whose middles pass a test, which has a cost.
func (b *builder) covered(box Rect, cost int, covers func(Point) bool) (places []image.Point) {
	tile := func(cells float64, count int) int { return max(int(min(max(cells/TileSize, 0), float64(count-1))), 0) }
	for row := tile(box.Y, Rows); row <= tile(box.Y+box.H, Rows) && b.wallTests <= maxWallTests; row++ {
		for col := tile(box.X, Cols); col <= tile(box.X+box.W, Cols); col++ {
			if b.wallTests += cost; covers(Point{(float64(col) + 0.5) * TileSize, (float64(row) + 0.5) * TileSize}) {
				places = append(places, image.Pt(col, row))
			}
		}
	}
	return places
}

func (b *builder) setWalls(places []image.Point) {
	for _, p := range places {
		b.level.Walls[p.Y][p.X] = true
	}
}

// addWall makes a wall of each tile whose middle an object covers.
func (b *builder) addWall(o *tiledObject, s shape) {
	box := s.bounds()
	var places []image.Point
	if o.Polyline == nil && box.hasArea() {
		places = b.covered(box, len(s.corners), s.covers)
	}
	b.setWalls(places)
	offGrid := math.Mod(box.X, TileSize) != 0 || math.Mod(box.Y, TileSize) != 0 || math.Mod(box.W, TileSize) != 0 || math.Mod(box.H, TileSize) != 0
	switch b.hasWallShapes = b.hasWallShapes || places != nil; {
	case b.wallTests > maxWallTests:
	case places == nil:
		b.warnf("%s makes no wall, since it covers the middle of no tile; draw a rectangle or a polygon", o.label())
	case offGrid:
		b.warnf("%s is not on the grid; walls are whole tiles, so it fills those whose middles it covers", o.label())
	}
}

// inferWalls decides what the tile layers mean in a map that marks no tile as a wall.
func (b *builder) inferWalls() {
	switch {
	case b.hasWallTiles:
	case len(b.painted) == 1 && !(b.hasWallShapes && b.underSpawn(b.painted[0])):
		for _, p := range b.painted[0] {
			b.setWalls(b.placesUnder(p))
		}
		b.floorWithShapes = ""
	case len(b.painted) > 1 && !b.hasWallShapes:
		b.failf(`none of the %d tile layers is named "walls", and no tile has the class "wall"`, len(b.painted))
	}
	if b.floorWithShapes != "" {
		b.warnf(`%s has collision shapes, which alone make no wall; give the tile the class "wall"`, b.floorWithShapes)
	}
	if b.wallTests > maxWallTests {
		with := ""
		if b.sharedWallTests != nil && *b.sharedWallTests > 0 {
			with = ", with those of the maps before it,"
		}
		b.failf("the map's wall shapes and large tiles%s are too many or too detailed; paint the walls as tiles of %d pixels", with, TileSize)
	}
}

// underSpawn reports whether a layer is painted where an avatar enters, and so is a floor.
func (b *builder) underSpawn(layer []paintedTile) bool {
	var painted [Rows][Cols]bool
	for _, p := range layer {
		for _, place := range append(b.placesUnder(p), p.place) {
			painted[place.Y][place.X] = true
		}
	}
	return slices.ContainsFunc(b.level.Spawns, func(s Spawn) bool {
		col, row := s.At.tile()
		return inGrid(col, row) && painted[row][col]
	})
}
