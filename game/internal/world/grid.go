package world

import "deadreckon/levels"

const widestRadius = 15

// grid is a spatial hash. It indexes the active bodies other than doors by tile, for finding neighbours.
type grid struct {
	start  [levels.Rows*levels.Cols + 1]int32 // of each tile's run in bodies
	bodies []*Body
}

func gridTile(b *Body) int {
	col, row := tileAt(b.Pos)
	return row*levels.Cols + col
}

// rebuild is a counting sort.
func (c *grid) rebuild(all []*Body) {
	clear(c.start[:])
	c.bodies = c.bodies[:0]
	for _, b := range all {
		if b.Active && b.Kind != Door {
			c.start[gridTile(b)]++
			c.bodies = append(c.bodies, nil)
		}
	}
	for i := 1; i < len(c.start); i++ {
		c.start[i] += c.start[i-1]
	}
	for _, b := range all {
		if b.Active && b.Kind != Door {
			tile := gridTile(b)
			c.start[tile]--
			c.bodies[c.start[tile]] = b
		}
	}
}

// Near appends to found the active bodies, doors aside, whose centres are
// within radius of a place. It stops at limit of them, and takes the rows of
// tiles nearest to the place first. A body that entered since the last step is
// not yet found.
func (w *World) Near(found []*Body, at Vec, radius float64, limit int) []*Body {
	if !Finite(at) || !(radius >= 0) {
		return found
	}
	radius = min(radius, MaxReach)
	firstCol, firstRow := tileAt(Vec{X: at.X - radius, Y: at.Y - radius})
	lastCol, lastRow := tileAt(Vec{X: at.X + radius, Y: at.Y + radius})
	_, middle := tileAt(at)
	for i := 0; i <= 2*max(middle-firstRow, lastRow-middle); i++ {
		row := middle + (i+1)/2*(1-i%2*2) // 0, −1, +1, −2, …
		if row < firstRow || row > lastRow {
			continue
		}
		tiles := w.grid.start[row*levels.Cols:]
		w.Terrain.work.Repeated += int(2 + tiles[lastCol+1] - tiles[firstCol])
		for _, b := range w.grid.bodies[tiles[firstCol]:tiles[lastCol+1]] {
			if d := b.Pos.Sub(at); d.Dot(d) <= radius*radius && b.Active {
				if limit--; limit < 0 {
					return found
				}
				found = append(found, b)
			}
		}
	}
	return found
}

// firstHit returns the nearest body on a ray that a team's shots can hurt, and how far it is.
func (w *World) firstHit(shooter ID, team Team, from, heading Vec, length, margin float64) (struck *Body, _ float64) {
	w.nearby = w.Near(w.nearby[:0], from.Add(heading.Scale(length/2)), length/2+widestRadius+margin, MaxBodies)
	for _, b := range w.nearby {
		if b.ID == shooter || !w.vulnerable(b, team) {
			continue
		}
		if distance, hit := Strike(from, heading, b.Pos, b.Radius()+margin); hit && distance < length {
			struck, length = b, distance
		}
	}
	return struck, length
}
