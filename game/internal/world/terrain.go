package world

import (
	"sync"

	"github.com/solarlune/resolv"

	"deadreckon/levels"
)

// resolvConstructors guards the counter that resolv bumps for each new shape.
var resolvConstructors sync.Mutex

// nearMargin is how far from a tile its list of blocks looks: the widest body's radius and one substep.
const nearMargin = 20

// block is a solid box: a run of wall tiles, a door, or the outside of the level.
type block struct {
	resolv.Bounds
	door   ID // Nobody for a wall
	isOpen bool
}

// Terrain is a level's walls and doors. It is not safe for concurrent use.
type Terrain struct {
	level  *levels.Level
	blocks []block
	near   [levels.Rows][levels.Cols][]uint16
	doors  map[ID]int
	probe  *resolv.Circle
	routes routes
	work   Work

	clearances clearances
}

// NewTerrain returns the terrain of a level, with its doors closed.
func NewTerrain(level *levels.Level) *Terrain {
	resolvConstructors.Lock()
	t := &Terrain{level: level, doors: map[ID]int{}, probe: resolv.NewCircle(0, 0, 1)}
	resolvConstructors.Unlock()

	const w, h, rim = levels.Width, levels.Height, 100
	for _, box := range append(wallBoxes(level),
		levels.Rect{X: -rim, Y: -rim, W: w + 2*rim, H: rim}, levels.Rect{X: -rim, Y: h, W: w + 2*rim, H: rim},
		levels.Rect{X: -rim, W: rim, H: h}, levels.Rect{X: w, W: rim, H: h}) {
		t.add(box, Nobody)
	}
	for i, fixture := range level.Fixtures {
		if fixture.Kind == levels.Door {
			t.doors[FirstFixture+ID(i)] = len(t.blocks)
			t.add(fixture.Box, FirstFixture+ID(i))
		}
	}
	return t
}

// wallBoxes merges wall tiles into few boxes, which makes rays cheap and leaves few seams.
func wallBoxes(level *levels.Level) []levels.Rect {
	var boxes []levels.Rect
	left := level.Walls
	for row := range levels.Rows {
		for col := range levels.Cols {
			if !left[row][col] {
				continue
			}
			endCol, endRow := col, row
			for endCol < levels.Cols && left[row][endCol] {
				endCol++
			}
			for ; endRow < levels.Rows && allSet(left[endRow][col:endCol]); endRow++ {
				clear(left[endRow][col:endCol])
			}
			const size = levels.TileSize
			boxes = append(boxes, levels.Rect{X: float64(col * size), Y: float64(row * size),
				W: float64((endCol - col) * size), H: float64((endRow - row) * size)})
		}
	}
	return boxes
}

func allSet(tiles []bool) bool {
	for _, set := range tiles {
		if !set {
			return false
		}
	}
	return true
}

func (t *Terrain) add(box levels.Rect, door ID) {
	firstCol, firstRow := tileAt(Vec{X: box.X - nearMargin, Y: box.Y - nearMargin})
	lastCol, lastRow := tileAt(Vec{X: box.X + box.W + nearMargin, Y: box.Y + box.H + nearMargin})
	for row := firstRow; row <= lastRow; row++ {
		for col := firstCol; col <= lastCol; col++ {
			t.near[row][col] = append(t.near[row][col], uint16(len(t.blocks)))
		}
	}
	t.blocks = append(t.blocks, block{door: door, Bounds: resolv.Bounds{
		Min: resolv.NewVector(box.X, box.Y), Max: resolv.NewVector(box.X+box.W, box.Y+box.H)}})
}

// tileAt returns the tile at p, or the nearest one if p is outside the level.
func tileAt(p Vec) (col, row int) {
	return min(max(int(p.X/levels.TileSize), 0), levels.Cols-1), min(max(int(p.Y/levels.TileSize), 0), levels.Rows-1)
}

// SetDoor opens or closes a door. Other IDs are ignored.
func (t *Terrain) SetDoor(id ID, closed bool) {
	if i, ok := t.doors[id]; ok {
		t.blocks[i].isOpen = !closed
	}
}

// Work counts the blocks, path nodes and bodies that searches have looked at. Scripts are charged by it.
type Work struct {
	Repeated int // what the same search would cost again
	Cached   int // finding the ways to a place for the first time
}

// Work returns the counts so far. Only differences mean anything.
func (t *Terrain) Work() Work { return t.work }
