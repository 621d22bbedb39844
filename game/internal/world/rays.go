package world

import "math"

// Ray returns how far a shot goes from a place along a unit heading before a
// wall or a closed door stops it, up to limit.
func (t *Terrain) Ray(from, heading Vec, limit float64) float64 {
	distance, _ := t.ray(from, heading, limit, 0, func(b *block) bool { return !b.isOpen })
	return distance
}

// WallRay is Ray as if all doors were open.
func (t *Terrain) WallRay(from, heading Vec, limit float64) float64 {
	distance, _ := t.ray(from, heading, limit, 0, isWall)
	return distance
}

// Sees reports whether no wall or closed door lies between two places.
func (t *Terrain) Sees(from, to Vec) bool {
	distance := from.Dist(to)
	return t.Ray(from, to.Sub(from).Unit(), distance) >= distance
}

// passable reports whether a body gets from one place to another in a straight
// line, grazing corners at worst. Doors count as open, since they open.
func (t *Terrain) passable(from, to Vec, width float64) bool {
	distance := from.Dist(to)
	// Boxes grown by radius/√2 never contain the centre of a body that fits.
	reached, _ := t.ray(from, to.Sub(from).Unit(), distance, 0.35*width, isWall)
	return reached >= distance
}

func isWall(b *block) bool { return b.door == Nobody }

// ray is the slab test against every solid block, grown by margin.
func (t *Terrain) ray(from, heading Vec, limit, margin float64, solid func(*block) bool) (_ float64, door ID) {
	door, t.work.Repeated = Nobody, t.work.Repeated+len(t.blocks)
	end := from.Add(heading.Scale(limit))
	left, right := min(from.X, end.X)-margin, max(from.X, end.X)+margin
	top, bottom := min(from.Y, end.Y)-margin, max(from.Y, end.Y)+margin
	for i := range t.blocks {
		b := &t.blocks[i]
		if b.Max.X < left || b.Min.X > right || b.Max.Y < top || b.Min.Y > bottom || !solid(b) {
			continue
		}
		enterX, leaveX := slab(from.X, heading.X, b.Min.X-margin, b.Max.X+margin)
		enterY, leaveY := slab(from.Y, heading.Y, b.Min.Y-margin, b.Max.Y+margin)
		if enter := max(enterX, enterY, 0); enter <= min(leaveX, leaveY) && enter < limit {
			limit, door = enter, b.door
		}
	}
	return limit, door
}

func slab(from, heading, low, high float64) (enter, leave float64) {
	if heading == 0 {
		if from < low || from > high {
			return math.Inf(1), math.Inf(-1)
		}
		return math.Inf(-1), math.Inf(1)
	}
	a, b := (low-from)/heading, (high-from)/heading
	return min(a, b), max(a, b)
}

// Strike returns how far a ray along a unit heading goes before it meets a
// circle, if it does. A ray that starts inside meets it at once.
func Strike(from, heading, centre Vec, radius float64) (distance float64, hit bool) {
	to := centre.Sub(from)
	outside := to.Dot(to) - radius*radius
	if outside <= 0 {
		return 0, true
	}
	along := to.Dot(heading)
	if along <= 0 || along*along < outside {
		return 0, false
	}
	return along - math.Sqrt(along*along-outside), true
}
