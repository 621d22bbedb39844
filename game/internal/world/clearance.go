package world

import (
	"math"

	"deadreckon/levels"
)

const patchSize = 5 // cells

// clearances holds, for each small patch of the level, one more than the whole
// cells between it and the nearest wall or door, or 0 until that is asked for.
// Most moves are in the open, and need no collision test at all.
type clearances [levels.Height / patchSize][levels.Width / patchSize]uint8

// clearance returns a distance from a place within which there is no wall, and no door open or closed.
func (t *Terrain) clearance(at Vec) float64 {
	if !(at.X >= 0 && at.X < levels.Width && at.Y >= 0 && at.Y < levels.Height) {
		return 0
	}
	col, row := int(at.X)/patchSize, int(at.Y)/patchSize
	known := &t.clearances[row][col]
	if *known == 0 {
		left, top, nearest := float64(col*patchSize), float64(row*patchSize), float64(math.MaxUint8-1)
		for i := range t.blocks {
			b := &t.blocks[i]
			gap := Vec{X: max(b.Min.X-left-patchSize, left-b.Max.X, 0), Y: max(b.Min.Y-top-patchSize, top-b.Max.Y, 0)}
			nearest = min(nearest, gap.Len())
		}
		*known = 1 + uint8(nearest)
	}
	return float64(*known - 1)
}
