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
	room   [nodeCount]uint8 // how many nodes within roomReach are open
	fields [nodeCount]atomic.Pointer[flowField]
}

const roomReach = 4 // nodes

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
	for n := range nodeCount {
		for row := max(n/nodeCols-roomReach, 0); row <= min(n/nodeCols+roomReach, levels.Rows); row++ {
			for col := max(n%nodeCols-roomReach, 0); col <= min(n%nodeCols+roomReach, levels.Cols); col++ {
				if a.open[row*nodeCols+col] {
					a.room[n]++
				}
			}
		}
	}
	atlases[*walls] = weak.Make(a)
	return a
}
