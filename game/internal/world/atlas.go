package world

import (
	"maps"
	"sync"
	"sync/atomic"
	"weak"

	"deadreckon/levels"
)

// atlas keeps a flow field for each goal that has been asked for: at most 6 MB.
// All the matches of a process that have the same walls share one.
type atlas struct {
	open   [nodeCount]bool
	fields [nodeCount]atomic.Pointer[flowField]
}

type wallTiles = [levels.Rows][levels.Cols]bool

var (
	atlasesMu sync.Mutex
	atlases   = map[wallTiles]weak.Pointer[atlas]{} // each lasts while a terrain uses it
)

func atlasOf(level *levels.Level) *atlas {
	atlasesMu.Lock()
	defer atlasesMu.Unlock()
	walls := &level.Walls
	if a := atlases[*walls].Value(); a != nil {
		return a
	}
	maps.DeleteFunc(atlases, func(_ wallTiles, a weak.Pointer[atlas]) bool { return a.Value() == nil })
	a := new(atlas)
	for row := 1; row < levels.Rows; row++ {
		for col := 1; col < levels.Cols; col++ {
			a.open[row*nodeCols+col] = !(walls[row][col] || walls[row-1][col] || walls[row][col-1] || walls[row-1][col-1])
		}
	}
	atlases[*walls] = weak.Make(a)
	return a
}
