package levels

import (
	"image"
	"slices"
)

// reachability says where an avatar can go, with every door open. An avatar is wider
// than one tile and narrower than two, so it moves between blocks of 2×2 floor tiles.
type reachability struct {
	reached [Rows][Cols]bool
	cutOff  []image.Point // a tile of each area that avatars cannot enter
}

func (s *reachability) reaches(p Point) bool {
	col, row := p.tile()
	return s.reached[row][col]
}

func inGrid(col, row int) bool { return col >= 0 && col < Cols && row >= 0 && row < Rows }

func (l *Level) isFloor(col, row int) bool { return inGrid(col, row) && !l.Walls[row][col] }

func (l *Level) fitsAvatar(col, row int) bool {
	return l.isFloor(col, row) && l.isFloor(col+1, row) && l.isFloor(col, row+1) && l.isFloor(col+1, row+1)
}

// reachability takes the largest area to be the arena. A slit or a niche one tile wide
// is not cut off: shots and drones use it.
func (l *Level) reachability() *reachability {
	s := &reachability{}
	rooms := areas(l.fitsAvatar)
	if len(rooms) == 0 {
		return s
	}
	slices.SortStableFunc(rooms, func(a, b []image.Point) int { return len(b) - len(a) })
	for _, p := range rooms[0] {
		s.reached[p.Y][p.X], s.reached[p.Y][p.X+1] = true, true
		s.reached[p.Y+1][p.X], s.reached[p.Y+1][p.X+1] = true, true
	}
	for _, room := range rooms[1:] {
		s.cutOff = append(s.cutOff, room[0])
	}
	for _, floor := range areas(l.isFloor) {
		if !slices.ContainsFunc(floor, func(p image.Point) bool { return l.fitsAvatar(p.X, p.Y) }) {
			s.cutOff = append(s.cutOff, floor[0])
		}
	}
	return s
}

// areas groups the open tiles into those that join side to side.
func areas(open func(col, row int) bool) [][]image.Point {
	var all [][]image.Point
	var seen [Rows][Cols]bool
	tiles := make([]image.Point, 0, Rows*Cols) // the areas lie end to end in it
	for start := range Rows * Cols {
		area := tiles[len(tiles):]
		visit := func(col, row int) {
			if open(col, row) && !seen[row][col] {
				seen[row][col] = true
				area = append(area, image.Pt(col, row))
			}
		}
		visit(start%Cols, start/Cols)
		for i := 0; i < len(area); i++ {
			p := area[i]
			visit(p.X-1, p.Y)
			visit(p.X+1, p.Y)
			visit(p.X, p.Y-1)
			visit(p.X, p.Y+1)
		}
		if len(area) > 0 {
			all, tiles = append(all, area), tiles[:len(tiles)+len(area)]
		}
	}
	return all
}
